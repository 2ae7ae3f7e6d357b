use std::net::Ipv4Addr;

use super::*;

const PROXY: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));
const STUDENT: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 7));

fn direct() -> WebConfig {
    WebConfig { lan_address: Some("192.0.2.2:21021".parse().unwrap()), ..WebConfig::default() }
}

fn proxied() -> WebConfig {
    let url = Some("https://parlor.example.org".parse().unwrap());
    WebConfig { url, trusted_proxies: vec![PROXY], ..direct() }
}

fn ask(config: &WebConfig, remote: IpAddr, lines: &str) -> Result<Requester, Forbidden> {
    let fields = lines.split("; ").filter_map(|line| line.split_once(": "));
    let headers =
        fields.map(|(name, value)| (name.parse::<HeaderName>().unwrap(), value.parse().unwrap()));
    check(config, remote, &headers.collect())
}

#[test]
fn addresses_and_local_names_are_ours_and_other_names_are_not() {
    let answer = |host| ask(&direct(), STUDENT, &format!("host: {host}")).err();
    for host in ["192.0.2.2:21021", "[2001:db8::2]:21021", "localhost", "LAB-3:80", "ann.local"] {
        assert_eq!(answer(host), None, "{host}");
    }
    for host in ["example.com", "192.0.2.2.example.com", "a.local.example.com", "a@localhost", ""] {
        assert_eq!(answer(host), Some(Forbidden::Host), "{host}");
    }
    assert_eq!(ask(&direct(), STUDENT, ""), Err(Forbidden::Host));
    assert!(ask(&proxied(), PROXY, "host: parlor.example.org").is_ok());
}

#[test]
fn an_origin_must_be_the_page_itself() {
    let answer =
        |origin| ask(&proxied(), STUDENT, &format!("host: lab:21021; origin: {origin}")).err();
    assert_eq!([answer("http://lab:21021"), answer("https://parlor.example.org")], [None, None]);
    for origin in ["http://lab:8000", "http://lab", "null", "http://parlor.example.org", ""] {
        assert_eq!(answer(origin), Some(Forbidden::Origin), "{origin}");
    }
}

#[test]
fn the_link_to_pass_on_works_from_other_computers() {
    let link = |config, host| ask(&config, STUDENT, &format!("host: {host}")).unwrap().link;
    assert_eq!(link(direct(), "localhost:21021"), "http://192.0.2.2:21021");
    assert_eq!(link(direct(), "[::1]:21021"), "http://192.0.2.2:21021");
    assert_eq!(link(direct(), "lab.local:21021"), "http://lab.local:21021");
    assert_eq!(link(proxied(), "127.0.0.1:21021"), "https://parlor.example.org");
}

#[test]
fn only_a_trusted_proxy_is_believed_and_only_its_own_word() {
    let address = |remote, list| {
        ask(&proxied(), remote, &format!("host: lab; x-forwarded-for: {list}")).map(|it| it.address)
    };
    assert_eq!(address(STUDENT, "127.0.0.1"), Ok(STUDENT));
    assert_eq!(address(PROXY, "127.0.0.1, 192.0.2.7"), Ok(STUDENT));
    assert_eq!(address(PROXY, "127.0.0.1; x-forwarded-for: ::ffff:192.0.2.7"), Ok(STUDENT));
    assert_eq!(address(PROXY, "127.0.0.1, unknown"), Err(Forbidden::Forwarding));
}

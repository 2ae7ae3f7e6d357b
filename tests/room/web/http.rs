use parlor_protocol::{Entry, Order, Request, Token};
use parlor_server::WebConfig;
use parlor_tests::{InProcessServer, Script, entry};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::{seconds_pass, seconds_until};

async fn get(server: &InProcessServer, path: &str, headers: &str) -> String {
    let (mut pipe, mut answer) = (server.http_pipe(InProcessServer::SHARED_ADDRESS), String::new());
    let request = format!("GET {path} HTTP/1.1\r\nHost: 192.0.2.2:21021\r\n{headers}\r\n");
    pipe.write_all(request.as_bytes()).await.expect("the server reads");
    assert_eq!(seconds_until(pipe.read_to_string(&mut answer)).await, 0);
    answer
}

#[tokio::test(start_paused = true)]
async fn every_answer_has_its_status_and_the_strict_policy() {
    let server = InProcessServer::start().await;
    let found = ["/", "/?from=qr", "/t/KQ7M", "/board", "/page/main.js", "/t/kq7m/qr.svg"];
    let missing = ["/page/types.js", "/page/../Cargo.toml", "/page/", "/api/v2/play"];
    let bad = ["/t/%3Cscript%3E/qr.svg", "/page/%ff", "/api/v1/play"];
    for (paths, status) in [(&found[..], 200), (&missing, 404), (&bad, 400)] {
        for path in paths {
            let answer = get(&server, path, "").await;
            assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{path}: {answer}");
            assert!(
                answer.contains("content-security-policy: default-src 'none'; script-src 'self';")
            );
            assert!(answer.contains("x-content-type-options: nosniff"));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn headers_have_a_size_limit() {
    let server = InProcessServer::start().await;
    for (kib, status) in [(15, "HTTP/1.1 200"), (16, "HTTP/1.1 431")] {
        let cookie = format!("Cookie: {}\r\n", "x".repeat(kib * 1024));
        assert!(get(&server, "/", &cookie).await.starts_with(status), "{kib}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_request_that_trickles_gets_five_seconds() {
    let mut pipe = InProcessServer::start().await.http_pipe(InProcessServer::SHARED_ADDRESS);
    let trickle = async {
        for byte in b"GET / HTTP/1.1\r\nHost: localhost\r\nAccept: */*\r\n" {
            pipe.write_u8(*byte).await.ok()?;
            seconds_pass(1).await;
        }
        Some(())
    };
    assert!(matches!(seconds_until(trickle).await, 5..=6));
}

#[tokio::test(start_paused = true)]
async fn a_page_that_is_not_read_is_given_up() {
    let (server, (mut narrow, servers_end)) =
        (InProcessServer::start().await, tokio::io::duplex(64));
    server.inner.serve_http(servers_end, InProcessServer::SHARED_ADDRESS);
    narrow.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").await.unwrap();
    seconds_pass(18).await;
    assert_eq!(narrow.read_to_end(&mut Vec::new()).await.unwrap(), 64);
}

#[tokio::test(start_paused = true)]
async fn another_site_gets_no_socket() {
    let server = InProcessServer::start().await;
    for purpose in ["play", "board"] {
        let status = async |headers| {
            Script::try_open(&server, InProcessServer::SHARED_ADDRESS, purpose, headers).await.err()
        };
        assert_eq!(status(&[("origin", "http://192.0.2.2:21021")]).await, None);
        assert_eq!(status(&[("origin", "http://example.com")]).await, Some(403));
        assert_eq!(
            status(&[("host", "example.com"), ("origin", "http://example.com")]).await,
            Some(403)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn behind_a_proxy_limits_and_bans_are_for_each_client() {
    let (proxy, host_key) = ([192, 0, 2, 9].into(), Some(Token([9; 32])));
    let mut web = WebConfig::default();
    web.trusted_proxies.push(proxy);
    let server = InProcessServer::with_config(|config| {
        (config.web, config.host_key) = (Some(web), host_key)
    })
    .await;
    let open = async |client| {
        Script::try_open(&server, proxy, "play", &[("x-forwarded-for", client)]).await.unwrap()
    };
    let mut crowd = Vec::new();
    for _ in 0..256 {
        crowd.push(open("192.0.2.10").await);
    }
    assert_eq!(open("192.0.2.10").await.asks(Script::entry("Ann")).await["refusal"], "server_full");
    assert_eq!(open("192.0.2.11").await.asks(Script::entry("Ann")).await["type"], "welcome");

    let mut host = server.try_connect(Entry { host_key, ..entry("Tess") }).await.unwrap();
    let address = [192, 0, 2, 12].into();
    host.request(Request::Order(Order::BanAddress { address, banned: true })).await;
    assert_eq!(open("192.0.2.12").await.asks(Script::entry("Ben")).await["refusal"], "banned");
}

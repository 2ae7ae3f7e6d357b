//! Who gets into the host's page, and what it is told.

use std::net::{IpAddr, Ipv4Addr};

use parlor_protocol::{Entry, Request, Settings, Token};
use parlor_server::WebConfig;
use parlor_tests::games::{craps, pig};
use parlor_tests::{InProcessServer, Script, entry};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::admin::{KEY, host};
use crate::chat::say;
use crate::seconds_pass;

const PAGE_KEY: Token = Token([9; 32]);
const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const OWN_ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 2));
const STUDENT: IpAddr = InProcessServer::SHARED_ADDRESS;
const SOCKET: &str = "ws://127.0.0.1:21021/host/socket";

async fn room() -> InProcessServer {
    let mut web = WebConfig::default();
    (web.host_page_key, web.lan_address) = (Some(PAGE_KEY), Some((OWN_ADDRESS, 21021).into()));
    (web.url, web.trusted_proxies) = ("https://parlor.example.org".parse().ok(), vec![LOOPBACK]);
    InProcessServer::with_config(|config| (config.web, config.host_key) = (Some(web), Some(KEY)))
        .await
}

async fn page(server: &InProcessServer) -> Script {
    let mut page = Script::try_open_at(server, LOOPBACK, SOCKET, &[]).await.expect("it opens");
    assert_eq!(page.asks(json!({"key": PAGE_KEY})).await["type"], "host_welcome");
    page
}

/// The view as it is now, and not one that has been waiting to be read.
async fn overview(page: &mut Script) -> Value {
    page.does(json!("tournaments")).await;
    page.next().await.expect("a view follows each reply")
}

async fn post(server: &InProcessServer, from: IpAddr, body: &str) -> String {
    let (mut pipe, mut answer, length) = (server.http_pipe(from), String::new(), body.len());
    let request = format!(
        "POST /host HTTP/1.1\r\nHost: 127.0.0.1:21021\r\nOrigin: null\r\nConnection: close\r\n\
         Content-Length: {length}\r\n\r\n{body}"
    );
    pipe.write_all(request.as_bytes()).await.expect("the server reads");
    pipe.read_to_string(&mut answer).await.expect("it answers in text");
    answer
}

#[tokio::test(start_paused = true)]
async fn another_computer_or_a_proxy_is_turned_away_before_any_key_is_sent() {
    let server = room().await;
    let tries: [(IpAddr, &[_]); 8] = [
        (STUDENT, &[]),
        (STUDENT, &[("host", "localhost:21021"), ("x-forwarded-for", "127.0.0.1")]),
        (LOOPBACK, &[("x-forwarded-for", "127.0.0.1")]),
        (LOOPBACK, &[("forwarded", "for=192.0.2.1")]),
        (LOOPBACK, &[("host", "parlor.example.org")]),
        (LOOPBACK, &[("origin", "https://parlor.example.org")]),
        (LOOPBACK, &[("origin", "http://127.0.0.1:8000")]),
        (LOOPBACK, &[("origin", "null")]),
    ];
    for (from, headers) in tries {
        assert_eq!(
            Script::try_open_at(&server, from, SOCKET, headers).await.err(),
            Some(403),
            "{headers:?}"
        );
    }
    let with_the_key = post(&server, STUDENT, &format!("key={}", PAGE_KEY.to_hex())).await;
    assert!(with_the_key.starts_with("HTTP/1.1 403") && with_the_key.contains("own computer"));
    let own = "ws://192.0.2.2:21021/host/socket";
    assert!(Script::try_open_at(&server, OWN_ADDRESS, own, &[]).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn someone_else_on_the_hosts_computer_is_told_nothing_and_can_do_nothing() {
    let server = room().await;
    let mut ann = server.client("Ann").await;
    let tries = [
        json!({}),
        json!({"key": ""}),
        json!({"key": KEY}),
        json!({"key": entry("Ann").token}),
        json!({"order": {"kick": "Ann"}}),
    ];
    for first in tries {
        let mut student = Script::try_open_at(&server, LOOPBACK, SOCKET, &[]).await.unwrap();
        assert_eq!(student.asks(&first).await["type"], "refused", "{first}");
        assert_eq!(student.next().await, None);
    }
    for body in ["", "key=", &format!("key={}", KEY.to_hex()), "key=\"><script>"] {
        assert!(post(&server, LOOPBACK, body).await.contains(r#"data-key="">"#), "{body}");
    }
    let as_the_terminals_key = Entry { host_key: Some(PAGE_KEY), ..entry("Mal") };
    assert!(server.try_connect(as_the_terminals_key).await.is_err());
    ann.does(say("still here")).await;

    let answer = post(&server, LOOPBACK, &format!("key={}", PAGE_KEY.to_hex())).await;
    assert!(answer.contains(&PAGE_KEY.to_hex()) && answer.contains("cache-control: no-store"));
}

#[tokio::test(start_paused = true)]
async fn it_says_who_is_where_and_who_is_stuck_or_offline() {
    let server = room().await;
    let [mut ann, ben] = server.table(craps(2), ["Ann", "Ben"]).await;
    let (mut cy, mut di, _eve) =
        (server.client("Cy").await, server.client("Di").await, server.client("Eve").await);
    let (code, secret) =
        (ann.table().code, cy.opens(Settings { game: pig(20), private: true }).await);
    di.does(Request::Watch(code)).await;
    drop((ben, server.client("Flo").await));
    ann.does(say("hello")).await;
    cy.does(say("between us")).await;
    seconds_pass(35).await;

    let view = overview(&mut page(&server).await).await;
    let line = |it: &Value| {
        format!("{} {} {} {}", it["name"], it["state"], it["place"], it["trouble"]).replace('"', "")
    };
    let expected = [
        format!("Ann stuck Craps · {code} No answer for 30 s"),
        format!("Ben offline Craps · {code} Offline"),
        "Cy stuck Pig 20 · private Waiting for players for 30 s".to_owned(),
        format!("Di here Watching Craps · {code} null"),
        "Eve here In the lobby null".to_owned(),
        "Flo absent  null".to_owned(),
    ];
    assert_eq!(Vec::from_iter(view["people"].as_array().unwrap().iter().map(line)), expected);
    assert_eq!([&view["chat"][0][0]["name"], &view["chat"][0][1]], ["Ann", "hello"]);
    assert_eq!(view["tables"][0]["close"]["order"], json!({"close_table": secret}));
    assert_eq!(view.to_string().matches(secret.as_str()).count(), 1, "it is in no words");
}

/// Every control that is offered anywhere in a view.
fn controls(view: &Value) -> Vec<Value> {
    match view {
        Value::Object(fields) if let Some(order) = fields.get("order").or(fields.get("flip")) => {
            vec![order.clone()]
        }
        Value::Object(fields) => fields.values().flat_map(controls).collect(),
        Value::Array(items) => items.iter().flat_map(controls).collect(),
        _ => Vec::new(),
    }
}

#[tokio::test(start_paused = true)]
async fn whatever_is_offered_is_accepted_and_no_answer_names_a_command() {
    for first in 0..24 {
        let server = room().await;
        let (mut page, _tess) = (page(&server).await, host(&server).await);
        let mut players = server.table(craps(4), ["Ann", "Ben", "Cy"]).await;
        let mut orders = vec![json!({"open_tournament": {"target": 20, "rounds": 2}})];
        for step in 0..6 {
            let order = &orders[(first + 7 * step) % orders.len()];
            let answer = page.does(json!({"order": order})).await.pop().unwrap();
            assert!(
                answer["type"] == "reply" && !answer.to_string().contains(" /"),
                "{order}: {answer}"
            );
            for player in players.iter_mut().filter(|_| step == 0) {
                player.does(Request::SignUp(true)).await;
            }
            seconds_pass(1).await;
            orders = controls(&overview(&mut page).await);
        }
        let kick = page.does(json!({"order": {"kick": "Tess"}})).await.pop().unwrap();
        assert_eq!(kick["refusal"], "not_on_yourself");
    }
}

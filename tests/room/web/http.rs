use parlor_protocol::{Entry, Order, Request, Token};
use parlor_server::WebConfig;
use parlor_tests::{InProcessServer, Script, entry};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio_tungstenite::client_async;

use crate::{seconds_pass, seconds_until};

const ICON: &str = "/page/icon.svg";

fn request(path: &str, headers: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nHost: 192.0.2.2:21021\r\n{headers}\r\n")
}

/// A new connection, on which `requests` have been sent.
async fn send(server: &InProcessServer, requests: &str) -> DuplexStream {
    let mut pipe = server.http_pipe(InProcessServer::SHARED_ADDRESS);
    pipe.write_all(requests.as_bytes()).await.expect("the server reads");
    pipe
}

/// All that the server says, and how many seconds pass before it hangs up.
async fn read_all(mut pipe: DuplexStream) -> (String, u64) {
    let mut said = Vec::new();
    let seconds = seconds_until(pipe.read_to_end(&mut said)).await;
    (String::from_utf8_lossy(&said).into_owned(), seconds)
}

async fn get(server: &InProcessServer, path: &str, headers: &str) -> String {
    let request = request(path, &format!("Connection: close\r\n{headers}"));
    let (answer, seconds) = read_all(send(server, &request).await).await;
    assert_eq!(seconds, 0);
    answer
}

fn successes(answers: &str) -> usize {
    answers.matches("HTTP/1.1 200").count()
}

#[tokio::test(start_paused = true)]
async fn every_answer_has_its_status_and_the_strict_policy() {
    let server = InProcessServer::start().await;
    let found = ["/", "/?from=qr", "/t/KQ7M", "/board", "/page/player/main.js", "/t/kq7m/qr.svg"];
    let missing = ["/page/jsconfig.json", "/page/../Cargo.toml", "/page/", "/api/v2/play"];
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
async fn the_policy_names_the_rooms_own_websockets() {
    let url = Some("https://parlor.example.org".parse().unwrap());
    let web = WebConfig { url, ..WebConfig::default() };
    let server = InProcessServer::with_config(|config| config.web = Some(web)).await;
    let sources = "connect-src 'self' ws://192.0.2.2:21021 wss://parlor.example.org;";
    assert!(get(&server, "/", "").await.contains(sources));
}

#[tokio::test(start_paused = true)]
async fn a_file_is_compressed_only_for_a_client_that_asks() {
    let (server, path) = (InProcessServer::start().await, "/page/index.bundle.js");
    let compressed = get(&server, path, "Accept-Encoding: gzip, deflate\r\n").await;
    assert!(compressed.contains("content-encoding: gzip") && !compressed.contains("WebSocket"));
    assert!(get(&server, path, "").await.contains("new WebSocket"));
}

#[tokio::test(start_paused = true)]
async fn a_connection_is_closed_after_sixteen_requests() {
    let server = InProcessServer::start().await;
    let (answers, seconds) = read_all(send(&server, &request(ICON, "").repeat(20)).await).await;
    assert_eq!((successes(&answers), seconds), (16, 0));
}

#[tokio::test(start_paused = true)]
async fn a_connection_is_kept_alive_for_five_seconds_from_its_start() {
    let mut pipe = send(&InProcessServer::start().await, &request(ICON, "")).await;
    seconds_pass(3).await;
    let one_and_a_half = request(ICON, "") + "GET / HT";
    pipe.write_all(one_and_a_half.as_bytes()).await.unwrap();
    let (answers, seconds) = read_all(pipe).await;
    assert_eq!((successes(&answers), seconds), (2, 2));
}

#[tokio::test(start_paused = true)]
async fn an_answer_that_is_under_way_after_five_seconds_is_finished() {
    let server = InProcessServer::start().await;
    for (path, ending) in [("/", "</html>"), ("/page/index.bundle.js", "};\n}\n")] {
        let (mut narrow, servers_end) = tokio::io::duplex(64);
        server.inner.serve_http(servers_end, InProcessServer::SHARED_ADDRESS);
        narrow.write_all(request(path, "").as_bytes()).await.unwrap();
        seconds_pass(16).await;
        let (answer, seconds) = read_all(narrow).await;
        assert!(answer.ends_with(ending) && seconds == 0, "{answer}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_websocket_on_a_kept_connection_has_its_own_time_to_greet() {
    let server = InProcessServer::start().await;
    let mut pipe = send(&server, &request(ICON, "")).await;
    seconds_pass(4).await;
    assert_ne!(pipe.read(&mut [0; 4096]).await.unwrap(), 0);
    let (socket, _) = client_async("ws://192.0.2.2:21021/api/v1/play", pipe).await.unwrap();
    assert_eq!(seconds_until(Script(socket).next()).await, 5);
}

#[tokio::test(start_paused = true)]
async fn idle_connections_leave_room_for_a_class_that_shares_an_address() {
    let (server, mut browsers) = (InProcessServer::start().await, Vec::new());
    for _ in 0..300 {
        let mut pipe = send(&server, &request(ICON, "")).await;
        assert_ne!(pipe.read(&mut [0; 4096]).await.unwrap(), 0);
        browsers.push(pipe);
    }
    let mut class = Vec::new();
    for _ in 0..191 {
        class.push(Script::open(&server, "play").await);
    }
    Script::player(&server, "Ann").await;
}

#[tokio::test(start_paused = true)]
async fn an_idle_connection_does_not_hold_up_a_shutdown() {
    let server = InProcessServer::start().await;
    let pipe = send(&server, &request(ICON, "")).await;
    seconds_pass(1).await;
    assert_eq!(seconds_until(server.inner.clone().stop()).await, 0);
    let (answers, seconds) = read_all(pipe).await;
    assert_eq!((successes(&answers), seconds), (1, 0));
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

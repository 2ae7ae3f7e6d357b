use std::net::IpAddr;

use futures_util::{SinkExt, StreamExt};
use parlor_core::link::Stream;
use serde_json::{Value, json};
use tokio::io::DuplexStream;
use tokio::net::TcpStream;
use tokio::time::{Duration, Instant, timeout};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

use crate::{InProcessServer, entry};

/// A client that speaks JSON over a WebSocket.
pub struct Script<S = DuplexStream>(pub WebSocketStream<S>);

/// Under paused time it passes in a moment.
const TIMEOUT: Duration = Duration::from_secs(60 * 60);

impl Script {
    /// Opens `/api/v1/play` or `/api/v1/board`, or gives the status that refused it.
    pub async fn try_open(
        server: &InProcessServer,
        from: IpAddr,
        purpose: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, u16> {
        Self::try_open_at(server, from, &format!("ws://192.0.2.2:21021/api/v1/{purpose}"), headers)
            .await
    }

    pub async fn try_open_at(
        server: &InProcessServer,
        from: IpAddr,
        url: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, u16> {
        let mut request = url.into_client_request().expect("it is a URL");
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().expect("it fits in a header"));
        }
        match client_async(request, server.http_pipe(from)).await {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub async fn open(server: &InProcessServer, purpose: &str) -> Self {
        Self::try_open(server, InProcessServer::SHARED_ADDRESS, purpose, &[])
            .await
            .expect("the socket opens")
    }

    /// Connects as the same player that `InProcessServer::client` would be.
    pub async fn player(server: &InProcessServer, name: &str) -> Self {
        let mut script = Self::open(server, "play").await;
        assert_eq!(script.asks(Self::entry(name)).await["type"], "welcome");
        script
    }

    /// The first message, which says who is there.
    pub fn entry(name: &str) -> Value {
        json!({"name": name, "token": entry(name).token})
    }
}

impl Script<TcpStream> {
    /// Opens `/api/v1/play` on a real server.
    pub async fn connect(address: &str) -> Self {
        let socket = TcpStream::connect(address).await.expect("the server listens");
        let opened = client_async(format!("ws://{address}/api/v1/play"), socket).await;
        Self(opened.expect("the socket opens").0)
    }
}

impl<S: Stream> Script<S> {
    pub async fn sends(&mut self, text: impl ToString) {
        self.0.send(Message::text(text.to_string())).await.expect("the server reads");
    }

    /// Sends a message, and gives the next that comes.
    pub async fn asks(&mut self, message: impl ToString) -> Value {
        self.sends(message).await;
        self.next().await.expect("the server answers")
    }

    /// Gives nothing once the server has hung up.
    pub async fn next(&mut self) -> Option<Value> {
        let text = async {
            loop {
                if let Message::Text(text) = self.0.next().await?.ok()? {
                    return Some(serde_json::from_str(&text).expect("the server sends JSON"));
                }
            }
        };
        timeout(TIMEOUT, text).await.expect("something comes")
    }

    /// Every message up to and with the first for which `test` holds.
    pub async fn until(&mut self, test: impl Fn(&Value) -> bool) -> Vec<Value> {
        let (mut received, start) = (Vec::new(), Instant::now());
        while !received.last().is_some_and(&test) {
            assert!(start.elapsed() < TIMEOUT, "it never came: {:?}", received.last());
            received.push(self.next().await.expect("the server stays"));
        }
        received
    }

    /// Sends a request, and gives all that it causes, with the reply last.
    pub async fn does(&mut self, request: Value) -> Vec<Value> {
        self.sends(request).await;
        self.until(|it| it["type"] == "reply" || it["type"] == "refused").await
    }
}

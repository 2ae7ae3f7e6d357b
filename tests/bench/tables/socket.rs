use std::io;
use std::net::SocketAddr;

use futures_util::{SinkExt, StreamExt};
use parlor_core::link::Stream;
use serde::Serialize;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::{Failure, tls};

pub(crate) type WebSocket = WebSocketStream<Box<dyn Stream>>;

/// A server that speaks HTTP, or HTTPS.
pub(crate) struct Site {
    pub(super) address: SocketAddr,
    pub(super) tls: Option<TlsConnector>,
}

impl Site {
    pub(crate) fn plain(address: SocketAddr) -> Self {
        Self { address, tls: None }
    }

    pub(super) async fn connect(&self) -> Result<Box<dyn Stream>, Failure> {
        let socket = connect(self.address).await?;
        Ok(match &self.tls {
            Some(connector) => Box::new(connector.connect(tls::NAME.try_into()?, socket).await?),
            None => Box::new(socket),
        })
    }

    pub(crate) async fn web_socket(&self, path: &str) -> Result<WebSocket, Failure> {
        // The default of 128 KiB is zeroed for every read, which would make the load the slow side.
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (url, socket) = (format!("ws://{}{path}", self.address), self.connect().await?);
        Ok(client_async_with_config(url, socket, Some(config)).await?.0)
    }
}

pub(super) async fn connect(address: SocketAddr) -> io::Result<TcpStream> {
    let socket = TcpStream::connect(address).await?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

pub(crate) async fn send_json(
    socket: &mut WebSocket,
    value: impl Serialize,
) -> Result<(), Failure> {
    Ok(socket.send(Message::text(serde_json::to_string(&value)?)).await?)
}

/// The library answers a ping by itself, so that is passed over.
pub(crate) async fn next_message(socket: &mut WebSocket) -> Result<Bytes, Failure> {
    loop {
        match socket.next().await.ok_or("the server hung up")?? {
            Message::Ping(_) => {}
            message => return Ok(message.into_data()),
        }
    }
}

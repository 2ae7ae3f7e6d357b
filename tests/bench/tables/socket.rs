use std::io;
use std::net::SocketAddr;

use futures_util::StreamExt;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Bytes;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::Failure;

pub(super) type WebSocket = WebSocketStream<TcpStream>;

pub(super) async fn connect(address: SocketAddr) -> io::Result<TcpStream> {
    let socket = TcpStream::connect(address).await?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

pub(super) async fn web_socket(address: SocketAddr, path: &str) -> Result<WebSocket, Failure> {
    // The default of 128 KiB is zeroed for every read, which would make the load the slow side.
    let config = WebSocketConfig::default().read_buffer_size(2048);
    let (url, socket) = (format!("ws://{address}{path}"), connect(address).await?);
    Ok(client_async_with_config(url, socket, Some(config)).await?.0)
}

pub(super) async fn next_message(socket: &mut WebSocket) -> Result<Bytes, Failure> {
    Ok(socket.next().await.ok_or("the server hung up")??.into_data())
}

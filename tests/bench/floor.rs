//! The least that a server can do for a move: one read, and a write to each of two players.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::Failure;

/// Pairs connections by the table number that each sends first.
pub(crate) async fn serve() -> Result<Infallible, Failure> {
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    let listener = socket.listen(4096)?;
    println!("Listening on {}", listener.local_addr()?);
    let mut waiting = HashMap::new();
    loop {
        let (mut player, _) = listener.accept().await?;
        player.set_nodelay(true)?;
        let table = player.read_u32().await?;
        match waiting.remove(&table) {
            Some(opener) => drop(tokio::spawn(relay(opener, player))),
            None => drop(waiting.insert(table, player)),
        }
    }
}

async fn relay(mut first: TcpStream, mut second: TcpStream) -> io::Result<()> {
    let (mut from_first, mut from_second) = ([0; 64], [0; 64]);
    loop {
        let received = tokio::select! {
            biased;
            length = first.read(&mut from_first) => &from_first[..length?],
            length = second.read(&mut from_second) => &from_second[..length?],
        };
        if received.is_empty() {
            return Ok(());
        }
        first.write_all(received).await?;
        second.write_all(received).await?;
    }
}

//! Turning an ssh client away in words, before any key is exchanged (RFC 4253, sections 6 and 11.1).

use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;

const DISCONNECT: u8 = 1;
const BY_APPLICATION: u32 = 11;
const BLOCK: usize = 8;
const LEAST_PADDING: usize = 4;
/// Several times a client's greeting and its list of algorithms.
const UNREAD_BYTES: u64 = 16 * 1024;

pub(super) async fn send(mut socket: TcpStream, reason: &str) -> io::Result<()> {
    socket.write_all(&[b"SSH-2.0-Parlor\r\n", packet(reason).as_slice()].concat()).await?;
    // To close with bytes unread would reset the connection, and lose the words.
    copy(&mut socket.take(UNREAD_BYTES), &mut sink()).await.map(drop)
}

fn packet(reason: &str) -> Vec<u8> {
    let (code, language) = (BY_APPLICATION.to_be_bytes(), with_length(b""));
    let payload = [&[DISCONNECT], &code[..], &with_length(reason.as_bytes()), &language].concat();
    let unpadded = size_of::<u32>() + 1 + payload.len();
    let padding = (unpadded + LEAST_PADDING).next_multiple_of(BLOCK) - unpadded;
    with_length(&[vec![padding as u8], payload, vec![0; padding]].concat())
}

fn with_length(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

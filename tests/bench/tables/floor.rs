use std::net::SocketAddr;
use std::sync::atomic::{AtomicU32, Ordering};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::socket::connect;
use crate::Failure;

pub(crate) struct Table([TcpStream; 2]);

/// As long as one of Parlor's moves.
const MOVE: [u8; 16] = *b"roll or hold? r\n";

impl Table {
    pub(super) async fn open(address: SocketAddr) -> Result<Self, Failure> {
        static OPENED: AtomicU32 = AtomicU32::new(0);
        let number = OPENED.fetch_add(1, Ordering::Relaxed);
        let sit = async || -> Result<TcpStream, Failure> {
            let mut player = connect(address).await?;
            player.write_u32(number).await?;
            Ok(player)
        };
        Ok(Self([sit().await?, sit().await?]))
    }

    pub(super) async fn make_a_move(&mut self) -> Result<(), Failure> {
        self.0.reverse();
        self.0[0].write_all(&MOVE).await?;
        for player in &mut self.0 {
            // A read that fills its buffer is followed by another, to see whether there is more.
            let mut received = [0; 2 * MOVE.len()];
            let length = player.read(&mut received).await?;
            if received[..length] != MOVE {
                return Err("the relay changed a move".into());
            }
        }
        Ok(())
    }
}

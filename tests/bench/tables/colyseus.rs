use futures_util::SinkExt;
use serde::Deserialize;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_tungstenite::tungstenite::Message;

use super::HOLD_AT;
use super::socket::{Site, WebSocket, next_message};
use crate::Failure;

pub(crate) struct Table {
    players: [WebSocket; 2],
    mover: usize,
    total: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reservation {
    process_id: String,
    room_id: String,
    session_id: String,
}

/// Colyseus's own codes.
const JOIN_ROOM: u8 = 10;
const BYTES: u8 = 17;
/// Those of `peers/colyseus.js`.
const MOVE: u8 = 0;
const UPDATE: u8 = 1;

impl Table {
    pub(super) async fn open(site: &Site) -> Result<Self, Failure> {
        let first = reserve(site, "create/pig").await?;
        let second = reserve(site, &format!("joinById/{}", first.room_id)).await?;
        let players = [join(site, first).await?, join(site, second).await?];
        let mut table = Self { players, mover: 0, total: 0 };
        table.receive_update().await?;
        Ok(table)
    }

    pub(super) async fn make_a_move(&mut self) -> Result<(), Failure> {
        let holds = u8::from(self.total >= HOLD_AT);
        self.players[self.mover].send(Message::binary(vec![BYTES, MOVE, holds])).await?;
        self.receive_update().await
    }

    async fn receive_update(&mut self) -> Result<(), Failure> {
        for player in &mut self.players {
            (self.mover, self.total) = match *next_message(player).await? {
                [BYTES, UPDATE, mover @ 0..=1, total, _, _] => (mover.into(), total.into()),
                ref other => return Err(format!("Colyseus sent {other:?}").into()),
            };
        }
        Ok(())
    }
}

async fn reserve(site: &Site, way: &str) -> Result<Reservation, Failure> {
    let (mut socket, address) = (site.connect().await?, site.address);
    let headers = "Connection: close\r\nContent-Type: application/json\r\nContent-Length: 2";
    let request =
        format!("POST /matchmake/{way} HTTP/1.1\r\nHost: {address}\r\n{headers}\r\n\r\n{{}}");
    socket.write_all(request.as_bytes()).await?;
    let mut response = String::new();
    socket.read_to_string(&mut response).await?;
    let (_, body) = response.split_once("\r\n\r\n").unwrap_or_default();
    serde_json::from_str(body).map_err(|_| format!("Colyseus gave no seat: {response:?}").into())
}

async fn join(site: &Site, seat: Reservation) -> Result<WebSocket, Failure> {
    let path = format!("/{}/{}?sessionId={}", seat.process_id, seat.room_id, seat.session_id);
    let mut socket = site.web_socket(&path).await?;
    match *next_message(&mut socket).await? {
        [JOIN_ROOM, ..] => socket.send(Message::binary(vec![JOIN_ROOM])).await?,
        ref other => return Err(format!("Colyseus sent {other:?}").into()),
    }
    Ok(socket)
}

use futures_util::SinkExt;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::HOLD_AT;
use super::socket::{Site, WebSocket, next_message};
use crate::Failure;

pub(crate) struct Table {
    players: [WebSocket; 2],
    name: String,
    state: State,
}

#[derive(Deserialize)]
struct State {
    #[serde(rename = "G")]
    pig: Pig,
    #[serde(rename = "_stateID")]
    id: u64,
}

#[derive(Deserialize)]
struct Pig {
    mover: usize,
    total: u16,
}

#[derive(Deserialize)]
struct Synced {
    state: State,
}

/// How Socket.IO's packets start.
const OPEN: &str = "0";
const PING: &str = "2";
const PONG: &str = "3";
const CONNECT: &str = "40/pig,";
const EVENT: &str = "42/pig,";

impl Table {
    pub(super) async fn open(site: &Site) -> Result<Self, Failure> {
        let name = format!("{:x}", rand::random::<u64>());
        let (first, _) = sit(site, &name, "0").await?;
        let (second, state) = sit(site, &name, "1").await?;
        Ok(Self { players: [first, second], name, state })
    }

    pub(super) async fn make_a_move(&mut self) -> Result<(), Failure> {
        let State { pig: Pig { mover, total }, id } = self.state;
        let (answer, seat) = (if total >= HOLD_AT { "hold" } else { "roll" }, mover.to_string());
        let action = json!({
            "type": "MAKE_MOVE",
            "payload": { "type": answer, "args": [], "playerID": seat },
        });
        let update = json!(["update", action, id, self.name, seat]);
        self.players[mover].send(Message::text(format!("{EVENT}{update}"))).await?;
        event(&mut self.players[0], "update").await?;
        let update = event(&mut self.players[1], "update").await?;
        let (IgnoredAny, IgnoredAny, state @ State { .. }, IgnoredAny) =
            serde_json::from_slice(&update)?;
        self.state = state;
        if self.state.id == id + 1 { Ok(()) } else { Err("boardgame.io refused a move".into()) }
    }
}

async fn sit(site: &Site, table: &str, seat: &str) -> Result<(WebSocket, State), Failure> {
    let mut socket = site.web_socket("/socket.io/?EIO=4&transport=websocket").await?;
    packet(&mut socket, OPEN).await?;
    socket.send(Message::text(CONNECT)).await?;
    packet(&mut socket, CONNECT).await?;
    socket.send(Message::text(format!("{EVENT}{}", json!(["sync", table, seat, null, 2])))).await?;
    let (IgnoredAny, IgnoredAny, Synced { state }) =
        serde_json::from_slice(&event(&mut socket, "sync").await?)?;
    Ok((socket, state))
}

/// The next event of this name, as a JSON array.
async fn event(socket: &mut WebSocket, name: &str) -> Result<Bytes, Failure> {
    Ok(packet(socket, &format!("{EVENT}[\"{name}\"")).await?.slice(EVENT.len()..))
}

async fn packet(socket: &mut WebSocket, start: &str) -> Result<Bytes, Failure> {
    loop {
        let packet = next_message(socket).await?;
        if packet.starts_with(start.as_bytes()) {
            return Ok(packet);
        } else if packet == PING {
            socket.send(Message::text(PONG)).await?;
        }
    }
}

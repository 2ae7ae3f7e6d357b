//! Parlor's players as its page has them: JSON over a WebSocket, with a whole view for each thing that happens.

use futures_util::SinkExt;
use parlor_protocol::{Question, Request, Salt, TableCode, Token};
use parlor_tests::strategy::Steady;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::HOLD_AT;
use super::socket::{Site, WebSocket, next_message};
use crate::Failure;

pub(crate) struct Table([Player; 2]);

struct Player {
    socket: WebSocket,
    table: Option<TableCode>,
    question: Option<OpenQuestion>,
    /// How many have been seen, by which one player knows that they have all that the other has.
    events: usize,
}

/// The little that is read of any message, so that the load stays light.
#[derive(Deserialize)]
struct Received<'a> {
    r#type: &'a str,
    code: Option<TableCode>,
    question: Option<OpenQuestion>,
    #[serde(default)]
    events: Vec<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
struct OpenQuestion {
    id: u64,
    kind: Question,
}

impl Table {
    pub(super) async fn open(site: &Site) -> Result<Self, Failure> {
        let (mut first, mut second) =
            (Player::register(site).await?, Player::register(site).await?);
        first.request(Request::Open(parlor_tests::games::pig(100).into())).await?;
        first.events = 0;
        second.request(Request::Join(first.table.ok_or("an opener was sent no table")?)).await?;
        first.catch_up_with(&second).await?;
        Ok(Self([first, second]))
    }

    pub(super) async fn make_a_move(&mut self) -> Result<(), Failure> {
        let [first, second] = &mut self.0;
        let (mover, other) =
            if first.question.is_some() { (first, second) } else { (second, first) };
        let OpenQuestion { id, kind } = mover.question.ok_or("neither player has a question")?;
        let answer = Steady { hold_at: HOLD_AT, plays_again: true }.answer(kind);
        let salt = kind.takes_salt().then(|| Salt(rand::random()));
        mover.request(json!({"answer": {"question": id, "text": answer, "salt": salt}})).await?;
        other.catch_up_with(mover).await
    }
}

impl Player {
    async fn register(site: &Site) -> Result<Self, Failure> {
        let (socket, token) = (site.web_socket("/api/v1/play").await?, Token(rand::random()));
        let mut player = Self { socket, table: None, question: None, events: 0 };
        let name = &token.to_hex()[..14];
        player.request(json!({"name": name, "token": token})).await?;
        Ok(player)
    }

    async fn request(&mut self, request: impl Serialize) -> Result<(), Failure> {
        self.socket.send(Message::text(serde_json::to_string(&request)?)).await?;
        while !self.receive().await? {}
        Ok(())
    }

    async fn catch_up_with(&mut self, other: &Self) -> Result<(), Failure> {
        while self.events < other.events {
            self.receive().await?;
        }
        Ok(())
    }

    /// Says whether the message was the answer to a request.
    async fn receive(&mut self) -> Result<bool, Failure> {
        let bytes = next_message(&mut self.socket).await?;
        // The library answers a ping by itself.
        if bytes.is_empty() {
            return Ok(false);
        }
        let Received { r#type, code, question, events } = serde_json::from_slice(&bytes)?;
        match r#type {
            "refused" | "goodbye" | "departed" => {
                return Err(String::from_utf8_lossy(&bytes).into());
            }
            "table" => (self.table, self.question) = (code, question),
            _ => {}
        }
        self.events += events.len();
        Ok(matches!(r#type, "reply" | "welcome"))
    }
}

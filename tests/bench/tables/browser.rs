//! Parlor's players as its page has them: JSON over a WebSocket, with patches to their views.

use parlor_protocol::{Request, Salt, TableCode, Token};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;

use super::HOLD_AT;
use super::socket::{Site, WebSocket, next_message, send_json};
use crate::Failure;

/// That of a WebSocket frame of 126 bytes or more. A shorter one's is half as long.
pub(super) const FRAME_HEADER: usize = 4;

pub(crate) struct Table([Player; 2]);

struct Player {
    socket: WebSocket,
    table: Option<TableCode>,
    question: Option<u64>,
    in_full: String,
    /// Both are sent the same number, by which one knows that they have all that the other has.
    patches: usize,
    bytes: usize,
}

/// The little that is read of any message, so that the load stays light.
#[derive(Deserialize)]
struct Received<'a> {
    r#type: &'a str,
    code: Option<TableCode>,
    /// Left out if it is unchanged, and null if it has gone.
    #[serde(default, deserialize_with = "if_present")]
    question: Option<Option<QuestionPatch>>,
}

#[derive(Deserialize)]
struct QuestionPatch {
    id: Option<u64>,
    in_full: Option<String>,
}

fn if_present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    it: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(it).map(Some)
}

impl Table {
    pub(super) async fn open(site: &Site) -> Result<Self, Failure> {
        let (mut first, mut second) =
            (Player::register(site).await?, Player::register(site).await?);
        first.request(Request::Open(parlor_tests::games::pig(100).into())).await?;
        second.request(Request::Join(first.table.ok_or("an opener was sent no table")?)).await?;
        first.request("ping").await?;
        Ok(Self([first, second].map(|player| Player { patches: 0, bytes: 0, ..player })))
    }

    pub(super) async fn make_a_move(&mut self) -> Result<(), Failure> {
        let [first, second] = &mut self.0;
        let (mover, other) =
            if first.question.is_some() { (first, second) } else { (second, first) };
        let question = mover.question.ok_or("neither player has a question")?;
        let (text, salt) = match mover.in_full.rsplit_once("turn ") {
            Some((_, turn)) if turn.trim_end_matches(')').parse::<u16>()? < HOLD_AT => {
                ("roll", None)
            }
            Some(_) => ("hold", None),
            None if mover.in_full == "Ready?" => ("ready", Some(Salt(rand::random()))),
            None => ("yes", None),
        };
        mover
            .request(json!({"answer": {"question": question, "text": text, "salt": salt}}))
            .await?;
        while other.patches < mover.patches {
            other.receive().await?;
        }
        Ok(())
    }

    /// How many bytes have been sent to the player who has had more, since the two sat down.
    pub(crate) fn most_received(&self) -> usize {
        self.0[0].bytes.max(self.0[1].bytes)
    }
}

impl Player {
    async fn register(site: &Site) -> Result<Self, Failure> {
        let (socket, token) = (site.web_socket("/api/v1/play").await?, Token(rand::random()));
        let (table, question, in_full, patches, bytes) = Default::default();
        let mut player = Self { socket, table, question, in_full, patches, bytes };
        let name = &token.to_hex()[..14];
        player.request(json!({"name": name, "token": token, "patches": true})).await?;
        Ok(player)
    }

    async fn request(&mut self, request: impl Serialize) -> Result<(), Failure> {
        send_json(&mut self.socket, request).await?;
        while !self.receive().await? {}
        Ok(())
    }

    /// Says whether the message was the answer to a request.
    async fn receive(&mut self) -> Result<bool, Failure> {
        let bytes = next_message(&mut self.socket).await?;

        self.bytes += FRAME_HEADER + bytes.len();
        let Received { r#type, code, question } = serde_json::from_slice(&bytes)?;
        match r#type {
            "refused" | "goodbye" | "departed" => {
                return Err(String::from_utf8_lossy(&bytes).into());
            }
            "patch" => (self.table, self.patches) = (code.or(self.table), self.patches + 1),
            _ => {}
        }
        match question {
            Some(Some(QuestionPatch { id, in_full })) => {
                self.question = id.or(self.question);
                in_full.into_iter().for_each(|words| self.in_full = words);
            }
            Some(None) => self.question = None,
            None => {}
        }
        Ok(matches!(r#type, "reply" | "welcome"))
    }
}

//! A table of Pig, as its players' pages have it.

use parlor_protocol::{Request, Salt, TableCode};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::HOLD_AT;
use super::page::{Page, Screen};
use super::socket::Site;
use crate::Failure;

pub(crate) struct Table([Page<Seat>; 2]);

#[derive(Default)]
struct Seat {
    table: Option<TableCode>,
    question: Option<u64>,
    in_full: String,
    /// Both are sent the same number, by which one knows that they have all that the other has.
    patches: usize,
}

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
        let mut pages = [Page::<Seat>::register(site).await?, Page::register(site).await?];
        let [first, second] = &mut pages;
        first.request(Request::Open(parlor_tests::games::pig(100).into())).await?;
        let code = first.screen.table.ok_or("an opener was sent no table")?;
        second.request(Request::Join(code)).await?;
        first.request("ping").await?;
        for page in &mut pages {
            (page.screen.patches, page.bytes_received) = (0, 0);
        }
        Ok(Self(pages))
    }

    pub(super) async fn make_a_move(&mut self) -> Result<(), Failure> {
        let [first, second] = &mut self.0;
        let (mover, other) =
            if first.screen.question.is_some() { (first, second) } else { (second, first) };
        let question = mover.screen.question.ok_or("neither player has a question")?;
        let (text, salt) = match mover.screen.in_full.rsplit_once("turn ") {
            Some((_, turn)) if turn.trim_end_matches(')').parse::<u16>()? < HOLD_AT => {
                ("roll", None)
            }
            Some(_) => ("hold", None),
            None if mover.screen.in_full == "Ready?" => ("ready", Some(Salt(rand::random()))),
            None => ("yes", None),
        };
        mover
            .request(json!({"answer": {"question": question, "text": text, "salt": salt}}))
            .await?;
        while other.screen.patches < mover.screen.patches {
            other.receive().await?;
        }
        Ok(())
    }

    /// How many bytes have been sent to the player who has had more, since the two sat down.
    pub(crate) fn most_received(&self) -> usize {
        self.0[0].bytes_received.max(self.0[1].bytes_received)
    }
}

impl Screen for Seat {
    fn update<'a>(&mut self, message: &'a [u8]) -> serde_json::Result<&'a str> {
        let Received { r#type, code, question } = serde_json::from_slice(message)?;
        if r#type == "patch" {
            (self.table, self.patches) = (code.or(self.table), self.patches + 1);
        }
        match question {
            Some(Some(QuestionPatch { id, in_full })) => {
                self.question = id.or(self.question);
                in_full.into_iter().for_each(|words| self.in_full = words);
            }
            Some(None) => self.question = None,
            None => {}
        }
        Ok(r#type)
    }
}

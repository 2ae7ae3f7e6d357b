//! What a table is waiting for, other than the viewer's answer.

use std::fmt;

use parlor_protocol::{ANYONE_STARTS_AFTER, Name, PlayerId, Question, SeatCount, Seats, Table};
use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::queue;
use super::seat::{Presence, SeatView};
use crate::games::felt::{Emphasis, Phrase};

/// It is shown, in JSON too, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, TS)]
#[ts(type = "string")]
pub enum Status {
    Seating {
        seated: usize,
        seats: SeatCount,
    },
    /// The viewer's safe answers are being given for them.
    Away,
    WaitingFor(Vec<Name>),
    /// A sentence that gives the viewer's place in the queue.
    Queued(String),
}

impl Status {
    pub(super) fn of(
        table: &Table,
        seats: &[Option<SeatView>],
        own: Seats,
        viewer: &[PlayerId],
    ) -> Option<Self> {
        if table.awaits_players() {
            let seats = table.settings.game.seats();
            return Some(Self::Seating { seated: table.seated().len(), seats });
        }
        let seats = seats.iter().flatten();
        if seats.clone().any(|it| own.contains(it.seat) && it.presence == Presence::Away) {
            return Some(Self::Away);
        }
        if let Some(places) = queue::own_places(table, viewer) {
            return Some(Self::Queued(places));
        }
        let awaited = seats.filter(|it| it.asked && !own.contains(it.seat));
        let names: Vec<Name> = awaited.map(|seat| seat.name.clone()).collect();
        (!names.is_empty()).then_some(Self::WaitingFor(names))
    }
}

/// The others who have already said yes to the viewer's `question`, if it is whether to play again.
pub(super) fn eager(question: Question, seats: &[Option<SeatView>], own: Seats) -> Option<Phrase> {
    let others = seats.iter().flatten().filter(|it| !own.contains(it.seat));
    let stays = |it: &&SeatView| matches!(it.presence, Presence::Here | Presence::Offline);
    let ready = others.filter(stays).filter(|it| it.holding.verdict.is_some() && !it.asked);
    let text = match Vec::from_iter(ready.filter(|_| question.is_about_playing_again()))[..] {
        [] => return None,
        [only] => format!("{} wants another.", only.name.in_a_line()),
        ref all => format!("{} others want another.", all.len()),
    };
    Some(Phrase::new(Emphasis::Strong, text))
}

/// For a table that awaits players.
pub(super) fn how_it_starts(table: &Table, own: Seats) -> String {
    match table.starts_early() {
        true if own.contains(table.opener) => "Start now, or wait for more players.".to_owned(),
        true => format!(
            "{} can start now; anyone can after {} seconds.",
            table.name(table.opener),
            ANYONE_STARTS_AFTER.as_secs()
        ),
        false => "It starts when the seats are full.".to_owned(),
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seating { seated, seats } => {
                write!(f, "Waiting for players: {seated} of {seats} seated")
            }
            Self::Away => f.write_str("You are away. Press anything to come back."),
            Self::WaitingFor(names) => {
                write!(
                    f,
                    "Waiting for {}…",
                    Vec::from_iter(names.iter().map(Name::as_str)).join(", ")
                )
            }
            Self::Queued(places) => f.write_str(places),
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

use parlor_protocol::{Ask, PlayerId, Question, Seat, Seats, Table};
use serde::Serialize;

use crate::games::felt::Holding;

/// A seat that someone, or the computer, is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatView {
    pub seat: Seat,
    /// The computer has none.
    pub id: Option<PlayerId>,
    pub name: String,
    pub is_bot: bool,
    pub is_opener: bool,
    pub presence: Presence,
    /// The question that is open here, with its clock.
    pub ask: Option<Ask>,
    pub holding: Holding,
}

/// Whether whoever has a seat is there to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Here,
    /// They have let their time run out twice in a row.
    Away,
    Offline,
    /// They have left, and the seat is kept only until their bet is settled.
    Gone,
    Computer,
}

impl SeatView {
    /// Gives nothing for a free seat.
    pub(super) fn of(
        table: &Table,
        seat: Seat,
        holding: Option<Holding>,
        asks: &[Ask],
        online: Seats,
    ) -> Option<Self> {
        let occupant = table.occupants[seat].as_ref();
        let presence = match occupant {
            None if table.free_seats().contains(seat) => return None,
            None => Presence::Computer,
            Some(occupant) if occupant.gone => Presence::Gone,
            Some(_) if !online.contains(seat) => Presence::Offline,
            Some(occupant) if occupant.is_away() => Presence::Away,
            Some(_) => Presence::Here,
        };
        Some(Self {
            seat,
            id: occupant.map(|occupant| occupant.player.id),
            name: table.name(seat).to_owned(),
            is_bot: occupant.is_some_and(|occupant| occupant.player.name.is_bot()),
            is_opener: seat == table.opener,
            presence,
            ask: asks.iter().find(|ask| ask.seat == seat).copied(),
            holding: holding.unwrap_or_default(),
        })
    }

    /// The open question, unless it is one that a client answers by itself.
    pub fn awaited(&self) -> Option<Ask> {
        self.ask.filter(|ask| ask.question != Question::Ready)
    }
}

impl Presence {
    /// Why the seat is quiet, in a word.
    pub fn absence(self) -> Option<&'static str> {
        match self {
            Self::Here | Self::Computer => None,
            Self::Away => Some("away"),
            Self::Offline => Some("offline"),
            Self::Gone => Some("left"),
        }
    }
}

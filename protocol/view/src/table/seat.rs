use std::sync::LazyLock;

use parlor_protocol::{Ask, Name, PlayerId, Question, Seat, Seats, Table};
use serde::Serialize;
use ts_rs::TS;

use crate::games::felt::Holding;

/// A seat that someone, or the computer, is in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct SeatView {
    #[serde(skip)]
    pub seat: Seat,
    /// The computer has none.
    pub id: Option<PlayerId>,
    pub name: Name,
    /// The computer's way of playing, by its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nickname: Option<&'static str>,
    pub is_bot: bool,
    pub presence: Presence,
    /// Why the seat is quiet, in a word.
    pub absence: Option<&'static str>,
    pub opener: bool,
    /// A question is open here.
    pub asked: bool,
    /// It is for a person, and not one that a client answers by itself.
    #[serde(skip)]
    pub is_awaited: bool,
    #[ts(skip)]
    pub seconds_left: Option<u32>,
    #[serde(flatten)]
    pub holding: Holding,
}

static COMPUTER: LazyLock<Name> = LazyLock::new(|| "Computer".parse().expect("it is a name"));

/// Whether whoever has a seat is there to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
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
        let strategy = table.settings.game.pig().and_then(|it| it.computer);
        let ask = asks.iter().find(|ask| ask.seat == seat);
        let name = occupant.map_or_else(|| &*COMPUTER, |occupant| &occupant.player.name);
        Some(Self {
            seat,
            id: occupant.map(|occupant| occupant.player.id),
            name: name.clone(),
            nickname: strategy.filter(|_| occupant.is_none()).map(|it| it.nickname()),
            is_bot: name.is_bot(),
            presence,
            absence: presence.absence(),
            opener: seat == table.opener,
            asked: ask.is_some(),
            is_awaited: ask.is_some_and(|ask| ask.question != Question::Ready),
            seconds_left: ask.and_then(|ask| ask.seconds_left),
            holding: holding.unwrap_or_default(),
        })
    }
}

impl Presence {
    pub(super) fn absence(self) -> Option<&'static str> {
        match self {
            Self::Here | Self::Computer => None,
            Self::Away => Some("away"),
            Self::Offline => Some("offline"),
            Self::Gone => Some("left"),
        }
    }
}

use serde::{Deserialize, Serialize};

use crate::games::GameEvent;
use crate::games::round::Draw;
use crate::values::bytes::{Commitment, Salt, Seed};
use crate::values::id::{Player, PlayerId};
use crate::values::name::Name;
use crate::values::seat::Seat;

/// A fact about a table. Once stored and announced it is never taken back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    SatDown {
        seat: Seat,
        player: Player,
    },
    /// The table stops waiting for players.
    Started,
    RoundBegan {
        commitment: Commitment,
    },
    /// A player's randomness, which every later draw of the round mixes in.
    Salted {
        seat: Seat,
        salt: Salt,
    },
    /// Something that happens in the game itself.
    Play(GameEvent),
    RoundEnded {
        seed: Seed,
    },
    /// A yes to playing again.
    Stayed {
        seat: Seat,
    },
    /// The safe answer follows.
    TimedOut {
        seat: Seat,
    },
    /// A sign of life, which wipes out the seat's time-outs.
    Returned {
        seat: Seat,
    },
    /// The player is gone, and free to sit elsewhere. Anything they have in play stays.
    Left {
        seat: Seat,
        why: Departure,
    },
    /// Nothing of the leaver's is in play any more, so the seat is free.
    Vacated {
        seat: Seat,
    },
    /// There will be no more play. Everyone leaves, and then the table closes.
    Closing {
        why: Closure,
    },
    Closed,
    Renamed {
        seat: Seat,
        name: Name,
    },
    Queue(QueueEvent),
}

impl Event {
    /// The cards and dice in this event, in the order that they were drawn.
    pub fn draws(&self) -> impl Iterator<Item = Draw> + use<> {
        let draws = match self {
            Self::Play(event) => event.draws(),
            _ => [None, None],
        };
        draws.into_iter().flatten()
    }

    /// Whether this closes a table so that a round under way has no result.
    pub fn voids_the_round(&self) -> bool {
        matches!(self, Self::Closing { why: Closure::ByHost | Closure::ForTournament })
    }
}

/// A change in the queue of a winner-stays table. Whoever sits down from it leaves it by that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QueueEvent {
    Joined {
        player: Player,
    },
    /// The loser gives up the seat, and goes to the back.
    GaveWay {
        seat: Seat,
    },
    /// The player is gone, and free to sit elsewhere.
    Left {
        player: PlayerId,
        why: Departure,
    },
    Renamed {
        player: Player,
    },
}

/// Why a player left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Departure {
    /// They said no to playing again.
    Finished,
    /// They asked to leave.
    Quit,
    /// They did not answer, or were away too long.
    Absent,
    /// The table is closing.
    Closing,
    /// The opener or the host removed them.
    Removed,
}

/// Why a table closes while people sit at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Closure {
    GameOver,
    /// A round under way is void, and its bets are returned.
    ByHost,
    /// A game against the computer is void, since its player has gone to a tournament's game.
    ForTournament,
}

//! Why a table has ended for someone who did not choose to go.

use parlor_protocol::games::{Game, GameEvent, pig};
use parlor_protocol::{Closure, Departure, Event, PlayerId, Stage, Table};

use crate::narrate::Narrate;

/// The end of the sentence that gives their result, such as `and Ben declined a rematch`.
#[derive(Clone, Debug)]
pub(super) struct Cause(pub(super) String);

impl Cause {
    /// Nothing, unless `event`, which has yet to be applied, costs `viewer` a seat.
    pub(super) fn of(table: &Table, event: &Event, viewer: &[PlayerId]) -> Option<Self> {
        let own = viewer.iter().find_map(|&player| table.seat_of(player))?;
        let (who, why) = match *event {
            Event::Closing { why: Closure::ByHost } => {
                return Some(Self("and the host closed the table".to_owned()));
            }
            Event::Play(GameEvent::Pig(pig::Event::TimeCalled)) => {
                return Some(Self("when the time was up".to_owned()));
            }
            Event::Left { seat, why } if seat == own => (None, why),
            Event::Left { seat, why } if matches!(table.game, Game::Pig(_)) => {
                (Some(table.subject(seat)), why)
            }
            _ => return None,
        };
        let what = match (who, why) {
            (None, Departure::Absent) => "your time ran out".to_owned(),
            (None, Departure::Removed) => "you were removed from the table".to_owned(),
            (None, _) | (_, Departure::Closing) => return None,
            (Some(rival), Departure::Finished) => format!("{rival} declined a rematch"),
            (Some(rival), Departure::Quit) => format!("{rival} left"),
            (Some(rival), Departure::Absent) => format!("{rival} did not answer"),
            (Some(rival), Departure::Removed) => format!("{rival} was removed"),
        };
        let is_a_forfeit = table.stage == Stage::Playing && table.settings.game.has_winners();
        Some(Self(format!("{} {what}", if is_a_forfeit { "since" } else { "and" })))
    }
}

//! Pig's rules, at a table that goes on when someone leaves, and how its queue moves.

use parlor_protocol::games::winner_stays::WinnerStays;
use parlor_protocol::games::{GameEvent, GameSettings};
use parlor_protocol::{Answer, Departure, Event, PlayerId, QueueEvent, Seat, Stage, Table};

use super::Rules;
use super::shoe::Draws;

impl Rules for WinnerStays {
    fn answer(&self, seat: Seat, answer: Answer, draws: &mut Draws) -> Option<GameEvent> {
        self.pig.answer(seat, answer, draws)
    }

    fn next(&self, draws: &mut Draws) -> Option<GameEvent> {
        self.pig.next(draws)
    }

    fn needs(&self, seat: Seat) -> bool {
        self.pig.needs(seat)
    }

    fn is_set_up_as(&self, settings: GameSettings) -> bool {
        matches!(settings, GameSettings::WinnerStays(it) if it.pig() == self.pig.settings)
    }

    fn round_is_over(&self) -> bool {
        self.pig.round_is_over()
    }

    fn can_begin(&self, _first_round: bool) -> bool {
        self.pig.people.len() == 2
    }
}

/// Between games, the first in the queue takes a free seat, or that of a loser who plays on.
pub(super) fn move_the_queue(table: &Table, is_online: impl Fn(PlayerId) -> bool) -> Option<Event> {
    let game = table.game.winner_stays()?;
    let first = game.queue.first()?;
    let drop_out = |why| Event::Queue(QueueEvent::Left { player: first.id, why });
    let change = match (table.stage, table.free_seats().first(), game.loser) {
        (Stage::Closing, ..) => return Some(drop_out(Departure::Closing)),
        (Stage::Between { .. }, Some(seat), _) => Event::SatDown { seat, player: first.clone() },
        (Stage::Between { undecided }, None, Some(seat)) if !undecided.contains(seat) => {
            Event::Queue(QueueEvent::GaveWay { seat })
        }
        _ => return None,
    };
    Some(if is_online(first.id) { change } else { drop_out(Departure::Absent) })
}

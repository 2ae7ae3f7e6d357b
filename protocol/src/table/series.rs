use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::event::{Event, QueueEvent};
use super::state::Table;
use crate::games::outcome::Verdict;
use crate::games::{GameEvent, pig, twentyone_match};
use crate::values::id::PlayerId;
use crate::values::seat::Seat;

/// How often each player at a Pig table has beaten each other one there, or has won a match.
///
/// It follows from the table's events, but is no part of [`Table`], and has a message of its own.
/// Whoever leaves the table is forgotten, which bounds it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series(Arc<[Wins]>);

/// `None` stands for the computer. A match has no one loser, so there the loser is `None` too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Wins {
    winner: Option<PlayerId>,
    loser: Option<PlayerId>,
    games: u32,
}

impl Series {
    /// Takes in `event`, which has yet to be applied to `table`. Says whether it ends a game.
    pub fn follow(&mut self, table: &Table, event: &Event) -> bool {
        match *event {
            Event::Play(GameEvent::Pig(pig::Event::Won { seat, .. })) => {
                self.count_a_win(table, seat);
                return true;
            }
            Event::Play(play @ GameEvent::Match(twentyone_match::Event::Finished)) => {
                let outcomes = table.game.outcomes(play).into_iter();
                let mut winners = outcomes.filter(|(_, it)| it.verdict() == Verdict::Win);
                if let Some((seat, _)) = winners.next() {
                    self.count_a_win(table, seat);
                }
                return true;
            }
            Event::Vacated { seat } => self.forget(side(table, seat)),
            Event::Queue(QueueEvent::Left { player, .. }) => self.forget(Some(player)),
            _ => {}
        }
        false
    }

    /// Whether no one who is still at the table has won a game.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many games the side in `seat` has won against the side that faces it now, or how many matches.
    pub fn wins(&self, table: &Table, seat: Seat) -> u32 {
        let sides = sides(table, seat);
        self.0.iter().find(|it| (it.winner, it.loser) == sides).map_or(0, |it| it.games)
    }

    fn count_a_win(&mut self, table: &Table, seat: Seat) {
        let ((winner, loser), games) =
            (sides(table, seat), self.wins(table, seat).saturating_add(1));
        let others = self.0.iter().filter(|it| (it.winner, it.loser) != (winner, loser));
        self.0 = others.copied().chain([Wins { winner, loser, games }]).collect();
    }

    fn forget(&mut self, player: Option<PlayerId>) {
        let others = self.0.iter().filter(|it| it.winner != player && it.loser != player);
        self.0 = others.copied().collect();
    }
}

fn sides(table: &Table, seat: Seat) -> (Option<PlayerId>, Option<PlayerId>) {
    (side(table, seat), table.game.pig().and_then(|_| side(table, pig::rival(seat))))
}

fn side(table: &Table, seat: Seat) -> Option<PlayerId> {
    table.occupants[seat].as_ref().map(|occupant| occupant.player.id)
}

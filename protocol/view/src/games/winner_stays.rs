//! What is said and shown of a winner-stays table, beyond its games of Pig.

use parlor_protocol::games::GameEvent;
use parlor_protocol::games::pig::{self, Phase, Pig};
use parlor_protocol::games::winner_stays::WinnerStays;
use parlor_protocol::{BySeat, Seat};

use super::felt::{Badge, Centre, Holding, Show};
use super::pig::INFO;
use crate::words::Words;

pub(super) const RULES: &[&str] = &[
    INFO.rules[0],
    INFO.rules[1],
    INFO.rules[2],
    "The winner stays. The loser goes to the back of the queue, and the first in it sits down and starts.",
    "Leaving a game forfeits it. If you are offline when your turn comes, you lose your place.",
];

impl Show for WinnerStays {
    fn tell(&self, event: GameEvent, names: &BySeat<&str>) -> Option<Vec<String>> {
        let mut sentences = self.pig.tell(event, names)?;
        if let GameEvent::Pig(pig::Event::Won { seat, .. }) = event {
            sentences.push(tell_streak(names[seat], self.streak_after_a_win(seat)));
        }
        Some(sentences)
    }

    fn cost_of_leaving(&self, seat: Seat) -> Option<Words> {
        self.pig.cost_of_leaving(seat)
    }

    fn cut_short(&self) -> &'static str {
        self.pig.cut_short()
    }

    fn round_word(&self) -> &'static str {
        self.pig.round_word()
    }

    fn centre(&self, recent: &[GameEvent], names: &BySeat<&str>) -> Centre {
        let standing = streak(self).map(|(seat, games)| tell_streak(names[seat], games));
        // The last game is cleared away once its winner has gone or someone new has sat down.
        let centre = match self.pig.phase {
            Phase::Won { .. } if self.streak.is_none() || !self.newcomers.is_empty() => {
                Pig::new(self.pig.settings).centre(&[], names)
            }
            _ => self.pig.centre(recent, names),
        };
        Centre { standing, ..centre }
    }

    fn holding(&self, seat: Seat, is_asked: bool) -> Option<Holding> {
        let holding = match self.newcomers.contains(&seat) {
            true => Pig::new(self.pig.settings).holding(seat, is_asked),
            false => self.pig.holding(seat, is_asked),
        };
        let streak = streak(self).filter(|&(winner, _)| winner == seat);
        Some(Holding { badge: streak.map(|(_, games)| Badge::streak(games)), ..holding? })
    }

    fn gives_hints(&self) -> bool {
        self.pig.gives_hints()
    }
}

/// One win is not worth a place on the felt.
fn streak(game: &WinnerStays) -> Option<(Seat, u32)> {
    game.streak.filter(|&(_, games)| games > 1)
}

fn tell_streak(name: &str, games: u32) -> String {
    match games {
        1 => format!("Streak: {name} has won 1 game."),
        _ => format!("Streak: {name} has won {games} games in a row."),
    }
}

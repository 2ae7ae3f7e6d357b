use std::sync::Arc;

use parlor_protocol::{Card, Die, Event, Round, Seed, Table};
use serde::{Deserialize, Serialize};

/// The secret half of a table: where its cards and dice come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shoe {
    /// The seed of the round under way. It is replaced as each round begins.
    pub seed: Seed,
    /// A rehearsal's list, which is used up before the seed is.
    script: Arc<[u16]>,
    scripted_so_far: usize,
}

impl Shoe {
    pub fn new(script: Arc<[u16]>) -> Self {
        Self { seed: Seed([0; 32]), script, scripted_so_far: 0 }
    }

    /// The draws from where `table` stands.
    pub(super) fn draws(&mut self, table: &Table) -> Draws<'_> {
        // No game draws before its first round, so the stand-in is never used.
        let round = table.round.unwrap_or_else(|| Round::new(0, self.seed.commitment()));
        Draws { shoe: self, round }
    }

    /// Moves past the draws in an event that is being replayed.
    pub(super) fn skip_draws(&mut self, event: &Event) {
        for draw in event.draws() {
            self.scripted(draw.faces);
        }
    }

    /// The next die of `round`'s stream.
    pub(crate) fn die(&mut self, round: &mut Round) -> Die {
        Die::clamped(self.draw(round, Die::MAX.get()))
    }

    fn draw(&mut self, round: &mut Round, faces: u16) -> u16 {
        let random = round.draw(&self.seed, faces);
        self.scripted(faces).unwrap_or(random)
    }

    fn scripted(&mut self, faces: u16) -> Option<u16> {
        let rest = self.script.iter().skip(self.scripted_so_far).copied();
        rest.inspect(|_| self.scripted_so_far += 1).find(|number| (1..=faces).contains(number))
    }
}

/// The cards and dice that come next.
pub(super) struct Draws<'a> {
    shoe: &'a mut Shoe,
    round: Round,
}

impl Draws<'_> {
    pub(super) fn card(&mut self) -> Card {
        Card::clamped(self.shoe.draw(&mut self.round, Card::MAX.get()))
    }

    pub(super) fn die(&mut self) -> Die {
        self.shoe.die(&mut self.round)
    }
}

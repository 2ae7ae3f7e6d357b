use std::collections::BTreeMap;

use parlor_protocol::{Name, Player, PlayerId};
use parlor_rules::greedy::{Event, Game, Lesson, Setup};

/// A game of Greedy Pig, as far as it has been saved.
#[derive(Debug)]
pub(crate) struct SavedGreedy {
    pub(crate) game: Game,
    pub(crate) events: Vec<Event>,
    /// Today's names of its players. Someone who has been forgotten has none.
    pub(crate) names: BTreeMap<PlayerId, Name>,
}

impl SavedGreedy {
    pub(crate) fn new(number: u32, setup: Setup) -> Self {
        Self { game: Game::new(number, setup), events: Vec::new(), names: BTreeMap::new() }
    }

    pub(crate) fn player(&self, id: PlayerId) -> Player {
        let former = || Name::FORMER.parse().expect("it is a name");
        Player { id, name: self.names.get(&id).cloned().unwrap_or_else(former) }
    }

    pub(crate) fn lesson(&self) -> Lesson {
        Lesson::of(&self.game, &self.events)
    }
}

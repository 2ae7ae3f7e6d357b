//! A Swiss tournament as it is stored: who entered, who met whom, and how each game ended.

use std::collections::BTreeMap;

use parlor_protocol::{
    Absence, Player, PlayerId, Rounds, TableId, TournamentGame, TournamentInfo, TournamentPhase,
    UnixTime,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Swiss {
    pub(crate) id: u32,
    pub(crate) setup: Setup,
    pub(crate) entrants: BTreeMap<PlayerId, Entrant>,
    pub(crate) rounds: Vec<Vec<Game>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) opened_at: Option<UnixTime>,
    pub(crate) game: TournamentGame,
    /// How many rounds are to be played.
    pub(crate) length: Rounds,
    pub(crate) phase: TournamentPhase,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entrant {
    /// The name is not stored with the tournament. It is the one that the player has now.
    pub(crate) player: Player,
    /// A random number, which breaks every tie in pairing that the results leave.
    pub(crate) lot: u32,
    pub(crate) status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    In,
    Withdrawn,
    /// By the host. Their results still count for their opponents, and they have no place.
    Removed,
}

/// Those who meet in a round. A bye is a game with one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Game {
    /// In seat order.
    pub(crate) sides: Vec<Side>,
    /// Saved before the table opens, so that a restart finds the table or its result.
    pub(crate) table: Option<TableId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Side {
    pub(crate) player: PlayerId,
    pub(crate) finish: Option<Finish>,
}

/// How a game ended for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Finish {
    /// The margin is the lead at Pig, or the cents won at TwentyOne.
    Placed {
        place: u8,
        margin: i32,
    },
    Forfeited(Absence),
    Bye,
    Void,
}

impl Swiss {
    pub(crate) fn new(id: u32, setup: Setup) -> Self {
        Self { id, setup, entrants: BTreeMap::new(), rounds: Vec::new() }
    }

    pub(crate) fn info(&self) -> TournamentInfo {
        let Setup { opened_at, game, length, phase } = self.setup;
        let round = self.rounds.len() as u16;
        TournamentInfo { number: self.id, opened_at, game, rounds: length, round, phase }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.setup.phase == TournamentPhase::Finished
    }

    pub(crate) fn games(&self) -> impl DoubleEndedIterator<Item = &Game> {
        self.rounds.iter().flatten()
    }

    /// Every table id that has been set aside for a game.
    pub(crate) fn tables(&self) -> impl Iterator<Item = TableId> {
        self.games().filter_map(|game| game.table)
    }

    pub(crate) fn latest_round(&self) -> &[Game] {
        self.rounds.last().map_or(&[], Vec::as_slice)
    }

    /// The games of this round in which someone has no result yet.
    pub(crate) fn undecided(&self) -> impl Iterator<Item = &Game> {
        self.latest_round().iter().filter(|game| !game.is_decided())
    }

    /// Those of them that are still waiting for a table.
    pub(crate) fn unseated(&self) -> impl Iterator<Item = &Game> {
        self.undecided().filter(|game| game.table.is_none())
    }

    /// The game of this round in which `player` has no result yet.
    pub(crate) fn game_of(&mut self, player: PlayerId) -> Option<&mut Game> {
        self.rounds.last_mut()?.iter_mut().find(|game| game.undecided().any(|it| it == player))
    }

    /// The entrants who are to be paired again.
    pub(crate) fn remaining(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.values().filter(|entrant| entrant.status == Status::In)
    }
}

impl Game {
    pub(crate) fn between(players: impl IntoIterator<Item = PlayerId>) -> Self {
        let sides = players.into_iter().map(|player| Side { player, finish: None });
        Self { sides: sides.collect(), table: None }
    }

    pub(crate) fn bye(player: PlayerId) -> Self {
        Self { sides: vec![Side { player, finish: Some(Finish::Bye) }], table: None }
    }

    /// Those who have no result yet.
    pub(crate) fn undecided(&self) -> impl Iterator<Item = PlayerId> {
        self.sides.iter().filter(|side| side.finish.is_none()).map(|side| side.player)
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.undecided().next().is_none()
    }

    /// The sides that it counts for.
    pub(crate) fn counted(&self) -> impl Iterator<Item = &Side> {
        self.sides.iter().filter(|side| side.finish != Some(Finish::Void))
    }

    /// Gives `player` a result, unless they have one.
    pub(crate) fn finish(&mut self, player: PlayerId, finish: Finish) {
        if let Some(side) = self.sides.iter_mut().find(|side| side.player == player) {
            side.finish.get_or_insert(finish);
        }
    }
}

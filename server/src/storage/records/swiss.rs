//! A Swiss tournament as it is stored: who entered, who met whom, and who won.

use parlor_protocol::{Player, PlayerId, Rounds, TableId, Target, TournamentPhase};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Swiss {
    pub(crate) id: u32,
    pub(crate) target: Target,
    /// How many rounds are to be played.
    pub(crate) length: Rounds,
    pub(crate) phase: TournamentPhase,
    /// In a random order, which breaks every tie in pairing that the results leave.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) rounds: Vec<Round>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) player: Player,
    pub(crate) withdrawn: bool,
    /// They missed their last game, so they are paired again only when they are there for it.
    pub(crate) absent: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) games: Vec<Game>,
    pub(crate) bye: Option<PlayerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Game {
    /// The first of them starts.
    pub(crate) players: [PlayerId; 2],
    /// Saved before the table opens, so that a restart finds the table or its result.
    pub(crate) table: Option<TableId>,
    pub(crate) result: Option<GameResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// No one wins a game that no one comes to.
    pub(crate) winner: Option<PlayerId>,
    /// How far ahead the winner was. It is 0 for a forfeit.
    pub(crate) margin: u16,
}

impl Swiss {
    pub(crate) fn new(id: u32, target: Target, length: Rounds) -> Self {
        let phase = TournamentPhase::SigningUp;
        Self { id, target, length, phase, entrants: Vec::new(), rounds: Vec::new() }
    }

    /// Every table id that has been set aside for a game.
    pub(crate) fn tables(&self) -> impl Iterator<Item = TableId> {
        self.games().filter_map(|game| game.table)
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &Game> {
        self.rounds.iter().flat_map(|round| &round.games)
    }

    /// The games of this round that have no result yet.
    pub(crate) fn undecided(&self) -> impl Iterator<Item = &Game> {
        let games = self.rounds.last().into_iter().flat_map(|round| &round.games);
        games.filter(|game| game.result.is_none())
    }

    /// The game between these two in this round.
    pub(crate) fn game_mut(&mut self, players: [PlayerId; 2]) -> Option<&mut Game> {
        self.rounds.last_mut()?.games.iter_mut().find(|game| game.players == players)
    }

    pub(crate) fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.player.id == player)
    }

    pub(crate) fn entrant_mut(&mut self, player: PlayerId) -> Option<&mut Entrant> {
        self.entrants.iter_mut().find(|entrant| entrant.player.id == player)
    }

    /// The entrants who have not withdrawn.
    pub(crate) fn remaining(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| !entrant.withdrawn)
    }
}

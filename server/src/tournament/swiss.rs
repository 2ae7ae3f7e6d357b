//! A tournament as it is stored, and the standings that follow from it. No I/O or time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlor_protocol::{
    Doing, Outcome, Place, Player, PlayerId, Rounds, TableCode, TableId, Tally, Target, Tournament,
    TournamentPhase, Verdict,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Swiss {
    pub(crate) id: u32,
    pub(super) target: Target,
    pub(super) length: Rounds,
    pub(super) phase: TournamentPhase,
    /// In an order drawn by lot, which settles all that the results do not.
    pub(super) entrants: Vec<Entrant>,
    pub(super) rounds: Vec<Round>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub(super) player: Player,
    pub(super) withdrawn: bool,
    /// They missed their last game, so they are paired again only when they are there for it.
    pub(super) absent: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Round {
    pub(super) games: Vec<Game>,
    pub(super) bye: Option<PlayerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Game {
    /// The first of them starts.
    pub(super) players: [PlayerId; 2],
    /// Saved before the table opens, so that a restart finds the table or its result.
    pub(super) table: Option<TableId>,
    pub(super) result: Option<Decision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Decision {
    /// No one wins a game that no one comes to.
    pub(super) winner: Option<PlayerId>,
    /// How far ahead the winner was. It is 0 for a forfeit.
    pub(super) margin: u16,
}

impl Swiss {
    pub(super) fn new(id: u32, target: Target, length: Rounds) -> Self {
        let phase = TournamentPhase::SigningUp;
        Self { id, target, length, phase, entrants: Vec::new(), rounds: Vec::new() }
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = TableId> {
        self.games().filter_map(|game| game.table)
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &Game> {
        self.rounds.iter().flat_map(|round| &round.games)
    }

    /// The games of this round that have no result yet.
    pub(super) fn undecided(&self) -> impl Iterator<Item = &Game> {
        let games = self.rounds.last().into_iter().flat_map(|round| &round.games);
        games.filter(|game| game.result.is_none())
    }

    /// The game between these two in this round.
    pub(super) fn game_mut(&mut self, players: [PlayerId; 2]) -> Option<&mut Game> {
        self.rounds.last_mut()?.games.iter_mut().find(|game| game.players == players)
    }

    pub(super) fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.player.id == player)
    }

    pub(super) fn entrant_mut(&mut self, player: PlayerId) -> Option<&mut Entrant> {
        self.entrants.iter_mut().find(|entrant| entrant.player.id == player)
    }

    pub(super) fn remaining(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| !entrant.withdrawn)
    }

    /// `code_of` says where a game is being played, if its table is open.
    pub(super) fn standings(&self, code_of: impl Fn(TableId) -> Option<TableCode>) -> Tournament {
        let careers = self.careers();
        let place = |entrant: &Entrant| {
            let career = &careers[&entrant.player.id];
            Place {
                rank: 0,
                player: entrant.player.clone(),
                points: career.points(),
                games: career.games,
                opponents: career.met.iter().map(|rival| careers[rival].points()).sum(),
                margin: career.margin,
                doing: self.doing(entrant, &code_of),
            }
        };
        let merit = |place: &Place| Reverse((place.points, place.opponents, place.margin));
        let mut places: Vec<Place> = self.entrants.iter().map(place).collect();
        places.sort_by_cached_key(|it| (merit(it), it.player.name.as_str().to_lowercase()));
        let mut rank = 1;
        for equals in places.chunk_by_mut(|one, other| merit(one) == merit(other)) {
            equals.iter_mut().for_each(|place| place.rank = rank);
            rank += equals.len() as u16;
        }
        let (target, rounds, phase) = (self.target, self.length, self.phase);
        Tournament { target, rounds, round: self.rounds.len() as u16, phase, places }
    }

    /// What each entrant has done so far.
    pub(super) fn careers(&self) -> BTreeMap<PlayerId, Career> {
        let mut careers: BTreeMap<_, _> =
            self.entrants.iter().map(|entrant| (entrant.player.id, Career::default())).collect();
        for bye in self.rounds.iter().filter_map(|round| round.bye) {
            careers.entry(bye).or_default().byes += 1;
        }
        for &Game { players: [first, second], result, .. } in self.games() {
            let Some(result) = result else { continue };
            careers.entry(first).or_default().add(second, true, result);
            careers.entry(second).or_default().add(first, false, result);
        }
        careers
    }

    fn doing(&self, entrant: &Entrant, code_of: impl Fn(TableId) -> Option<TableCode>) -> Doing {
        let game = self.undecided().find(|game| game.players.contains(&entrant.player.id));
        match game.filter(|_| self.phase == TournamentPhase::Playing) {
            Some(game) => game.table.and_then(code_of).map_or(Doing::Called, Doing::Playing),
            None if entrant.withdrawn => Doing::Withdrawn,
            None if entrant.absent => Doing::Absent,
            None => Doing::Resting,
        }
    }
}

impl Game {
    /// The result of the game, given how it ended for the player who started.
    pub(super) fn decision(&self, outcome: Outcome) -> Decision {
        let margin = match outcome {
            Outcome::Race { score, against, forfeit: false, .. } => score.abs_diff(against),
            _ => 0,
        };
        Decision {
            winner: Some(self.players[usize::from(outcome.verdict() != Verdict::Win)]),
            margin,
        }
    }
}

/// One entrant's rounds, added up.
#[derive(Debug, Default)]
pub(super) struct Career {
    games: Tally,
    margin: i32,
    pub(super) byes: u16,
    pub(super) met: Vec<PlayerId>,
    /// Games started, less games not started.
    pub(super) starts: i16,
    pub(super) started_last: bool,
}

impl Career {
    pub(super) fn points(&self) -> u16 {
        self.games.wins as u16 + self.byes
    }

    fn add(&mut self, rival: PlayerId, started: bool, Decision { winner, margin }: Decision) {
        let won = winner.is_some_and(|winner| winner != rival);
        self.games.count(if won { Verdict::Win } else { Verdict::Loss });
        self.margin += if won { i32::from(margin) } else { -i32::from(margin) };
        self.met.push(rival);
        self.starts += if started { 1 } else { -1 };
        self.started_last = started;
    }
}

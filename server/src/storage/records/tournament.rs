//! A tournament as it is stored: who entered, who met whom, and how each game ended.

use std::collections::BTreeMap;

use parlor_protocol::{
    Absence, Player, PlayerId, Rounds, TableId, TournamentGame, TournamentInfo, TournamentPhase,
    UnixTime,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tournament {
    pub(crate) id: u32,
    pub(crate) setup: Setup,
    pub(crate) entrants: BTreeMap<PlayerId, Entrant>,
    /// A timed tournament has one, with its games in the order that they began.
    pub(crate) rounds: Vec<Vec<Game>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) opened_at: Option<UnixTime>,
    pub(crate) game: TournamentGame,
    /// How many rounds are to be played.
    pub(crate) length: Rounds,
    pub(crate) phase: TournamentPhase,
    /// In a timed tournament: for how much longer games may begin, as of the last few seconds.
    #[serde(default)]
    pub(crate) seconds_left: u32,
    #[serde(default)]
    pub(crate) ranking: Ranking,
}

/// A tournament keeps the rules that it was opened under, so that no announced place ever changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ranking {
    /// Up to Parlor 0.2.0, the tie-breaks made no allowance for byes, missed games or no-shows.
    #[default]
    Plain,
    Adjusted,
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
    /// In a timed tournament, they are resting.
    Withdrawn,
    /// By the host. Their results still count for their opponents, and they have no place.
    Removed,
}

/// Those who meet at one table. Someone who is left over in a round has a game to themselves.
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
    /// At Pig, in a game that was played to its end.
    #[serde(default)]
    pub(crate) score: u16,
    #[serde(default)]
    pub(crate) part: Part,
}

/// What a player did in a game. The greatest in any of their games says whether they are a no-show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    /// It was over before they had to move.
    #[default]
    NotAsked,
    /// They made no move, and forfeited or let their time run out.
    Idle,
    Moved,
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

impl Setup {
    /// For one whose sign-up opens now.
    pub(crate) fn new(game: TournamentGame, length: Rounds, now: UnixTime) -> Self {
        let seconds_left = match game {
            TournamentGame::TimedPig { minutes, .. } => u32::from(minutes.get()) * 60,
            _ => 0,
        };
        let (phase, ranking) = (TournamentPhase::SigningUp, Ranking::Adjusted);
        Self { opened_at: Some(now), game, length, phase, seconds_left, ranking }
    }
}

impl Tournament {
    pub(crate) fn new(id: u32, setup: Setup) -> Self {
        Self { id, setup, entrants: BTreeMap::new(), rounds: Vec::new() }
    }

    pub(crate) fn info(&self) -> TournamentInfo {
        let Setup { opened_at, game, length, phase, .. } = self.setup;
        let round = self.rounds.len() as u16;
        TournamentInfo { number: self.id, opened_at, game, rounds: length, round, phase }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.setup.phase == TournamentPhase::Finished
    }

    /// A timed tournament's one round is there from its start, though it has no game yet to store.
    pub(crate) fn open_timed_round(&mut self) {
        if self.is_timed() && self.setup.phase == TournamentPhase::Playing {
            self.rounds.resize_with(1, Vec::new);
        }
    }

    /// One in which no game counts is left with no round, as if it had been called off.
    pub(crate) fn finish(&mut self) {
        self.setup.phase = TournamentPhase::Finished;
        if self.games().all(|game| game.counted().next().is_none()) {
            self.rounds.clear();
        }
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.setup.game.is_timed()
    }

    /// Whether someone who signs up now would be paired.
    pub(crate) fn has_games_to_pair(&self) -> bool {
        let has_rounds_left = self.rounds.len() < self.setup.length.get().into();
        !self.is_finished() && (has_rounds_left || self.setup.seconds_left > 0)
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

    pub(crate) fn latest_round_mut(&mut self) -> &mut [Game] {
        self.rounds.last_mut().map_or(&mut [], Vec::as_mut_slice)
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
    pub(crate) fn game_of(&self, player: PlayerId) -> Option<&Game> {
        self.undecided().find(|game| game.undecided().any(|it| it == player))
    }

    /// The entrants who are to be paired again.
    pub(crate) fn remaining(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.values().filter(|entrant| entrant.status == Status::In)
    }
}

impl Game {
    pub(crate) fn between(players: impl IntoIterator<Item = PlayerId>) -> Self {
        Self { sides: players.into_iter().map(Side::of).collect(), table: None }
    }

    pub(crate) fn bye(player: PlayerId) -> Self {
        Self { sides: vec![Side { finish: Some(Finish::Bye), ..Side::of(player) }], table: None }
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

    /// Whether one side has won it only because the others forfeited.
    pub(crate) fn is_a_walkover(&self) -> bool {
        let placed =
            self.sides.iter().filter(|it| matches!(it.finish, Some(Finish::Placed { .. })));
        self.is_decided() && placed.count() == 1
    }

    /// Gives `player` a result, unless they have one.
    pub(crate) fn finish(&mut self, player: PlayerId, finish: Finish) {
        if let Some(side) = self.sides.iter_mut().find(|side| side.player == player) {
            side.finish.get_or_insert(finish);
        }
    }

    /// Has it count for no one.
    pub(crate) fn void(&mut self) {
        self.sides.iter_mut().for_each(|side| side.finish = Some(Finish::Void));
    }

    /// `player` comes last, and so costs the others nothing. One who is left alone has a bye.
    pub(crate) fn take_out(&mut self, player: PlayerId) {
        self.finish(player, Finish::Forfeited(Absence::Kicked));
        if let [alone] = Vec::from_iter(self.undecided())[..] {
            self.finish(alone, Finish::Bye);
        }
    }
}

impl Side {
    pub(crate) fn of(player: PlayerId) -> Self {
        Self { player, finish: None, score: 0, part: Part::NotAsked }
    }
}

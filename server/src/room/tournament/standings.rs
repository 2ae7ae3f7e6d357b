//! The standings that follow from a tournament's results. No I/O or time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlor_protocol::{
    Doing, Place, PlayerId, TableCode, TableId, Tally, Tournament, TournamentPhase, Verdict,
};

use crate::storage::records::swiss::{Entrant, Game, GameResult, Swiss};

/// One entrant's rounds, added up.
#[derive(Debug, Default)]
pub(super) struct Performance {
    games: Tally,
    margin: i32,
    pub(super) byes: u16,
    /// The opponent in each game.
    pub(super) met: Vec<PlayerId>,
    /// Games started, less games not started.
    pub(super) starts: i16,
    pub(super) started_last: bool,
}

impl Performance {
    pub(super) fn points(&self) -> u16 {
        self.games.wins as u16 + self.byes
    }

    fn add(&mut self, rival: PlayerId, started: bool, GameResult { winner, margin }: GameResult) {
        let won = winner.is_some_and(|winner| winner != rival);
        self.games.count(if won { Verdict::Win } else { Verdict::Loss });
        self.margin += if won { i32::from(margin) } else { -i32::from(margin) };
        self.met.push(rival);
        self.starts += if started { 1 } else { -1 };
        self.started_last = started;
    }
}

/// What each entrant has done so far.
pub(super) fn performances(swiss: &Swiss) -> BTreeMap<PlayerId, Performance> {
    let mut all: BTreeMap<_, _> =
        swiss.entrants.iter().map(|entrant| (entrant.player.id, Performance::default())).collect();
    for bye in swiss.rounds.iter().filter_map(|round| round.bye) {
        all.entry(bye).or_default().byes += 1;
    }
    for &Game { players: [first, second], result, .. } in swiss.games() {
        let Some(result) = result else { continue };
        all.entry(first).or_default().add(second, true, result);
        all.entry(second).or_default().add(first, false, result);
    }
    all
}

/// Ranks the entrants by points, then by their opponents' points, and then by margin.
///
/// `code_of` says where a game is being played, if its table is open.
pub(super) fn standings(
    swiss: &Swiss,
    code_of: impl Fn(TableId) -> Option<TableCode>,
) -> Tournament {
    let performances = performances(swiss);
    let place = |entrant: &Entrant| {
        let own = &performances[&entrant.player.id];
        Place {
            rank: 0,
            player: entrant.player.clone(),
            points: own.points(),
            games: own.games,
            opponents: own.met.iter().map(|rival| performances[rival].points()).sum(),
            margin: own.margin,
            doing: doing(swiss, entrant, &code_of),
        }
    };
    let merit = |place: &Place| Reverse((place.points, place.opponents, place.margin));
    let mut places: Vec<Place> = swiss.entrants.iter().map(place).collect();
    places.sort_by_cached_key(|it| (merit(it), it.player.name.as_str().to_lowercase()));
    let mut rank = 1;
    for equals in places.chunk_by_mut(|one, other| merit(one) == merit(other)) {
        equals.iter_mut().for_each(|place| place.rank = rank);
        rank += equals.len() as u16;
    }
    let (target, rounds, phase) = (swiss.target, swiss.length, swiss.phase);
    Tournament { target, rounds, round: swiss.rounds.len() as u16, phase, places }
}

fn doing(
    swiss: &Swiss,
    entrant: &Entrant,
    code_of: impl Fn(TableId) -> Option<TableCode>,
) -> Doing {
    let game = swiss.undecided().find(|game| game.players.contains(&entrant.player.id));
    match game.filter(|_| swiss.phase == TournamentPhase::Playing) {
        Some(game) => game.table.and_then(code_of).map_or(Doing::Called, Doing::Playing),
        None if entrant.withdrawn => Doing::Withdrawn,
        None if entrant.absent => Doing::Absent,
        None => Doing::Resting,
    }
}

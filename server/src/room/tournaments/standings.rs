//! The standings that follow from a tournament's results. No I/O or time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlor_protocol::games::twentyone_match::STARTING_BANK;
use parlor_protocol::{EntrantState, Place, PlayerId, Tally, TournamentGame, Verdict};

use crate::storage::records::swiss::{Finish, Game, Side, Status, Swiss};

/// What first place at a match earns. It divides evenly among any number of places up to four.
const POINTS_FOR_A_MATCH: u16 = 12;

/// One entrant's rounds, added up.
#[derive(Debug, Default)]
pub(super) struct Performance {
    pub(super) points: u16,
    games: Tally,
    margin: i32,
    pub(super) byes: u16,
    /// The opponents in each game.
    pub(super) met: Vec<PlayerId>,
    /// Games started, less games not started.
    pub(super) starts: i16,
    pub(super) started_last: bool,
    pub(super) forfeited_last: bool,
    /// The latest round that they were paired in, counted from 1.
    pub(super) last_round: Option<usize>,
}

impl Performance {
    fn add(&mut self, kind: TournamentGame, game: &Game, side: &Side) {
        let state = state_of(kind, game, side);
        self.forfeited_last = matches!(state, EntrantState::Forfeited(_));
        let (points, verdict) = match state {
            EntrantState::Placed { place: 1, equals: 1, points } => (points, Verdict::Win),
            EntrantState::Placed { place: 1, points, .. } => (points, Verdict::Tie),
            EntrantState::Placed { points, .. } => (points, Verdict::Loss),
            EntrantState::Forfeited(_) => (0, Verdict::Loss),
            EntrantState::Bye => {
                (self.points, self.byes) = (self.points + 1, self.byes + 1);
                return;
            }
            _ => return,
        };
        self.points += points;
        self.games.count(verdict);
        self.margin = self.margin.saturating_add(match (side.finish, kind) {
            (Some(Finish::Placed { margin, .. }), _) => margin,
            // Or else leaving would be a way to keep a bad match out of the tie-break.
            (_, TournamentGame::Match(_)) => -(STARTING_BANK.cents() as i32),
            _ => 0,
        });
        self.met.extend(game.counted().map(|it| it.player).filter(|&it| it != side.player));
        self.started_last = game.sides.first() == Some(side);
        self.starts += if self.started_last { 1 } else { -1 };
    }
}

/// How a game stands for one side. A place is known only once every side has a result.
pub(super) fn state_of(kind: TournamentGame, game: &Game, side: &Side) -> EntrantState {
    match side.finish {
        Some(Finish::Placed { place, .. }) if game.is_decided() => placing(kind, game, place),
        Some(Finish::Placed { .. }) | None => EntrantState::Present,
        Some(Finish::Forfeited(why)) => EntrantState::Forfeited(why),
        Some(Finish::Bye) => EntrantState::Bye,
        Some(Finish::Void) => EntrantState::Void,
    }
}

/// The points fall evenly from first place to last, and equals share the mean of theirs. Those who
/// forfeit fill the last places, and one whom the host took out fills none.
fn placing(kind: TournamentGame, game: &Game, own: u8) -> EntrantState {
    let count = |test: fn(&u8, &u8) -> bool| {
        let is_one = |side: &&Side| matches!(side.finish, Some(Finish::Placed { place, .. }) if test(&place, &own));
        game.sides.iter().filter(is_one).count() as u16
    };
    let (better, equals, field) = (count(u8::lt), count(u8::eq), game.counted().count() as u16);
    let most = if matches!(kind, TournamentGame::Match(_)) { POINTS_FOR_A_MATCH } else { 1 };
    let worse = field - better - equals;
    let points = most * (2 * worse + equals - 1) / (2 * (field - 1)).max(1);
    EntrantState::Placed { place: better as u8 + 1, equals: equals as u8, points }
}

/// What each entrant has done so far.
pub(super) fn performances(swiss: &Swiss) -> BTreeMap<PlayerId, Performance> {
    let mut all: BTreeMap<_, Performance> =
        swiss.entrants.keys().map(|&id| (id, Performance::default())).collect();
    for (round, games) in (1..).zip(&swiss.rounds) {
        for (game, side) in games.iter().flat_map(|it| it.sides.iter().map(move |side| (it, side)))
        {
            let performance = all.entry(side.player).or_default();
            performance.last_round = Some(round);
            if game.is_decided() {
                performance.add(swiss.setup.game, game, side);
            }
        }
    }
    all
}

/// Ranks those who have been in a round: by points, at Pig then by their opponents' points, and
/// then by margin. At TwentyOne a table of four has more opponents, so theirs would be unfair.
pub(super) fn standings(
    swiss: &Swiss,
    performances: &BTreeMap<PlayerId, Performance>,
) -> Vec<Place> {
    let entrants = swiss.entrants.values().filter(|entrant| entrant.status != Status::Removed);
    let placed = entrants.map(|entrant| (entrant, &performances[&entrant.player.id]));
    let mut places: Vec<Place> = (placed.filter(|(_, own)| own.last_round.is_some()))
        .map(|(entrant, own)| Place {
            points: own.points,
            games: own.games,
            opponents: own.met.iter().map(|rival| performances[rival].points).sum(),
            margin: own.margin,
            ..Place::of(entrant.player.clone())
        })
        .collect();
    let is_pig = matches!(swiss.setup.game, TournamentGame::Pig(_));
    let merit = |it: &Place| Reverse((it.points, is_pig.then_some(it.opponents), it.margin));
    places.sort_by_cached_key(|it| (merit(it), it.player.name.as_str().to_lowercase()));
    let mut rank = 1;
    for equals in places.chunk_by_mut(|one, other| merit(one) == merit(other)) {
        equals.iter_mut().for_each(|place| place.rank = rank);
        rank += equals.len() as u16;
    }
    places
}

#[cfg(test)]
mod tests;

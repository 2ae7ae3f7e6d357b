//! The standings that follow from a tournament's results. No I/O or time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlor_protocol::games::twentyone_match::STARTING_BANK;
use parlor_protocol::{Absence, EntrantState, Place, PlayerId, Tally, TournamentGame, Verdict};

use crate::storage::records::tournament::{
    Entrant, Finish, Game, Part, Ranking, Setup, Side, Status, Tournament,
};

/// What first place at a match earns. It divides evenly among any number of places up to four.
const POINTS_FOR_A_MATCH: u16 = 12;

/// One entrant's games, added up.
#[derive(Debug, Default)]
pub(crate) struct Performance {
    pub(super) points: u16,
    games: Tally,
    margin: i32,
    scored: u32,
    streak: u16,
    pub(super) byes: u16,
    forfeits: u16,
    /// The opponents in each game.
    pub(super) met: Vec<PlayerId>,
    /// Games started, less games not started.
    pub(super) starts: i16,
    pub(super) started_last: bool,
    pub(super) last_forfeit: Option<Absence>,
    /// The latest round that they were paired in, counted from 1.
    pub(super) last_round: Option<usize>,
    pairings: u16,
    /// The most that they did in any game that has a result.
    part: Option<Part>,
}

impl Performance {
    fn add(&mut self, setup: &Setup, game: &Game, side: &Side) {
        let (points, verdict) = match state_of(setup.game, game, side) {
            EntrantState::Placed { place: 1, equals: 1, points } => (points, Some(Verdict::Win)),
            EntrantState::Placed { place: 1, points, .. } => (points, Some(Verdict::Tie)),
            EntrantState::Placed { points, .. } => (points, Some(Verdict::Loss)),
            EntrantState::Forfeited(_) => (0, Some(Verdict::Loss)),
            EntrantState::Bye => (points_for_a_win(setup.game), None),
            _ => return,
        };
        self.last_forfeit = match side.finish {
            Some(Finish::Forfeited(why)) => Some(why),
            _ => None,
        };
        self.forfeits += u16::from(self.last_forfeit.is_some());
        self.part = self.part.max(Some(side.part)).max(self.last_forfeit.map(|_| Part::Idle));
        let (margin, scored) = tie_breaks(setup, game, side);
        self.points += points;
        self.margin = self.margin.saturating_add(margin);
        self.scored += scored;
        let Some(verdict) = verdict else { return self.byes += 1 };
        self.games.count(verdict);
        self.streak = if verdict == Verdict::Win { self.streak + 1 } else { 0 };
        self.met.extend(game.counted().map(|it| it.player).filter(|&it| it != side.player));
        self.started_last = game.sides.first() == Some(side);
        self.starts += if self.started_last { 1 } else { -1 };
    }
}

fn points_for_a_win(kind: TournamentGame) -> u16 {
    if matches!(kind, TournamentGame::Match(_)) { POINTS_FOR_A_MATCH } else { 1 }
}

/// The most that a game can be lost by. A forfeit counts as that, so that it never beats losing.
fn heaviest_defeat(setup: &Setup) -> i32 {
    match (setup.game.target(), setup.ranking) {
        (None, _) => STARTING_BANK.cents() as i32,
        // From one short of the target, the winner rolls a 6.
        (Some(target), Ranking::Adjusted) => i32::from(target.get()) + 5,
        (Some(_), Ranking::Plain) => 0,
    }
}

/// What one game adds to a side's margin, and to what they have scored.
fn tie_breaks(setup: &Setup, game: &Game, side: &Side) -> (i32, u32) {
    let most = heaviest_defeat(setup);
    match side.finish {
        Some(Finish::Forfeited(_)) => (-most, 0),
        Some(Finish::Placed { margin, .. }) if setup.game.target().is_none() => (margin, 0),
        // A walkover counts as the best win. Otherwise a forfeit could keep a rival's figures down.
        Some(Finish::Placed { .. }) if game.is_a_walkover() => (most, most.cast_unsigned()),
        Some(Finish::Placed { margin, .. }) => (margin, side.score.into()),
        Some(Finish::Bye) if setup.game.is_timed() => (0, most.cast_unsigned()),
        Some(Finish::Bye | Finish::Void) | None => (0, 0),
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

/// The points fall evenly from first place to last, and equals share the mean of theirs, rounded
/// down. Those who forfeit fill the last places.
fn placing(kind: TournamentGame, game: &Game, own: u8) -> EntrantState {
    let count = |test: fn(&u8, &u8) -> bool| {
        let is_one = |side: &&Side| matches!(side.finish, Some(Finish::Placed { place, .. }) if test(&place, &own));
        game.sides.iter().filter(is_one).count() as u16
    };
    let (better, equals, field) = (count(u8::lt), count(u8::eq), game.counted().count() as u16);
    let worse = field - better - equals;
    let points = points_for_a_win(kind) * (2 * worse + equals - 1) / (2 * (field - 1)).max(1);
    EntrantState::Placed { place: better as u8 + 1, equals: equals as u8, points }
}

/// What each entrant has done so far.
pub(super) fn performances(tournament: &Tournament) -> BTreeMap<PlayerId, Performance> {
    let mut all: BTreeMap<_, Performance> =
        tournament.entrants.keys().map(|&id| (id, Performance::default())).collect();
    for (round, games) in (1..).zip(&tournament.rounds) {
        for (game, side) in games.iter().flat_map(|it| it.sides.iter().map(move |side| (it, side)))
        {
            let performance = all.entry(side.player).or_default();
            performance.last_round = Some(round);
            performance.pairings += 1;
            if game.is_decided() {
                performance.add(&tournament.setup, game, side);
            }
        }
    }
    all
}

/// Ranks those who have been in a round. Once a timed tournament has begun, that is everyone.
pub(super) fn standings(
    tournament: &Tournament,
    performances: &BTreeMap<PlayerId, Performance>,
) -> Vec<Place> {
    let is_everyone = tournament.is_timed() && !tournament.rounds.is_empty();
    let has_a_place = |it: &&Entrant| {
        it.status != Status::Removed
            && (is_everyone || performances[&it.player.id].last_round.is_some())
    };
    let (entrants, average) = (tournament.entrants.values(), average_points(performances));
    let mut places = Vec::from_iter(
        entrants.filter(has_a_place).map(|it| unranked(tournament, it, performances, average)),
    );
    // At TwentyOne a table of four has more opponents than one of three, so opponents' points break no tie.
    let tie_breaks = |it: &Place| match tournament.setup.game {
        TournamentGame::Pig(_) => (it.opponents.into(), it.margin),
        TournamentGame::Match(_) => (0, it.margin),
        TournamentGame::TimedPig { .. } => (it.scored, 0),
    };
    let merit = |it: &Place| (it.is_a_no_show, Reverse((it.points, tie_breaks(it))));
    places.sort_by_cached_key(|it| (merit(it), it.player.name.as_str().to_lowercase()));
    let mut rank = 1;
    for equals in places.chunk_by_mut(|one, other| merit(one) == merit(other)) {
        equals.iter_mut().for_each(|place| place.rank = rank);
        rank += equals.len() as u16;
    }
    places
}

/// Of those who have been paired, to the nearest point, so that a class can check a tie-break.
fn average_points(performances: &BTreeMap<PlayerId, Performance>) -> u16 {
    let paired = performances.values().filter(|it| it.last_round.is_some());
    let (count, total) = paired.fold((0, 0), |(n, sum), it| (n + 1, sum + u32::from(it.points)));
    (total + count / 2).checked_div(count).unwrap_or(0) as u16
}

fn unranked(
    tournament: &Tournament,
    entrant: &Entrant,
    performances: &BTreeMap<PlayerId, Performance>,
    average_points: u16,
) -> Place {
    let own = &performances[&entrant.player.id];
    let Performance { points, games, margin, scored, streak, last_forfeit, .. } = *own;
    let player = Place::of(entrant.player.clone());
    let mut place = Place { points, games, margin, scored, streak, last_forfeit, ..player };
    if tournament.setup.ranking == Ranking::Adjusted {
        let missed_rounds = (tournament.rounds.len() as u16).saturating_sub(own.pairings);
        let missed_rounds = if tournament.is_timed() { 0 } else { missed_rounds };
        let lost = heaviest_defeat(&tournament.setup) * i32::from(missed_rounds);
        place.margin = margin.saturating_sub(lost);
        (place.byes, place.missed) = (own.byes, own.forfeits + missed_rounds);
        place.is_a_no_show = matches!(own.part, None | Some(Part::Idle));
    }
    if !tournament.is_timed() {
        let met: u16 = own.met.iter().map(|rival| performances[rival].points).sum();
        place.opponents = met + place.byes * average_points;
    }
    place
}

#[cfg(test)]
mod tests;

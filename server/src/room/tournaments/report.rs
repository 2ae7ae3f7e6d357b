//! A tournament as everyone is told of it: what is stored, and what it is waiting for just now.

use std::collections::{BTreeMap, BTreeSet};

use parlor_protocol::{
    Absence, Doing, EntrantState, Interval, Pairing, Player, PlayerId, TournamentPhase,
    TournamentReport,
};
use parlor_rules::RoomTime;

use super::standings::{Performance, performances, standings, state_of};
use crate::room::lobby::directory::Lobby;
use crate::storage::records::tournament::{Game, Side, Status, Tournament};

/// What the scheduler last found itself waiting for. None of it is saved.
#[derive(Clone, Debug, Default)]
pub(super) struct Wait {
    /// Each is waited for until the moment that is given.
    pub(super) players: BTreeMap<PlayerId, (Absence, RoomTime)>,
    pub(super) until: Option<Until>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Until {
    NextRound(RoomTime),
    Connections,
    TimeIsUp(RoomTime),
    TimeIsCalled(RoomTime),
}

/// `seconds` says how long it is until a moment.
pub(super) fn report(
    tournament: &Tournament,
    wait: &Wait,
    lobby: &Lobby,
    seconds: impl Fn(RoomTime) -> u32,
) -> TournamentReport {
    let state = |game: &Game, side: &Side| match state_of(tournament.setup.game, game, side) {
        EntrantState::Present if let Some(&(why, until)) = wait.players.get(&side.player) => {
            EntrantState::Awaited { why, seconds: seconds(until) }
        }
        state => state,
    };
    let pairing = |game: &Game| Pairing {
        players: game.sides.iter().map(|side| (side.player, state(game, side))).collect(),
        table: game.table.and_then(|id| Some(lobby.listing(id)?.code)),
    };
    let pairings: Vec<Pairing> = latest_games(tournament).into_iter().map(pairing).collect();
    let is_playing = tournament.setup.phase == TournamentPhase::Playing;
    let interval = wait.until.filter(|_| is_playing && !tournament.rounds.is_empty());
    let interval = interval.and_then(|until| match until {
        Until::TimeIsUp(end) => Some(Interval::TimeLeft { seconds: seconds(end) }),
        Until::TimeIsCalled(end) => Some(Interval::LastGames { seconds: seconds(end) }),
        _ if tournament.undecided().next().is_some() => None,
        Until::NextRound(end) => Some(Interval::Break { seconds: seconds(end) }),
        Until::Connections => Some(Interval::TooFewConnected),
    });

    let performances = performances(tournament);
    let mut places = standings(tournament, &performances);
    let tables = BTreeMap::from_iter(pairings.iter().flat_map(|pairing| {
        let playing = pairing.players.iter().filter(|(_, state)| state.is_undecided());
        playing.map(|&(player, _)| (player, pairing.table))
    }));
    for place in &mut places {
        let id = place.player.id;
        place.doing = match tables.get(&id) {
            Some(table) => table.map_or(Doing::Called, Doing::Playing),
            None => between_games(tournament, id, &performances[&id], lobby),
        };
    }
    let placed = BTreeSet::from_iter(places.iter().map(|place| place.player.id));
    let remaining = tournament.remaining().map(|entrant| entrant.player.clone());
    let mut newcomers: Vec<Player> = remaining.filter(|it| !placed.contains(&it.id)).collect();
    newcomers.sort_by_cached_key(|it| it.name.as_str().to_lowercase());
    let removed = tournament.entrants.values().filter(|entrant| entrant.status == Status::Removed);
    let removed = removed.map(|entrant| entrant.player.id).collect();
    TournamentReport { info: tournament.info(), places, newcomers, removed, pairings, interval }
}

/// Those that are someone's latest in the latest round.
fn latest_games(tournament: &Tournament) -> Vec<&Game> {
    let (games, mut seen) = (tournament.latest_round().iter(), BTreeSet::new());
    let is_a_latest =
        |game: &&Game| game.sides.iter().filter(|it| seen.insert(it.player)).count() > 0;
    match tournament.is_timed() {
        true => games.rev().filter(is_a_latest).collect(),
        // Parlor 0.1.0 could end a tournament with games that never got a result.
        false if tournament.is_finished() && tournament.undecided().next().is_some() => Vec::new(),
        false => games.collect(),
    }
}

fn between_games(tournament: &Tournament, id: PlayerId, own: &Performance, lobby: &Lobby) -> Doing {
    let is_offline = || lobby.client(id).is_none();
    let is_elsewhere = || tournament.has_games_to_pair() && lobby.table_of(id).is_some();
    match (tournament.is_timed(), tournament.is_finished()) {
        (true, true) => Doing::Resting,
        _ if tournament.entrants[&id].status == Status::Withdrawn => Doing::Withdrawn,
        (true, false) if is_offline() => Doing::Absent,
        (true, false) if is_elsewhere() => Doing::Called,
        (false, true) if own.last_round != Some(tournament.rounds.len()) => Doing::Absent,
        (false, false) if own.last_forfeit.is_some() && is_offline() => Doing::Absent,
        _ => Doing::Resting,
    }
}

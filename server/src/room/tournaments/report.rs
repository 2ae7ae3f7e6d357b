//! A tournament as everyone is told of it: what is stored, and what it is waiting for just now.

use std::collections::BTreeMap;

use parlor_protocol::{
    Absence, Doing, EntrantState, Interval, Pairing, Player, PlayerId, TournamentReport,
};
use parlor_rules::{RoomTime, whole_seconds};

use super::standings::{performances, standings, state_of};
use crate::room::lobby::directory::Lobby;
use crate::storage::records::swiss::{Game, Side, Status, Swiss};

/// What the scheduler last found itself waiting for. None of it is saved.
#[derive(Clone, Debug, Default)]
pub(super) enum Wait {
    #[default]
    Nothing,
    /// Each forfeits at the moment that is given.
    Players(BTreeMap<PlayerId, (Absence, RoomTime)>),
    Break {
        until: RoomTime,
    },
    Connections,
}

impl Wait {
    pub(super) fn move_deadlines(&mut self, to: impl Fn(RoomTime) -> RoomTime) {
        match self {
            Self::Players(all) => all.values_mut().for_each(|(_, until)| *until = to(*until)),
            Self::Break { until } => *until = to(*until),
            Self::Nothing | Self::Connections => {}
        }
    }
}

/// Its countdowns are as of `now`.
pub(super) fn report(swiss: &Swiss, wait: &Wait, lobby: &Lobby, now: RoomTime) -> TournamentReport {
    let seconds = |until: RoomTime| whole_seconds(until - now);
    let state = |game: &Game, side: &Side| match (state_of(swiss.setup.game, game, side), wait) {
        (EntrantState::Present, Wait::Players(all)) if let Some(it) = all.get(&side.player) => {
            EntrantState::Awaited { why: it.0, seconds: seconds(it.1) }
        }
        (state, _) => state,
    };
    let pairing = |game: &Game| Pairing {
        players: game.sides.iter().map(|side| (side.player, state(game, side))).collect(),
        table: game.table.and_then(|id| Some(lobby.listing(id)?.code)),
    };
    // Parlor 0.1.0 could end a tournament with games that never got a result.
    let was_cut_short = swiss.is_finished() && swiss.undecided().next().is_some();
    let round = if was_cut_short { &[] } else { swiss.latest_round() };
    let pairings: Vec<Pairing> = round.iter().map(pairing).collect();
    let interval = match *wait {
        _ if swiss.is_finished() || round.is_empty() || swiss.undecided().next().is_some() => None,
        Wait::Break { until } => Some(Interval::Break { seconds: seconds(until) }),
        Wait::Connections => Some(Interval::TooFewConnected),
        Wait::Nothing | Wait::Players(_) => None,
    };

    let performances = performances(swiss);
    let mut places = standings(swiss, &performances);
    for place in &mut places {
        let (id, own) = (place.player.id, &performances[&place.player.id]);
        let is_absent = match swiss.is_finished() {
            true => own.last_round != Some(swiss.rounds.len()),
            false => own.forfeited_last && lobby.client(id).is_none(),
        };
        let game = round.iter().position(|game| game.undecided().any(|it| it == id));
        place.doing = match game {
            Some(game) => pairings[game].table.map_or(Doing::Called, Doing::Playing),
            None if swiss.entrants[&id].status == Status::Withdrawn => Doing::Withdrawn,
            None if is_absent => Doing::Absent,
            None => Doing::Resting,
        };
    }
    let remaining = swiss.remaining().map(|entrant| entrant.player.clone());
    let mut newcomers: Vec<Player> =
        remaining.filter(|it| performances[&it.id].last_round.is_none()).collect();
    newcomers.sort_by_cached_key(|it| it.name.as_str().to_lowercase());
    let removed = swiss.entrants.values().filter(|entrant| entrant.status == Status::Removed);
    let removed = removed.map(|entrant| entrant.player.id).collect();
    TournamentReport { info: swiss.info(), places, newcomers, removed, pairings, interval }
}

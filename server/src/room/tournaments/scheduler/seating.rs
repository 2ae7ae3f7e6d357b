//! Getting those who are paired to their tables.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use parlor_protocol::{Absence, PlayerId, Refusal, SeatCount, TableId, Terms, TournamentGame};
use parlor_rules::RoomTime;

use super::timing::TIME_TO_SHOW_UP;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::table_handle::Command;
use crate::room::tables::{TableContext, Tables};
use crate::room::tournaments::service::Tournaments;
use crate::storage::records::tournament::Tournament;

/// The player's client, if they could be seated now.
pub(super) fn available(lobby: &Lobby, player: PlayerId) -> Result<ClientHandle, Absence> {
    let client = lobby.client(player).ok_or(Absence::Offline)?;
    lobby.table_of(player).map_or(Ok(client), |_| Err(Absence::Elsewhere))
}

/// Those who have their seats and hold up their games, each with the reason and for how long.
pub(super) async fn awaited_at_tables(
    lobby: &Lobby,
    tournament: &Tournament,
) -> BTreeMap<PlayerId, (Absence, RoomTime)> {
    let mut awaited = BTreeMap::new();
    for table in tournament.undecided().filter_map(|game| lobby.public_table(game.table?)) {
        for (player, deadline) in table.absentees().await {
            let why = lobby.client(player).map_or(Absence::Offline, |_| Absence::Away);
            awaited.insert(player, (why, deadline));
        }
    }
    awaited
}

/// Takes `players` from other tables. For one who has something in play, the next poll tries again.
pub(super) async fn fetch(tournaments: &Tournaments, players: &[PlayerId]) {
    let TableContext { lobby, clock, .. } = tournaments.context();
    let leave = |&it: &PlayerId| {
        Some(lobby.table_of(it)?.execute(&lobby.client(it)?, Command::LeaveIfIdle))
    };
    if !clock.is_stopped() {
        join_all(players.iter().filter_map(leave)).await;
    }
}

/// Opens a table for each game whose players are all free.
pub(super) async fn open_tables(tournaments: &Tournaments) -> Result<(), Refusal> {
    let TableContext { lobby, clock, .. } = tournaments.context();
    let (tables, seen, mut ready) = (tournaments.tables(), tournaments.unfinished()?, Vec::new());
    for (number, game) in seen.latest_round().iter().enumerate() {
        let clients = game.undecided().map(|player| available(lobby, player));
        if game.table.is_none()
            && !clock.is_stopped()
            && let Ok(clients) = clients.collect::<Result<Vec<_>, _>>()
            && clients.len() > 1
        {
            ready.push((number, lobby.reserve_id(), clients));
        }
    }
    if ready.is_empty() {
        return Ok(());
    }
    // Each is told whom they play before the table comes.
    tournaments.publish();
    let reserve = |tournament: &mut Tournament| {
        for &(number, id, _) in &ready {
            tournament.latest_round_mut()[number].table = Some(id);
        }
    };
    tournaments.update(reserve).await?;
    let seatings = ready.iter().map(|(_, id, clients)| seat(tables, *id, seen.setup.game, clients));
    join_all(seatings).await.into_iter().collect()
}

/// Opens a table, and seats `players` at it in order.
async fn seat(
    tables: &Tables,
    id: TableId,
    game: TournamentGame,
    players: &[ClientHandle],
) -> Result<(), Refusal> {
    let Some((first, others)) = players.split_first() else { return Ok(()) };
    let terms = Terms {
        reserved: players.iter().map(ClientHandle::id).collect(),
        single_round: true,
        forfeit_seconds: Some(TIME_TO_SHOW_UP.as_secs() as u32),
        ..Terms::default()
    };
    let settings = game.settings(SeatCount::clamped(players.len() as u16));
    let table = tables.open_reserved(id, first, settings, terms).await?;
    for client in others {
        table.execute(client, Command::Join).await?;
    }
    Ok(())
}

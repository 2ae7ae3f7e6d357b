//! Getting those who are paired to their tables.

use std::collections::BTreeMap;

use parlor_protocol::{Absence, PlayerId, Refusal, SeatCount, Terms, TournamentGame};
use parlor_rules::RoomTime;

use super::timing::TIME_TO_SHOW_UP;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::table_handle::Command;
use crate::room::tables::{Reservation, Tables};
use crate::storage::records::swiss::Swiss;

/// The player's client, if they could be seated now.
pub(super) fn available(lobby: &Lobby, player: PlayerId) -> Result<ClientHandle, Absence> {
    let client = lobby.client(player).ok_or(Absence::Offline)?;
    lobby.table_of(player).map_or(Ok(client), |_| Err(Absence::Elsewhere))
}

/// Those whom a game waits for, each with the reason and the moment at which they forfeit.
/// That is `deadline` for those who have yet to be seated.
pub(super) async fn awaited(
    lobby: &Lobby,
    swiss: &Swiss,
    deadline: RoomTime,
) -> BTreeMap<PlayerId, (Absence, RoomTime)> {
    let mut awaited = BTreeMap::new();
    for game in swiss.undecided() {
        let Some(table) = game.table else {
            let why = |it| available(lobby, it).err();
            awaited.extend(game.undecided().filter_map(|it| Some((it, (why(it)?, deadline)))));
            continue;
        };
        let table = lobby.listing(table).and_then(|it| lobby.find(it.code).ok());
        let Some(table) = table else { continue };
        for (player, deadline) in table.absentees().await {
            let why = lobby.client(player).map_or(Absence::Offline, |_| Absence::Away);
            awaited.insert(player, (why, deadline));
        }
    }
    awaited
}

/// Takes a player from another table, if they have nothing in play there.
pub(super) async fn unseat_if_idle(lobby: &Lobby, player: PlayerId) {
    if let Some((client, table)) = lobby.client(player).zip(lobby.table_of(player)) {
        // If they are in mid-hand, the next poll tries again.
        let _ = table.execute(&client, Command::LeaveIfIdle).await;
    }
}

/// Opens a table, and seats `players` at it in order.
pub(super) async fn seat(
    tables: &Tables,
    lobby: &Lobby,
    reservation: Reservation,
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
    tables.open_reserved(reservation, first, settings, terms).await?;
    let table = lobby.find(reservation.code)?;
    for client in others {
        table.execute(client, Command::Join).await?;
    }
    Ok(())
}

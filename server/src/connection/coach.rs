//! Hints and reviews. They are worked out for the connection that asks, so no table waits.

use parlor_protocol::{Refusal, Review, Text};

use super::Guest;
use crate::game::odds;
use crate::room::Room;
use crate::table::TableHandle;

pub(super) async fn hint(guest: &Guest, table: &TableHandle) -> Result<Vec<Text>, Refusal> {
    let table = table.look().await?;
    crate::solver::prepare_odds(table.settings.game).await;
    odds::hint(&table, guest.id())
}

pub(super) async fn review(room: &Room, guest: &Guest) -> Result<Review, Refusal> {
    let player = guest.id();
    let records = room.archive.read(async |store| store.latest_sitting(player).await).await?;
    // A long sitting takes long enough for others to notice, and so may solving its game.
    let reviewed = tokio::task::spawn_blocking(move || odds::review(&records, player)).await;
    reviewed.unwrap_or(Err(Refusal::Fault))
}

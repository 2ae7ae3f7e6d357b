//! Hints and reviews. They are worked out for the connection that asks, so no table waits.

use parlor_protocol::{ExplainedReview, PlayerId, Refusal, Text};
use parlor_rules::odds;

use super::history::History;
use crate::meter::spawn_blocking;
use crate::room::lobby::table_handle::TableHandle;
use crate::room::tables::solver::prepare_odds;

/// The odds at a table as it stands.
pub(crate) async fn hint(table: &TableHandle, player: PlayerId) -> Result<Vec<Text>, Refusal> {
    let table = table.inspect().await?;
    prepare_odds(table.settings.game).await;
    odds::hint(&table, player)
}

/// What was luck and what was choice in the player's latest play.
pub(crate) async fn review(
    history: &History,
    player: PlayerId,
) -> Result<Box<ExplainedReview>, Refusal> {
    let records = history.latest_sitting(player).await?;
    // On another thread, since a long sitting, or solving its game, would hold up every table.
    let reviewed = spawn_blocking(move || odds::review(&records, player)).await;
    reviewed.unwrap_or(Err(Refusal::Fault)).map(Box::new)
}

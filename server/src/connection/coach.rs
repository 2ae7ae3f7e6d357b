//! Hints and reviews. They are worked out for the connection that asks, so no table waits.

use parlor_protocol::{Refusal, Text};

use super::Guest;
use crate::odds;
use crate::table::TableHandle;

pub(super) async fn hint(guest: &Guest, table: &TableHandle) -> Result<Vec<Text>, Refusal> {
    let table = table.look(guest).await?;
    odds::prepare(table.settings.game).await;
    odds::hint(&table, guest.id())
}

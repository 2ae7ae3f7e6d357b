//! Leaving a shared computer to the next person.

use parlor_protocol::{Goodbye, GreedyRequest, Refusal};

use super::lobby::client_handle::ClientHandle;
use super::lobby::table_handle::Command;
use super::services::Services;

/// Gives up the player's seat and their place in any game, voids their token, and ends their connection.
pub(super) async fn sign_out(client: &ClientHandle, room: &Services) -> Result<(), Refusal> {
    let Services { lobby, store, tournaments, greedy, restrictions, .. } = room;
    let may_free_the_name = restrictions.takes_new_names();
    if let Some(table) = lobby.table_of(client.id()) {
        match table.execute(client, Command::Leave).await {
            Ok(()) | Err(Refusal::NoSuchTable { .. }) => {}
            Err(refusal) => return Err(refusal),
        }
    }
    greedy.play(client.player(), GreedyRequest::Leave).await?;
    // There may be no tournament. If this is not saved, they are a no-show in it.
    let _ = tournaments.sign_up(client, false).await;
    store.sign_out(client.id(), client.token_hash(), may_free_the_name).await?;
    lobby.disconnect(client.id(), None, &Goodbye::SignedOut);
    Ok(())
}

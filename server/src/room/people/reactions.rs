//! Who may react, and how often. A reaction cannot be rude, so the switch on chat does not stop it.

use parking_lot::Mutex;
use parlor_protocol::{Notice, PlayerId, Reaction, Refusal};
use tokio::time::Instant;

use crate::limits::REACTIONS;
use crate::room::greedy::Greedy;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::table_handle::{Command, TableHandle};
use crate::room::time::rate_limit::KeyedRateLimiter;

/// Only the rate is kept, and by player, so that reconnecting does not reset it.
pub(crate) struct Reactions(Mutex<KeyedRateLimiter<PlayerId>>);

impl Reactions {
    pub(crate) fn new() -> Self {
        Self(Mutex::new(KeyedRateLimiter::new(REACTIONS)))
    }

    pub(crate) async fn send(
        &self,
        sender: &ClientHandle,
        table: Option<&TableHandle>,
        greedy: &Greedy,
        reaction: Reaction,
    ) -> Result<(), Refusal> {
        if table.is_none() && greedy.scene().is_none() {
            return Err(Refusal::NoTableToReactTo);
        }
        if sender.is_muted() {
            return Err(Refusal::Muted);
        }
        if !self.0.lock().try_spend(sender.id(), Instant::now()) {
            return Err(Refusal::ReactsTooFast);
        }
        let from = sender.player();
        match table {
            Some(table) => {
                table.execute(sender, Command::Say(Notice::Reaction { from, reaction })).await?
            }
            None => greedy.react(from, reaction),
        }
        Ok(())
    }
}

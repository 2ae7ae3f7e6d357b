//! The limit on what one player's games may store, so that no one can fill the disk.

use std::sync::Arc;

use parlor_protocol::{Answer, Refusal, Request, Table};

use crate::limits::DRAWS_IN_A_LAST_ROUND;
use crate::room::health::warnings::{Subject, Warnings};
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::storage::Store;

/// The count is saved this often and as a connection ends, so that a move writes no more for it.
const SAVED_EVERY: u64 = 64 * 1024;

pub(crate) struct Quota {
    /// 0 lifts the limit.
    mebibytes: u32,
    store: Store,
    warnings: Arc<Warnings>,
}

impl Quota {
    pub(crate) fn new(mebibytes: u32, store: Store, warnings: Arc<Warnings>) -> Self {
        Self { mebibytes, store, warnings }
    }

    /// A player who is over the quota gets no new seat, and can go back to the one that they have.
    pub(crate) fn check_request(
        &self,
        client: &ClientHandle,
        request: &Request,
        lobby: &Lobby,
    ) -> Result<(), Refusal> {
        match *request {
            Request::Join(_) if lobby.table_of(client.id()).is_some() => Ok(()),
            Request::Join(_)
            | Request::Open(_)
            | Request::Invite { .. }
            | Request::Regroup { .. } => self.check(client),
            _ => Ok(()),
        }
    }

    /// The quota costs no one the round that they are in, unless they are spinning it out.
    pub(crate) fn check_move(
        &self,
        client: &ClientHandle,
        answer: Answer,
        table: &Table,
    ) -> Result<(), Refusal> {
        let is_endless = table.round.is_some_and(|round| round.drawn > DRAWS_IN_A_LAST_ROUND);
        if answer == Answer::Yes || is_endless { self.check(client) } else { Ok(()) }
    }

    pub(crate) fn charge(&self, client: &ClientHandle, bytes: u64) {
        let usage = client.add_usage(bytes);
        if usage.unsaved >= SAVED_EVERY {
            self.save(client);
        }
        if self.halves_of_it(usage.total) != self.halves_of_it(usage.total - bytes) {
            self.warn_if_near(client);
        }
    }

    pub(crate) fn save(&self, client: &ClientHandle) {
        if let bytes @ 1.. = client.take_unsaved_usage() {
            self.store.add_stored(client.id(), bytes);
        }
    }

    pub(crate) fn warn_if_near(&self, client: &ClientHandle) {
        let (share, then) = match self.halves_of_it(client.usage().total) {
            0 => return,
            1 => ("over half", "At the limit they can"),
            2.. => ("all", "They can"),
        };
        let (player, limit) = (client.player(), self.mebibytes);
        let words = format!(
            "The games of {player} take {share} of the {limit} MiB that one player may store. \
             {then} begin no more. To raise it, restart with --player-quota."
        );
        self.warnings.raise(Subject::Quota(player.id), &words);
    }

    fn check(&self, client: &ClientHandle) -> Result<(), Refusal> {
        match self.halves_of_it(client.usage().total) {
            2.. => Err(Refusal::OverQuota { mebibytes: self.mebibytes }),
            _ => Ok(()),
        }
    }

    fn halves_of_it(&self, bytes: u64) -> u64 {
        bytes.checked_div(u64::from(self.mebibytes) << 19).unwrap_or(0)
    }
}

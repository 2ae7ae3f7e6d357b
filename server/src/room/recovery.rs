//! Reading a room back from storage as the server starts.

use std::sync::Arc;

use parlor_protocol::{Avatars, TableId};
use tracing::error;

use super::tables::TableLog;
use crate::storage::records::greedy::SavedGreedy;
use crate::storage::records::restrictions::Restrictions;
use crate::storage::records::tournament::Tournament;
use crate::storage::{Erasure, Storage, StorageError, Store};

/// A room as it was last saved. None of it is running yet, so a start can still be given up.
pub(crate) struct SavedRoom {
    pub(super) store: Store,
    pub(super) tables: Vec<TableLog>,
    /// How many others were open, and cannot be read.
    pub(super) unreadable: usize,
    /// The highest id that a table has been given.
    pub(super) last_table: TableId,
    pub(super) tournament: Option<Tournament>,
    pub(super) greedy: Option<SavedGreedy>,
    pub(super) restrictions: Restrictions,
    pub(super) erasure: Erasure,
    pub(super) avatars: Avatars,
    pub(super) private_key: Vec<u8>,
}

impl SavedRoom {
    /// Reads what `storage` holds. If it is new, it takes `fresh_key` as the server's private key.
    pub(crate) async fn load(
        storage: Arc<dyn Storage>,
        fresh_key: Vec<u8>,
    ) -> Result<Self, StorageError> {
        let store = Store::new(storage);
        // This comes first, since on a first start it makes the row that holds the restrictions.
        let private_key = store.private_key(fresh_key).await?;
        // The last run may have ended in the middle of forgetting someone.
        if let Err(cause) = store.compact().await {
            error!(%cause, "a forgotten name may still be in the files");
        }
        let (mut tables, mut unreadable) = (Vec::new(), 0);
        for (id, recovered) in store.open_tables(TableLog::recover).await? {
            match recovered {
                Ok(log) => tables.push(log),
                Err(cause) => {
                    error!(table = id.0, %cause, "a table cannot be read, and is left out");
                    unreadable += 1;
                }
            }
        }
        let tournament = store.tournament_up_to(u32::MAX).await?;
        // A tournament saves a table's id before the table saves anything.
        let reserved = tournament.iter().flat_map(Tournament::tables);
        let last_table = reserved.fold(store.last_table().await?, TableId::max);
        let greedy = match store.greedy_game(None).await {
            Err(cause) if cause.is_a_garbled_value() => {
                error!(%cause, "the latest game of Greedy Pig cannot be read, and is left out");
                None
            }
            latest => latest?,
        };
        let (restrictions, erasure) =
            (store.restrictions().await?, store.unfinished_erasure().await?);
        Ok(Self {
            avatars: store.avatars().await?,
            greedy,
            store,
            tables,
            unreadable,
            last_table,
            tournament,
            restrictions,
            erasure,
            private_key,
        })
    }

    /// The key is stored with the players, so that a backup of one is a backup of both.
    pub(crate) fn private_key(&self) -> &[u8] {
        &self.private_key
    }
}

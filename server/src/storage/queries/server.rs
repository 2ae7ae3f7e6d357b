//! The server's own row: its private key, and a column for testing whether writes work.

use rusqlite::{Connection, OptionalExtension};

use crate::storage::error::StorageError;
use crate::storage::store::Store;

impl Store {
    /// The server's private key, which is `fresh` if this is its first start.
    pub(crate) async fn private_key(&self, fresh: Vec<u8>) -> Result<Vec<u8>, StorageError> {
        self.call(move |sql| {
            sql.execute("INSERT OR IGNORE INTO server (id, private_key) VALUES (1, ?1)", [&fresh])?;
            Ok(sql.query_one("SELECT private_key FROM server", [], |row| row.get(0))?)
        })
        .await
    }

    /// Finds out whether a write would work, by making one that is as large as a big save.
    pub(crate) async fn try_writing(&self) -> Result<(), StorageError> {
        self.call(|sql| {
            sql.execute("UPDATE server SET probe = randomblob(32768)", [])?;
            Ok(())
        })
        .await
    }
}

/// Every format has the key in the same place.
pub(in crate::storage) fn stored_key(sql: &Connection) -> rusqlite::Result<Option<Vec<u8>>> {
    sql.query_one("SELECT private_key FROM server", [], |row| row.get(0)).optional()
}

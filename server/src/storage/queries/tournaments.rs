//! Each tournament is one row, written whole at every change.

use rusqlite::{OptionalExtension, params};

use crate::storage::error::StorageError;
use crate::storage::records::swiss::Swiss;
use crate::storage::store::Store;

impl Store {
    pub(crate) async fn latest_tournament(&self) -> Result<Option<Swiss>, StorageError> {
        self.call(|sql| {
            let query = "SELECT state FROM tournaments ORDER BY id DESC LIMIT 1";
            let json: Option<String> = sql.query_one(query, [], |row| row.get(0)).optional()?;
            Ok(json.as_deref().map(serde_json::from_str).transpose()?)
        })
        .await
    }

    pub(crate) async fn save_tournament(&self, swiss: Swiss) -> Result<(), StorageError> {
        self.call(move |sql| {
            sql.prepare_cached("INSERT OR REPLACE INTO tournaments VALUES (?1, ?2)")?
                .execute(params![swiss.id, serde_json::to_string(&swiss)?])?;
            Ok(())
        })
        .await
    }
}

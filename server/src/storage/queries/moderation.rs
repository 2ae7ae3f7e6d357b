//! What the host has decided, about the room and about players.

use parlor_protocol::{Name, Player, PlayerId};
use rusqlite::params;

use super::players::{named, player};
use crate::storage::error::StorageError;
use crate::storage::records::account::Sanction;
use crate::storage::records::name_keys::NameKeys;
use crate::storage::records::restrictions::Restrictions;
use crate::storage::store::Store;

impl Store {
    pub(crate) async fn restrictions(&self) -> Result<Restrictions, StorageError> {
        self.call(|sql| {
            let json: Option<String> =
                sql.query_one("SELECT restrictions FROM server", [], |row| row.get(0))?;
            Ok(json.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
        })
        .await
    }

    pub(crate) async fn set_restrictions(
        &self,
        restrictions: Restrictions,
    ) -> Result<(), StorageError> {
        self.call(move |sql| {
            sql.execute(
                "UPDATE server SET restrictions = ?1",
                [serde_json::to_string(&restrictions)?],
            )?;
            Ok(())
        })
        .await
    }

    pub(crate) async fn set_sanction(
        &self,
        player: PlayerId,
        sanction: Sanction,
        set: bool,
    ) -> Result<(), StorageError> {
        let update = format!("UPDATE players SET {} = ?2 WHERE id = ?1", column(sanction));
        self.call(move |sql| Ok(sql.execute(&update, params![player.0, set]).map(drop)?)).await
    }

    pub(crate) async fn sanctioned(&self, sanction: Sanction) -> Result<Vec<Player>, StorageError> {
        let query = format!("SELECT * FROM players WHERE {} ORDER BY spelling", column(sanction));
        self.call(move |sql| {
            Ok(sql.prepare(&query)?.query_map([], player)?.collect::<Result<_, _>>()?)
        })
        .await
    }

    /// Says whether the name was free.
    pub(crate) async fn rename(&self, player: PlayerId, name: Name) -> Result<bool, StorageError> {
        let update =
            "UPDATE OR IGNORE players SET name = ?2, spelling = ?3, look = ?4 WHERE id = ?1";
        let keys = NameKeys::of(&name);
        self.call(move |sql| {
            let is_free = named(sql, &keys)?.is_none_or(|holder| holder.player.id == player);
            let values = params![player.0, name.as_str(), keys.spelling, keys.look];
            Ok(is_free && sql.execute(update, values)? == 1)
        })
        .await
    }

    /// Lets a name be claimed again. Its tokens stay until then, so that they can be turned away.
    pub(crate) async fn release(&self, player: PlayerId) -> Result<(), StorageError> {
        self.call(move |sql| {
            sql.execute(
                "UPDATE players SET pin_hash = NULL, released = 1 WHERE id = ?1",
                [player.0],
            )?;
            Ok(())
        })
        .await
    }

    /// Releases every other name, and says how many.
    pub(crate) async fn release_all_but(&self, kept: Vec<PlayerId>) -> Result<usize, StorageError> {
        self.call(move |sql| {
            let update = "UPDATE players SET pin_hash = NULL, released = 1
                WHERE NOT released AND NOT banned AND id NOT IN (SELECT value FROM json_each(?1))";
            Ok(sql.execute(update, [serde_json::to_string(&kept)?])?)
        })
        .await
    }
}

fn column(sanction: Sanction) -> &'static str {
    match sanction {
        Sanction::Banned => "banned",
        Sanction::Muted => "muted",
    }
}

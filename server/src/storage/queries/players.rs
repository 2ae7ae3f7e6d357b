//! Players, their PINs and codes, and what they are to be told on returning.

use std::sync::Arc;

use parlor_protocol::{Avatar, Avatars, Name, PlayerId, TableCode};
use rusqlite::{Connection, Row, params};

use super::player_rows::{HAS_A_NAME, account, player, with_id};
use super::{class_list, names, tokens};
use crate::limits::AVATARS_KEPT;
use crate::storage::backend::Storage;
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::account::{Account, Arrival, CodeSalt, Credential, Hash};
use crate::storage::records::name_keys::NameKeys;
use crate::storage::store::Store;

impl Store {
    pub(crate) async fn account(&self, player: PlayerId) -> Result<Account, StorageError> {
        self.call(move |sql| with_id(sql, player)).await
    }

    /// Up to `count` accounts: those of `first`, and then the newest.
    pub(crate) async fn accounts(
        &self,
        first: Vec<PlayerId>,
        count: usize,
    ) -> Result<Vec<Account>, StorageError> {
        let query = format!(
            "SELECT * FROM players WHERE {HAS_A_NAME}
             ORDER BY id IN (SELECT value FROM json_each(?1)) DESC, id DESC LIMIT ?2"
        );
        self.call(move |sql| {
            let values = params![serde_json::to_string(&first)?, count as u32];
            Ok(sql.prepare_cached(&query)?.query_map(values, account)?.collect::<Result<_, _>>()?)
        })
        .await
    }

    /// Makes a new player, unless the name has been taken meanwhile.
    pub(crate) async fn add_player(
        &self,
        name: Name,
        credential: Credential,
    ) -> Result<Option<Account>, StorageError> {
        let insert = "INSERT INTO players (name, spelling, look) VALUES (?1, ?2, ?3) RETURNING *";
        let keys = NameKeys::of(&name);
        self.call(move |sql| {
            if names::meant_by(sql, &name)?.is_some() {
                return Ok(None);
            }
            let values = [name.as_str(), &keys.spelling, &keys.look];
            let account = sql.prepare_cached(insert)?.query_one(values, account)?;
            names::add(sql, &account.player)?;
            tokens::add(sql, account.player.id, credential)?;
            class_list::link_by_name(sql, std::slice::from_ref(&account.player))?;
            Ok(Some(account))
        })
        .await
    }

    /// Adds to the count of what a player has stored. No one waits for it.
    pub(crate) fn add_stored(&self, player: PlayerId, bytes: u64) {
        drop(self.submit(move |sql: &Connection| {
            sql.prepare_cached("UPDATE players SET stored = stored + ?2 WHERE id = ?1")?
                .execute(params![player.0, bytes.cast_signed()])?;
            Ok(())
        }));
    }

    pub(crate) async fn set_pin(&self, player: PlayerId, hash: String) -> Result<(), StorageError> {
        self.call(move |sql| {
            sql.execute("UPDATE players SET pin_hash = ?2 WHERE id = ?1", params![player.0, hash])?;
            Ok(())
        })
        .await
    }

    pub(crate) async fn set_avatar(
        &self,
        player: PlayerId,
        avatar: Avatar,
    ) -> Result<(), StorageError> {
        self.call(move |sql| {
            let values = params![player.0, serde_json::to_string(&avatar)?];
            sql.prepare_cached("UPDATE players SET avatar = ?2 WHERE id = ?1")?.execute(values)?;
            Ok(())
        })
        .await
    }

    /// Those of the newest players who have chosen one.
    pub(crate) async fn avatars(&self) -> Result<Avatars, StorageError> {
        let query = format!(
            "SELECT id, avatar FROM players WHERE avatar IS NOT NULL AND {HAS_A_NAME}
             ORDER BY id DESC LIMIT {AVATARS_KEPT}"
        );
        let read = |row: &Row| -> Result<_, Cause> {
            Ok((PlayerId(row.get(0)?), serde_json::from_str(&row.get::<_, String>(1)?)?))
        };
        self.call(move |sql| {
            Ok(Avatars(sql.prepare(&query)?.query_and_then([], read)?.collect::<Result<_, _>>()?))
        })
        .await
    }

    /// The salt of the player's code, which is `fresh` if they had none.
    pub(crate) async fn code_salt(
        &self,
        player: PlayerId,
        fresh: CodeSalt,
    ) -> Result<CodeSalt, StorageError> {
        let update = "UPDATE players SET code_salt = ?2 WHERE id = ?1 AND code_salt IS NULL";
        self.call(move |sql| {
            sql.execute(update, params![player.0, fresh])?;
            Ok(with_id(sql, player)?.code_salt.unwrap_or(fresh))
        })
        .await
    }

    /// A host is no student, whatever their name. No one waits for this, so a full disk keeps no host out.
    pub(crate) fn mark_as_a_host(&self, player: PlayerId) {
        drop(self.submit(move |sql: &Connection| {
            sql.execute("UPDATE players SET has_hosted = 1 WHERE id = ?1", [player.0])?;
            class_list::unlink(sql, player)
        }));
    }

    pub(crate) async fn arrival(
        &self,
        player: PlayerId,
        token: Hash,
    ) -> Result<Arrival, StorageError> {
        let query = "SELECT parting,
            EXISTS (SELECT 1 FROM tokens WHERE hash = ?2 AND player_id = ?1 AND NOT is_void),
            (SELECT json_group_array(json(news)) FROM untold WHERE player_id = ?1)
            FROM players WHERE id = ?1";
        self.call(move |sql| {
            let (parting, has_the_name, untold): (Option<String>, bool, String) = sql
                .prepare_cached(query)?
                .query_one(params![player.0, token], |row| row.try_into())?;
            let parting = parting.as_deref().map(serde_json::from_str).transpose()?;
            Ok(Arrival { has_the_name, parting, untold: serde_json::from_str(&untold)? })
        })
        .await
    }

    pub(crate) async fn forget_parting(
        &self,
        player: PlayerId,
        table: TableCode,
    ) -> Result<(), StorageError> {
        let update = "UPDATE players SET parting = NULL WHERE id = ?1 AND parting ->> 'table' = ?2";
        self.call(move |sql| {
            sql.prepare_cached(update)?.execute(params![player.0, table.as_str()])?;
            Ok(())
        })
        .await
    }
}

/// Every player's name. Solo play needs them, since there a name's spelling is its token.
pub async fn player_names(storage: Arc<dyn Storage>) -> Result<Vec<Name>, StorageError> {
    let names = |sql: &Connection| {
        let mut query = sql.prepare("SELECT * FROM players ORDER BY id")?;
        Ok(query.query_map([], |row| Ok(player(row)?.name))?.collect::<Result<_, _>>()?)
    };
    Store::new(storage).call(names).await
}

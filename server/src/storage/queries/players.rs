//! Players, their PINs and codes, and what they are to be told on returning.

use std::sync::Arc;

use parlor_protocol::{Name, Player, PlayerId, TableCode};
use rusqlite::types::Type;
use rusqlite::{Connection, Row, params};

use super::{class_list, names, tokens};
use crate::storage::backend::Storage;
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::account::{Account, Arrival, CodeSalt, Credential, Hash};
use crate::storage::records::name_keys::NameKeys;
use crate::storage::store::Store;

/// A player whose name has been freed keeps their row, so that their id is never someone else's.
/// Its keys then start with a space, as no name's do.
pub(super) const HAS_A_NAME: &str = "spelling NOT LIKE ' %'";
/// The opposite, in a form that the index serves.
pub(super) const HAS_NO_NAME: &str = "spelling < '!'";
/// The assignments that bring that about.
pub(super) const NO_NAME: &str = "spelling = ' ' || id, look = ' ' || id, released = 1";
pub(super) const NO_PIN_OR_CODE: &str = "pin_hash = NULL, code_salt = NULL";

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
            EXISTS (SELECT 1 FROM tokens WHERE hash = ?2 AND player_id = ?1 AND NOT is_void)
            FROM players WHERE id = ?1";
        self.call(move |sql| {
            let (parting, has_the_name): (Option<String>, bool) = sql
                .prepare_cached(query)?
                .query_one(params![player.0, token], |row| row.try_into())?;
            let parting = parting.as_deref().map(serde_json::from_str).transpose()?;
            Ok(Arrival { has_the_name, parting })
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

pub(super) fn with_id(sql: &Connection, player: PlayerId) -> Result<Account, Cause> {
    Ok(sql.prepare_cached("SELECT * FROM players WHERE id = ?1")?.query_one([player.0], account)?)
}

pub(super) fn account(row: &Row) -> rusqlite::Result<Account> {
    Ok(Account {
        player: player(row)?,
        pin_hash: row.get("pin_hash")?,
        code_salt: row.get("code_salt")?,
        has_hosted: row.get("has_hosted")?,
        is_renamed: row.get("is_renamed")?,
        banned: row.get("banned")?,
        muted: row.get("muted")?,
        released: row.get("released")?,
        stored: row.get::<_, i64>("stored")?.cast_unsigned(),
    })
}

pub(super) fn player(row: &Row) -> rusqlite::Result<Player> {
    let name = row.get::<_, String>("name")?.parse::<Name>();
    let name = name
        .map_err(|cause| rusqlite::Error::FromSqlConversionFailure(1, Type::Text, cause.into()))?;
    Ok(Player { id: PlayerId(row.get("id")?), name })
}

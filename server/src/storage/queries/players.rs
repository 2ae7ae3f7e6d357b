//! Players, their names, and the hashes that prove who they are.

use std::sync::Arc;

use parlor_protocol::{Name, Parting, Player, PlayerId, SMART_PUNCTUATION, TableCode};
use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::storage::backend::Storage;
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::account::{Account, CODE_PREFIX, Credential, Hash};
use crate::storage::records::name_keys::NameKeys;
use crate::storage::store::Store;

/// A laptop, a phone and some lab computers. Past this, the oldest stops working.
const TOKENS_FOR_A_PLAYER: u32 = 8;

/// A player whose name has been freed keeps their row, so that their id is never someone else's.
/// Its keys then start with a space, as no name's do.
pub(super) const HAS_A_NAME: &str = "spelling NOT LIKE ' %'";
/// The opposite, in a form that the index serves.
pub(super) const HAS_NO_NAME: &str = "spelling < '!'";
const FREE_THE_NAME: &str = "UPDATE players SET spelling = ' ' || id, look = ' ' || id, released = 1
    WHERE id = ?1 AND NOT muted AND NOT banned AND NOT EXISTS (SELECT 1 FROM results WHERE player_id = ?1)";

impl Store {
    /// Whose token this is, and its proof of the password that it last came with.
    pub(crate) async fn account_with_token(
        &self,
        hash: Hash,
    ) -> Result<Option<(Account, Option<Hash>)>, StorageError> {
        let query = "SELECT players.*, door FROM tokens JOIN players ON players.id = player_id WHERE hash = ?1";
        self.call(move |sql| {
            let found = sql
                .prepare_cached(query)?
                .query_one([hash], |row| Ok((account(row)?, row.get("door")?)));
            Ok(found.optional()?)
        })
        .await
    }

    /// Whoever has this name, or one that could be taken for it.
    pub(crate) async fn account_named(&self, name: &Name) -> Result<Option<Account>, StorageError> {
        let keys = NameKeys::of(name);
        self.call(move |sql| named(sql, &keys)).await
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

    pub(crate) async fn first_free_name(
        &self,
        candidates: Vec<Name>,
    ) -> Result<Option<Name>, StorageError> {
        self.call(move |sql| {
            for name in &candidates {
                if named(sql, &NameKeys::of(name))?.is_none() {
                    return Ok(Some(name.clone()));
                }
            }
            Ok(None)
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
            if named(sql, &keys)?.is_some() {
                return Ok(None);
            }
            let values = [name.as_str(), &keys.spelling, &keys.look];
            let account = sql.prepare_cached(insert)?.query_one(values, account)?;
            add_credential(sql, account.player.id, credential)?;
            Ok(Some(account))
        })
        .await
    }

    /// Gives a released name to the holder of `credential`, and says whether it was still there to be had.
    pub(crate) async fn reclaim(
        &self,
        player: PlayerId,
        credential: Credential,
    ) -> Result<bool, StorageError> {
        self.call(move |sql| {
            let update = "UPDATE players SET released = 0 WHERE id = ?1 AND released";
            let reclaimed = sql.execute(update, [player.0])? == 1;
            if reclaimed {
                sql.execute("DELETE FROM tokens WHERE player_id = ?1", [player.0])?;
                add_credential(sql, player, credential)?;
            }
            Ok(reclaimed)
        })
        .await
    }

    pub(crate) async fn add_credential(
        &self,
        player: PlayerId,
        credential: Credential,
    ) -> Result<(), StorageError> {
        self.call(move |sql| add_credential(sql, player, credential)).await
    }

    /// Voids a token and any code. Says whether that leaves the player with no way back in.
    pub(crate) async fn sign_out(
        &self,
        player: PlayerId,
        token: Hash,
    ) -> Result<bool, StorageError> {
        // They have just seen how their table ended.
        let update = "UPDATE players SET parting = NULL,
            pin_hash = iif(pin_hash LIKE ?2 || '%', NULL, pin_hash) WHERE id = ?1";
        self.call(move |sql| {
            sql.execute(update, params![player.0, CODE_PREFIX])?;
            retire_token(sql, player, token)
        })
        .await
    }

    /// Voids a token that no one holds any longer.
    pub(crate) async fn retire_token(
        &self,
        player: PlayerId,
        token: Hash,
    ) -> Result<(), StorageError> {
        self.call(move |sql| retire_token(sql, player, token).map(drop)).await
    }

    pub(crate) async fn forget_token(&self, token: Hash) -> Result<(), StorageError> {
        self.call(move |sql| forget_token(sql, token)).await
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

    /// Says whether it was set, which it is not for a player who has a PIN or a code.
    pub(crate) async fn set_code(
        &self,
        player: PlayerId,
        hash: String,
    ) -> Result<bool, StorageError> {
        let update = "UPDATE players SET pin_hash = ?2 WHERE id = ?1 AND pin_hash IS NULL";
        self.call(move |sql| Ok(sql.execute(update, params![player.0, hash])? == 1)).await
    }

    pub(crate) async fn parting(&self, player: PlayerId) -> Result<Option<Parting>, StorageError> {
        self.call(move |sql| {
            let mut query = sql.prepare_cached("SELECT parting FROM players WHERE id = ?1")?;
            let json: Option<String> = query.query_one([player.0], |row| row.get(0))?;
            Ok(json.as_deref().map(serde_json::from_str).transpose()?)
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

/// The player with this spelling, or else with this look, or else with other punctuation.
pub(super) fn named(sql: &Connection, keys: &NameKeys) -> Result<Option<Account>, Cause> {
    let query = "SELECT * FROM players WHERE spelling = ?1 OR look = ?2 ORDER BY spelling != ?1";
    match sql.prepare_cached(query)?.query_row([&keys.spelling, &keys.look], account).optional()? {
        None => punctuated_otherwise(sql, &keys.folded()),
        found => Ok(found),
    }
}

/// Such a name is spelled the same up to its first mark, so the index leaves few to compare.
fn punctuated_otherwise(sql: &Connection, folded: &str) -> Result<Option<Account>, Cause> {
    let marks = SMART_PUNCTUATION.iter().filter_map(|(plain, _)| folded.find(plain));
    let Some(start) = marks.min().map(|first| &folded[..first]) else { return Ok(None) };
    let mut query = sql.prepare_cached(&format!(
        "SELECT * FROM players WHERE spelling BETWEEN ?1 AND ?2 AND {HAS_A_NAME}"
    ))?;
    let candidates = query.query_map([start, &format!("{start}{}", char::MAX)], account)?;
    let candidates: Vec<Account> = candidates.collect::<Result<_, _>>()?;
    Ok(candidates.into_iter().find(|it| NameKeys::of(&it.player.name).folded() == folded))
}

fn add_credential(sql: &Connection, player: PlayerId, credential: Credential) -> Result<(), Cause> {
    sql.prepare_cached(
        "INSERT OR REPLACE INTO tokens (hash, player_id, door) VALUES (?1, ?2, ?3)",
    )?
    .execute(params![credential.token_hash, player.0, credential.password_proof])?;
    let oldest = "DELETE FROM tokens WHERE id IN
        (SELECT id FROM tokens WHERE player_id = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)";
    sql.prepare_cached(oldest)?.execute([player.0, TOKENS_FOR_A_PLAYER])?;
    Ok(())
}

/// Says whether the player is left with no way back in.
///
/// If so their name is freed, unless it has games to its credit or a sanction on it.
fn retire_token(sql: &Connection, player: PlayerId, token: Hash) -> Result<bool, Cause> {
    let query = "SELECT pin_hash IS NULL AND NOT EXISTS (SELECT 1 FROM tokens WHERE player_id = ?1)
        FROM players WHERE id = ?1";
    forget_token(sql, token)?;
    let is_locked_out = sql.query_one(query, [player.0], |row| row.get(0))?;
    if is_locked_out {
        sql.execute(FREE_THE_NAME, [player.0])?;
    }
    Ok(is_locked_out)
}

fn forget_token(sql: &Connection, token: Hash) -> Result<(), Cause> {
    Ok(sql.execute("DELETE FROM tokens WHERE hash = ?1", [token]).map(drop)?)
}

fn account(row: &Row) -> rusqlite::Result<Account> {
    Ok(Account {
        player: player(row)?,
        pin_hash: row.get("pin_hash")?,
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

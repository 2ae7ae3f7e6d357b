//! The hashes of the tokens that prove who a player is. One token at a time opens a name.

use parlor_protocol::PlayerId;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::class_list;
use super::player_rows::{NO_NAME, account};
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::account::{Credential, DIGITS_PREFIX, Hash, KnownToken};
use crate::storage::store::Store;

/// A device whose token is older than this many finds the name taken, and is not told why.
const TOKENS_FOR_A_PLAYER: u32 = 8;

/// Someone who has no way back in, and has left nothing under their name.
const HAS_LEFT_NOTHING: &str = "pin_hash IS NULL AND code_salt IS NULL AND NOT muted AND NOT banned
    AND NOT EXISTS (SELECT 1 FROM tokens WHERE player_id = ?1 AND NOT is_void)
    AND NOT EXISTS (SELECT 1 FROM results WHERE player_id = ?1)
    AND NOT EXISTS (SELECT 1 FROM entrants WHERE player_id = ?1)
    AND NOT EXISTS (SELECT 1 FROM greedy_players WHERE player_id = ?1)
    AND NOT EXISTS (SELECT 1 FROM ladder WHERE player_id = ?1)
    AND NOT EXISTS (SELECT 1 FROM names WHERE player_id = ?1 AND is_former)";

impl Store {
    pub(crate) async fn known_token(&self, hash: Hash) -> Result<Option<KnownToken>, StorageError> {
        let query = "SELECT players.*, door, is_void, EXISTS (
                SELECT 1 FROM tokens WHERE player_id = players.id AND hash != ?1 AND NOT is_void
            ) AS has_rivals
            FROM tokens JOIN players ON players.id = player_id WHERE hash = ?1";
        let known = |row: &Row| {
            Ok(KnownToken {
                account: account(row)?,
                password_proof: row.get("door")?,
                is_void: row.get("is_void")?,
                has_rivals: row.get("has_rivals")?,
            })
        };
        self.call(move |sql| Ok(sql.prepare_cached(query)?.query_one([hash], known).optional()?))
            .await
    }

    /// Makes this the only token that opens the player's name.
    pub(crate) async fn set_token(
        &self,
        player: PlayerId,
        credential: Credential,
    ) -> Result<(), StorageError> {
        self.call(move |sql| add(sql, player, credential)).await
    }

    /// The same for a released name. Says whether it was still there to be had.
    pub(crate) async fn reclaim(
        &self,
        player: PlayerId,
        credential: Credential,
    ) -> Result<bool, StorageError> {
        self.call(move |sql| {
            let update = "UPDATE players SET released = 0 WHERE id = ?1 AND released";
            let reclaimed = sql.execute(update, [player.0])? == 1;
            if reclaimed {
                add(sql, player, credential)?;
            }
            Ok(reclaimed)
        })
        .await
    }

    /// Like [`Self::retire_token`], for someone who has just seen how their table ended.
    ///
    /// Any six digits go too, since 0.2.0 kept those in sight of the next person.
    pub(crate) async fn sign_out(
        &self,
        player: PlayerId,
        token: Hash,
        may_free_the_name: bool,
    ) -> Result<(), StorageError> {
        let update = "UPDATE players SET parting = NULL,
            pin_hash = iif(pin_hash LIKE ?2 || '%', NULL, pin_hash) WHERE id = ?1";
        self.call(move |sql| {
            sql.execute(update, params![player.0, DIGITS_PREFIX])?;
            retire(sql, player, token, may_free_the_name)
        })
        .await
    }

    /// Deletes a token that no one holds any longer. The name of someone who has left nothing is freed.
    pub(crate) async fn retire_token(
        &self,
        player: PlayerId,
        token: Hash,
        may_free_the_name: bool,
    ) -> Result<(), StorageError> {
        self.call(move |sql| retire(sql, player, token, may_free_the_name)).await
    }
}

pub(super) fn add(sql: &Connection, player: PlayerId, credential: Credential) -> Result<(), Cause> {
    sql.prepare_cached("UPDATE tokens SET is_void = 1 WHERE player_id = ?1")?
        .execute([player.0])?;
    sql.prepare_cached(
        "INSERT OR REPLACE INTO tokens (hash, player_id, door) VALUES (?1, ?2, ?3)",
    )?
    .execute(params![credential.token_hash, player.0, credential.password_proof])?;
    let oldest = "DELETE FROM tokens WHERE id IN
        (SELECT id FROM tokens WHERE player_id = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)";
    sql.prepare_cached(oldest)?.execute([player.0, TOKENS_FOR_A_PLAYER])?;
    Ok(())
}

fn retire(
    sql: &Connection,
    player: PlayerId,
    token: Hash,
    may_free_the_name: bool,
) -> Result<(), Cause> {
    sql.execute("DELETE FROM tokens WHERE hash = ?1", [token])?;
    let free = format!("UPDATE players SET {NO_NAME} WHERE id = ?1 AND {HAS_LEFT_NOTHING}");
    if may_free_the_name && sql.execute(&free, [player.0])? == 1 {
        sql.execute("DELETE FROM tokens WHERE player_id = ?1", [player.0])?;
        sql.execute("DELETE FROM names WHERE player_id = ?1", [player.0])?;
        class_list::unlink(sql, player)?;
    }
    Ok(())
}

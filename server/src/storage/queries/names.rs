//! Which player a name leads to. A name that a player has had stays theirs.

use parlor_protocol::{Name, Player, PlayerId};
use rusqlite::{Connection, OptionalExtension, params};

use super::class_list;
use super::player_rows::{HAS_A_NAME, account, player, with_id};
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::account::Account;
use crate::storage::records::name_keys::NameKeys;
use crate::storage::store::Store;

impl Store {
    /// Whoever is called this now, or something that could be taken for it.
    pub(crate) async fn account_named(&self, name: &Name) -> Result<Option<Account>, StorageError> {
        let name = name.clone();
        self.call(move |sql| named(sql, &name, When::Now)).await
    }

    /// Whoever was called this until the host changed it.
    pub(crate) async fn account_once_named(
        &self,
        name: &Name,
    ) -> Result<Option<Account>, StorageError> {
        let name = name.clone();
        self.call(move |sql| named(sql, &name, When::Formerly)).await
    }

    /// Either of those, or else the player who is this student on the class list.
    pub(crate) async fn account_meant_by(
        &self,
        name: &Name,
    ) -> Result<Option<Account>, StorageError> {
        let name = name.clone();
        self.call(move |sql| meant_by(sql, &name)).await
    }

    pub(crate) async fn first_free_name(
        &self,
        candidates: Vec<Name>,
    ) -> Result<Option<Name>, StorageError> {
        self.call(move |sql| {
            for name in &candidates {
                if now_or_formerly(sql, name)?.is_none() {
                    return Ok(Some(name.clone()));
                }
            }
            Ok(None)
        })
        .await
    }

    /// Says whether the name was free. The host can give out one that someone used to have.
    pub(crate) async fn rename(
        &self,
        renamed: Player,
        is_away: bool,
    ) -> Result<bool, StorageError> {
        self.call(move |sql| {
            let holder = named(sql, &renamed.name, When::Now)?;
            Ok(holder.is_none_or(|it| it.player.id == renamed.id)
                && rename(sql, &renamed, is_away)?)
        })
        .await
    }

    /// Notes that a player has been told of their new name. No one waits for it.
    pub(crate) fn mark_rename_as_told(&self, player: PlayerId) {
        drop(self.submit(move |sql: &Connection| {
            sql.execute("UPDATE players SET is_renamed = 0 WHERE id = ?1", [player.0])?;
            Ok(())
        }));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    Now,
    Formerly,
}

pub(super) fn meant_by(sql: &Connection, name: &Name) -> Result<Option<Account>, Cause> {
    match now_or_formerly(sql, name)? {
        None => class_list::player_listed_as(sql, name)?.map(|id| with_id(sql, id)).transpose(),
        found => Ok(found),
    }
}

pub(super) fn now_or_formerly(sql: &Connection, name: &Name) -> Result<Option<Account>, Cause> {
    match named(sql, name, When::Now)? {
        None => named(sql, name, When::Formerly),
        found => Ok(found),
    }
}

/// An old room may have two players whose names have the same letters, so the closest one wins.
fn named(sql: &Connection, name: &Name, when: When) -> Result<Option<Account>, Cause> {
    let query = "SELECT * FROM players WHERE (?5 = 0 AND (spelling = ?1 OR look = ?2)) OR id IN
        (SELECT player_id FROM names WHERE (spelling = ?3 OR look = ?4) AND is_former = ?5)
        ORDER BY spelling != ?1, look != ?2, id";
    let (whole, letters) = (NameKeys::of(name), NameKeys::of_letters(name));
    let keys =
        params![whole.spelling, whole.look, letters.spelling, letters.look, when == When::Formerly];
    Ok(sql.prepare_cached(query)?.query_row(keys, account).optional()?)
}

/// What the player with this id goes by now, whomever they have been merged into.
pub(super) fn current(sql: &Connection, player: PlayerId) -> Result<Option<Player>, Cause> {
    let query = "SELECT * FROM players
        WHERE id = (SELECT coalesce(merged_into, id) FROM players WHERE id = ?1)";
    Ok(sql.prepare_cached(query)?.query_one([player.0], self::player).optional()?)
}

/// Says whether it did, which it does not if another player has the same keys.
pub(super) fn rename(sql: &Connection, renamed: &Player, is_away: bool) -> Result<bool, Cause> {
    let (id, name) = (renamed.id.0, &renamed.name);
    let (whole, letters) = (NameKeys::of(name), NameKeys::of_letters(name));
    let update = "UPDATE OR IGNORE players SET is_renamed = ?5 AND (is_renamed OR name != ?2),
        name = ?2, spelling = ?3, look = ?4 WHERE id = ?1";
    if sql.execute(update, params![id, name.as_str(), whole.spelling, whole.look, is_away])? == 0 {
        return Ok(false);
    }
    sql.execute("UPDATE names SET is_former = 1 WHERE player_id = ?1", [id])?;
    let reused = "DELETE FROM names WHERE is_former AND (spelling = ?1 OR look = ?2)";
    sql.execute(reused, [letters.spelling, letters.look])?;
    add(sql, renamed)?;
    class_list::link_by_name(sql, std::slice::from_ref(renamed))?;
    Ok(true)
}

pub(super) fn add(sql: &Connection, player: &Player) -> rusqlite::Result<()> {
    let NameKeys { spelling, look } = NameKeys::of_letters(&player.name);
    sql.prepare_cached(
        "INSERT INTO names (player_id, name, spelling, look) VALUES (?1, ?2, ?3, ?4)",
    )?
    .execute(params![player.id.0, player.name.as_str(), spelling, look])?;
    Ok(())
}

/// The end of the migration that makes the table, since SQL cannot work out a name's keys.
/// A row that is too damaged to read is reported when it is needed.
pub(in crate::storage) fn add_all(sql: &Connection) -> rusqlite::Result<()> {
    let mut query = sql.prepare(&format!("SELECT id, name FROM players WHERE {HAS_A_NAME}"))?;
    query.query_map([], player)?.flatten().try_for_each(|player| add(sql, &player))
}

//! How a row of `players` is read, which most other subjects need.

use parlor_protocol::{Name, Player, PlayerId};
use rusqlite::types::Type;
use rusqlite::{Connection, Row};

use crate::storage::error::Cause;
use crate::storage::records::account::Account;

/// A player whose name has been freed keeps their row, so that their id is never someone else's.
/// Its keys then start with a space, as no name's do.
pub(super) const HAS_A_NAME: &str = "spelling NOT LIKE ' %'";
/// The opposite, in a form that the index serves.
pub(super) const HAS_NO_NAME: &str = "spelling < '!'";
/// The assignments that bring that about.
pub(super) const NO_NAME: &str = "spelling = ' ' || id, look = ' ' || id, released = 1";
pub(super) const NO_PIN_OR_CODE: &str = "pin_hash = NULL, code_salt = NULL";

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

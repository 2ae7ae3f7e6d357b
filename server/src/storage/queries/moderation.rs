//! What the host has decided, about the room and about players.

use parlor_protocol::{Notice, Player, PlayerId};
use rusqlite::{Connection, params};

use super::player_rows::{NO_PIN_OR_CODE, player};
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::account::Sanction;
use crate::storage::records::restrictions::Restrictions;
use crate::storage::store::Store;

impl Store {
    pub(crate) async fn restrictions(&self) -> Result<Restrictions, StorageError> {
        self.call(read_restrictions).await
    }

    pub(crate) async fn set_restrictions(
        &self,
        restrictions: Restrictions,
    ) -> Result<(), StorageError> {
        self.call(move |sql| write_restrictions(sql, &restrictions)).await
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

    /// Keeps a notice for the player's next arrival.
    pub(crate) async fn tell_on_return(
        &self,
        player: PlayerId,
        news: Notice,
    ) -> Result<(), StorageError> {
        let insert = "INSERT OR IGNORE INTO untold VALUES (?1, ?2)";
        self.call(move |sql| {
            Ok(sql.execute(insert, params![player.0, serde_json::to_string(&news)?]).map(drop)?)
        })
        .await
    }

    /// No one waits for it.
    pub(crate) fn mark_as_told(&self, player: PlayerId) {
        drop(self.submit(move |sql: &Connection| {
            Ok(sql.execute("DELETE FROM untold WHERE player_id = ?1", [player.0]).map(drop)?)
        }));
    }

    pub(crate) async fn sanctioned(&self, sanction: Sanction) -> Result<Vec<Player>, StorageError> {
        let query = format!("SELECT * FROM players WHERE {} ORDER BY spelling", column(sanction));
        self.call(move |sql| {
            Ok(sql.prepare(&query)?.query_map([], player)?.collect::<Result<_, _>>()?)
        })
        .await
    }

    pub(crate) async fn reset_pin_and_code(&self, player: PlayerId) -> Result<(), StorageError> {
        let update = format!("UPDATE players SET {NO_PIN_OR_CODE} WHERE id = ?1");
        self.call(move |sql| Ok(sql.execute(&update, [player.0]).map(drop)?)).await
    }

    /// Lets a name be claimed again. Its tokens stay until then, so that they can be turned away.
    pub(crate) async fn release(&self, player: PlayerId) -> Result<(), StorageError> {
        let update = format!("UPDATE players SET {NO_PIN_OR_CODE}, released = 1 WHERE id = ?1");
        self.call(move |sql| Ok(sql.execute(&update, [player.0]).map(drop)?)).await
    }

    /// Releases every other name, and says how many.
    pub(crate) async fn release_all_but(&self, kept: Vec<PlayerId>) -> Result<usize, StorageError> {
        let update = format!(
            "UPDATE players SET {NO_PIN_OR_CODE}, released = 1
             WHERE NOT released AND NOT banned AND id NOT IN (SELECT value FROM json_each(?1))"
        );
        self.call(move |sql| Ok(sql.execute(&update, [serde_json::to_string(&kept)?])?)).await
    }
}

pub(super) fn read_restrictions(sql: &Connection) -> Result<Restrictions, Cause> {
    let json: Option<String> =
        sql.query_one("SELECT restrictions FROM server", [], |row| row.get(0))?;
    Ok(json.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
}

pub(super) fn write_restrictions(
    sql: &Connection,
    restrictions: &Restrictions,
) -> Result<(), Cause> {
    sql.execute("UPDATE server SET restrictions = ?1", [serde_json::to_string(restrictions)?])?;
    Ok(())
}

fn column(sanction: Sanction) -> &'static str {
    match sanction {
        Sanction::Banned => "banned",
        Sanction::Muted => "muted",
    }
}

//! The class list, and which player each student on it is.

use parlor_protocol::{Name, Player, PlayerId, Text};
use rusqlite::{Connection, params};

use super::player_rows::{HAS_A_NAME, player};
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::student::{Fit, Listed, Student, Words, only_fit};
use crate::storage::store::Store;

impl Store {
    /// In the order in which it was given.
    pub(crate) async fn class_list(&self) -> Result<Vec<Listed>, StorageError> {
        self.call(read).await
    }

    /// Whoever is on both lists stays linked, and other players are linked by their names.
    pub(crate) async fn set_class_list(&self, students: Vec<Student>) -> Result<(), StorageError> {
        let everyone = format!("SELECT * FROM players WHERE {HAS_A_NAME} AND NOT has_hosted");
        self.call(move |sql| {
            let mut before = read(sql)?;
            sql.execute("DELETE FROM class_list", [])?;
            for student in &students {
                let same = before.iter().position(|it| it.student.is_the_same_as(student));
                let same = same.map(|at| before.remove(at));
                // A list that is edited on the host's page comes back as whole names.
                let is_unordered = student.is_unordered
                    || same.as_ref().is_some_and(|it| {
                        it.student.is_unordered && it.student.name == student.name
                    });
                let player = same.and_then(|it| it.player).map(|it| it.id.0);
                sql.prepare_cached("INSERT INTO class_list VALUES (NULL, ?1, ?2, ?3, ?4)")?
                    .execute(params![
                        student.name.as_str(),
                        student.words.0.join(" "),
                        is_unordered,
                        player
                    ])?;
            }

            let players: Vec<Player> =
                sql.prepare(&everyone)?.query_map([], player)?.collect::<Result<_, _>>()?;
            link_by_name(sql, &players)
        })
        .await
    }

    /// Gives the student's name as it is listed, unless no one who is free fits `typed`.
    pub(crate) async fn link(
        &self,
        player: PlayerId,
        typed: Text,
    ) -> Result<Option<Text>, StorageError> {
        self.call(move |sql| {
            let mut free = read(sql)?;
            free.retain(|it| it.player.as_ref().is_none_or(|linked| linked.id == player));
            // Of two students with the very same name, either will do.
            let exact = free.iter().find(|it| it.student.name == typed);
            let Some(row) = exact.or(only_fit(typed.as_str(), &free).map(|(_, it)| it)) else {
                return Ok(None);
            };
            unlink(sql, player)?;
            sql.execute(LINK, [row.id, player.0])?;
            Ok(Some(row.student.name.clone()))
        })
        .await
    }

    pub(crate) async fn unlink(&self, player: PlayerId) -> Result<(), StorageError> {
        self.call(move |sql| unlink(sql, player)).await
    }

    /// The row that this name fits. It is erased, unless it is a player's, which goes with the player.
    /// That is too much to do on the strength of a first name, so it takes the whole one.
    pub(crate) async fn erase_unless_linked(
        &self,
        name: &Name,
    ) -> Result<Option<Listed>, StorageError> {
        let name = name.clone();
        self.call(move |sql| {
            let (mut list, typed) = (read(sql)?, Words::of(name.as_str()));
            list.sort_by_key(|it| it.player.is_some());
            let whole = list.iter().find(|it| it.student.fit(&typed) == Some(Fit::Whole));
            let row = whole.or(only_fit(name.as_str(), &list)
                .map(|(_, it)| it)
                .filter(|it| it.player.is_none()));
            if let Some(Listed { id, player: None, .. }) = row {
                sql.execute(DELETE, [id])?;
                sql.execute("UPDATE server SET needs_compacting = 1", [])?;
            }
            Ok(row.cloned())
        })
        .await
    }
}

const LINK: &str =
    "UPDATE OR IGNORE class_list SET player_id = ?2 WHERE id = ?1 AND player_id IS NULL";
const DELETE: &str = "DELETE FROM class_list WHERE id = ?1";

fn read(sql: &Connection) -> Result<Vec<Listed>, Cause> {
    those_with_initial(sql, "")
}

/// A name can fit a student only if one of the student's words starts with its first letter.
fn candidates_for(sql: &Connection, name: &Name) -> Result<Vec<Listed>, Cause> {
    let Words(words) = Words::of(name.as_str());
    those_with_initial(sql, &String::from_iter(words.concat().chars().next()))
}

fn those_with_initial(sql: &Connection, initial: &str) -> Result<Vec<Listed>, Cause> {
    let query = "SELECT players.id, players.name, class_list.id AS row,
            class_list.name AS student, words, is_unordered
        FROM class_list LEFT JOIN players ON players.id = player_id
        WHERE instr(' ' || words, ' ' || ?1) ORDER BY row";
    let mut query = sql.prepare_cached(query)?;
    let rows = query.query_map([initial], |row| {
        let student = Student {
            name: Text::lossy(&row.get::<_, String>("student")?),
            is_unordered: row.get("is_unordered")?,
            words: Words(row.get::<_, String>("words")?.split(' ').map(str::to_owned).collect()),
        };
        let player = row.get::<_, Option<u32>>("id")?.map(|_| player(row)).transpose()?;
        Ok(Listed { id: row.get("row")?, student, player })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// The player who is linked to the one student whom this name fits.
pub(super) fn player_listed_as(sql: &Connection, name: &Name) -> Result<Option<PlayerId>, Cause> {
    let list = candidates_for(sql, name)?;
    let row = only_fit(name.as_str(), &list).filter(|_| !name.is_bot());
    Ok(row.and_then(|(_, it)| Some(it.player.as_ref()?.id)))
}

/// Links each player to the one student whom their name fits, unless another's fits as well.
pub(super) fn link_by_name(sql: &Connection, players: &[Player]) -> Result<(), Cause> {
    let list = match players {
        [newcomer] => candidates_for(sql, &newcomer.name)?,
        _ => read(sql)?,
    };
    let people = players.iter().filter(|it| !it.name.is_bot() && !list.is_empty());
    let fit =
        |it: &Player| only_fit(it.name.as_str(), &list).map(|(fit, row)| ((row.id, fit), it.id));
    let mut fits: Vec<_> = people.filter_map(fit).collect();
    fits.sort();
    for equals in fits.chunk_by(|one, other| one.0 == other.0) {
        if let [((row, _), player)] = *equals {
            sql.prepare_cached(LINK)?.execute([row, player.0])?;
        }
    }
    Ok(())
}

pub(super) fn unlink(sql: &Connection, player: PlayerId) -> Result<(), Cause> {
    sql.execute("UPDATE class_list SET player_id = NULL WHERE player_id = ?1", [player.0])?;
    Ok(())
}

/// Deletes a player's row, or if they have none, a free one that has their whole name.
pub(super) fn erase(sql: &Connection, erased: &Player) -> Result<(), Cause> {
    let (list, typed) = (read(sql)?, Words::of(erased.name.as_str()));
    let linked = list.iter().find(|it| it.player.as_ref().is_some_and(|it| it.id == erased.id));
    let named =
        || list.iter().find(|it| it.player.is_none() && it.student.fit(&typed) == Some(Fit::Whole));
    linked.or_else(named).map(|row| sql.execute(DELETE, [row.id])).transpose()?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::in_memory;

    #[tokio::test]
    async fn a_student_is_a_candidate_for_every_way_of_typing_their_name() {
        let store = Store::new(in_memory().unwrap());
        let list = ["Émile O'Neil", "Ben Quirke", "Łucja 王"];
        store
            .set_class_list(list.map(|it| Student::new(Text::lossy(it), false)).into())
            .await
            .unwrap();
        for (typed, student) in [
            ("emile", 0),
            ("ÉMILE O", 0),
            ("ONeil Emile", 0),
            ("quirkeben", 1),
            ("lucja", 2),
            ("王 Łucja", 2),
        ] {
            let name = typed.parse().unwrap();
            let found = store.call(move |sql| candidates_for(sql, &name)).await.unwrap();
            let names = Vec::from_iter(found.iter().map(|it| it.student.name.as_str()));
            assert_eq!(names, [list[student]], "{typed}");
        }
    }
}

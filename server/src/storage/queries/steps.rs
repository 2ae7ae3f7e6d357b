//! Every table's events, in one log that only grows at its end.
//!
//! Kept in order of table, a commit would rewrite a page for each table in it. Kept in order of
//! time, they all share one page. Each step names its table's previous one, for reading back.

use parlor_protocol::{Event, EventNumber, Misfit, TableId};
use rusqlite::{Connection, OptionalExtension, params};

use crate::limits::EVENTS_SEARCHED;
use crate::storage::error::Cause;
use crate::storage::records::table::Answered;

/// About what a row takes besides its JSON, with its numbers and its entries in any index.
pub(in crate::storage) const ROW_BYTES: usize = 48;

/// Reading goes backwards from a bookmark, so this is about the most that it has to pass over.
const BOOKMARK_EVERY: u64 = 64;

/// A row of the log, and the number of its last event.
struct Cursor {
    step: i64,
    last_event: i64,
}

/// Adds events to a table's. It fails unless `after` is the last that the table has.
///
/// Like each write of a save, it gives about how many bytes it has stored for good.
pub(in crate::storage) fn append(
    sql: &Connection,
    table: TableId,
    after: EventNumber,
    events: &[Event],
    answers: &[Answered],
) -> Result<usize, Cause> {
    let last = after.plus(events.len());
    let (from, to) = (after.0.cast_signed(), last.0.cast_signed());
    if from == 0 {
        sql.prepare_cached("INSERT INTO tables VALUES (?1, 0, NULL)")?.execute([table.0])?;
    }
    let events = serde_json::to_string(events)?;
    let answers = (!answers.is_empty()).then(|| serde_json::to_string(answers)).transpose()?;
    sql.prepare_cached(
        "INSERT INTO steps VALUES (NULL, ?1, ?2, ?3, (SELECT last_step FROM tables WHERE id = ?1), ?4)",
    )?
    .execute(params![table.0, from, events, answers])?;
    let step = sql.last_insert_rowid();
    let advance =
        "UPDATE tables SET last_event = ?3, last_step = ?4 WHERE id = ?1 AND last_event = ?2";
    if sql.prepare_cached(advance)?.execute(params![table.0, from, to, step])? != 1 {
        return Err(Misfit.into());
    }
    if after.0 / BOOKMARK_EVERY != last.0 / BOOKMARK_EVERY {
        sql.prepare_cached("INSERT INTO bookmarks VALUES (?1, ?2, ?3)")?
            .execute(params![table.0, to, step])?;
    }
    Ok(ROW_BYTES + events.len() + answers.map_or(0, |json| json.len()))
}

/// Whether this very answer is among a table's steps.
pub(super) fn has_answer(
    sql: &Connection,
    table: TableId,
    wanted: Answered,
) -> Result<bool, Cause> {
    let (_, EventNumber(question), _) = wanted;
    let question = i64::try_from(question).unwrap_or(i64::MAX);
    let until = question.saturating_add(EVENTS_SEARCHED as i64);
    let Some(mut cursor) = cursor_at_or_after(sql, table, until)? else { return Ok(false) };
    let mut query = sql.prepare_cached(
        "SELECT after, coalesce(answers, '[]'), coalesce(previous, 0) FROM steps WHERE id = ?1",
    )?;
    while cursor.last_event > question {
        let (before, answers, previous): (i64, String, i64) =
            query.query_one([cursor.step], |row| row.try_into())?;
        if serde_json::from_str::<Vec<Answered>>(&answers)?.contains(&wanted) {
            return Ok(true);
        }
        if before >= cursor.last_event {
            return Err(Misfit.into());
        }
        cursor = Cursor { step: previous, last_event: before };
    }
    Ok(false)
}

/// Up to `count` of a table's events, from the one that follows `after`.
pub(super) fn read(
    sql: &Connection,
    table: TableId,
    after: EventNumber,
    count: usize,
) -> Result<Vec<Event>, Cause> {
    let after = after.0.cast_signed();
    let until = after.saturating_add(count.try_into().unwrap_or(i64::MAX));
    let mut cursor = cursor_at_or_after(sql, table, until)?.ok_or(Misfit)?;
    // Read as bytes, so that text which is not UTF-8 is the fault of its own table only.
    let mut query = sql.prepare_cached(
        "SELECT after, CAST(events AS BLOB), coalesce(previous, 0) FROM steps
         WHERE id = ?1 AND table_id = ?2",
    )?;
    let mut newest_first = Vec::new();
    while cursor.last_event > after {
        let row =
            query.query_one(params![cursor.step, table.0], |row| row.try_into()).optional()?;
        let (before, json, previous): (i64, Vec<u8>, i64) = row.ok_or(Misfit)?;
        let events: Vec<Event> = serde_json::from_slice(&json)?;
        if events.is_empty() || before != cursor.last_event - events.len() as i64 {
            return Err(Misfit.into());
        }
        let numbered = (before + 1..cursor.last_event + 1).rev().zip(events.into_iter().rev());
        let wanted = numbered.filter(|&(number, _)| after < number && number <= until);
        newest_first.extend(wanted.map(|(_, event)| event));
        cursor = Cursor { step: previous, last_event: before };
    }
    newest_first.reverse();
    Ok(newest_first)
}

/// The first bookmark at or after an event, or else the table's last step.
fn cursor_at_or_after(
    sql: &Connection,
    table: TableId,
    event: i64,
) -> Result<Option<Cursor>, Cause> {
    let mut query = sql.prepare_cached(
        "SELECT step, last_event FROM bookmarks WHERE table_id = ?1 AND last_event >= ?2
         UNION ALL SELECT last_step, last_event FROM tables WHERE id = ?1
         ORDER BY last_event LIMIT 1",
    )?;
    let cursor = query.query_one(params![table.0, event], |row| {
        Ok(Cursor { step: row.get(0)?, last_event: row.get(1)? })
    });
    Ok(cursor.optional()?)
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Seat;

    use super::*;
    use crate::storage::database::Database;

    /// Events that say which table they are from, and their number.
    fn events(table: u32, after: usize, count: usize) -> Vec<Event> {
        let name = |number| format!("{table} {number}").parse().unwrap();
        let event = |number| Event::Renamed { seat: Seat::FIRST, name: name(number) };
        (after + 1..=after + count).map(event).collect()
    }

    fn add(sql: &Connection, table: u32, after: usize, count: usize) -> Result<(), Cause> {
        append(sql, TableId(table), EventNumber(after as u64), &events(table, after, count), &[])
            .map(drop)
    }

    #[test]
    fn any_stretch_of_a_table_is_read_back_from_among_the_others() {
        let database = Database::in_memory().unwrap();
        let (sql, mut stored) = (database.connection(), 0);
        for size in [1, 2, 60, 1, 1, 64, 3, 64, 5] {
            (1..=3).for_each(|table| add(sql, table, stored, size).unwrap());
            stored += size;
        }
        for after in 0..stored + 2 {
            for count in [0, 1, 2, 63, 64, 130, usize::MAX] {
                let read = read(sql, TableId(2), EventNumber(after as u64), count).unwrap();
                assert_eq!(read, events(2, after, count.min(stored.saturating_sub(after))));
            }
        }
    }

    #[test]
    fn a_repeat_or_a_gap_is_refused() {
        let database = Database::in_memory().unwrap();
        let sql = database.connection();
        add(sql, 1, 0, 2).unwrap();
        for (table, after) in [(1, 0), (1, 1), (1, 3), (2, 2)] {
            assert!(add(sql, table, after, 1).is_err(), "table {table} after {after}");
        }
    }
}

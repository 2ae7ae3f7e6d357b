//! Where each round begins and ends among its table's events.

use parlor_protocol::{Event, Page, Player, PlayerId, Record, Renamer, RoundId, Table, TableId};
use rusqlite::{Connection, OptionalExtension, params};

use super::{names, steps};
use crate::limits::{EVENTS_ON_A_PAGE, EVENTS_SEARCHED};
use crate::storage::error::{Cause, StorageError};
use crate::storage::records::table::Save;
use crate::storage::store::Store;

impl Store {
    /// The table just before a round, and the round's events after the first `skip`.
    /// A private one is only for those who sat there.
    pub(crate) async fn round(
        &self,
        reader: PlayerId,
        id: RoundId,
        skip: usize,
    ) -> Result<Option<(Table, Page<Event>)>, StorageError> {
        self.call(move |sql| {
            let Some(Record { start, events }) = read(sql, id, skip, EVENTS_ON_A_PAGE + 1)? else {
                return Ok(None);
            };
            let mut may_read = !start.settings.private;
            for player in start.players().filter(|it| start.seat_of(it.id).is_some()) {
                may_read |= names::current(sql, player.id)?.is_some_and(|now| now.id == reader);
            }
            Ok(may_read.then(|| (start, Page::of(EVENTS_ON_A_PAGE, events.into_iter()))))
        })
        .await
    }

    /// As much as there is of the one round that a tournament's table plays.
    pub(crate) async fn first_round(&self, table: TableId) -> Result<Option<Record>, StorageError> {
        self.call(move |sql| read(sql, RoundId { table, number: 1 }, 0, EVENTS_SEARCHED)).await
    }
}

pub(super) fn write(sql: &Connection, save: &Save) -> Result<usize, Cause> {
    if let Some((number, last)) = save.round_end {
        sql.prepare_cached(
            "UPDATE rounds SET last_event = ?3 WHERE table_id = ?1 AND number = ?2",
        )?
        .execute(params![save.table.0, number, last.0.cast_signed()])?;
    }
    let Some(start) = &save.round_start else { return Ok(0) };
    let json = serde_json::to_string(start)?;
    sql.prepare_cached("INSERT INTO rounds VALUES (?1, ?2, ?3, NULL)")?.execute(params![
        save.table.0,
        start.next_round(),
        json
    ])?;
    Ok(steps::ROW_BYTES + json.len())
}

/// Like [`read_as_stored`], but those who began it have the names that they have now.
pub(super) fn read(
    sql: &Connection,
    id: RoundId,
    skip: usize,
    count: usize,
) -> Result<Option<Record>, Cause> {
    let Some(Record { mut start, mut events }) = read_as_stored(sql, id, skip, count)? else {
        return Ok(None);
    };
    for id in Vec::from_iter(start.players().map(|player| player.id)) {
        if let Some(now) = names::current(sql, id)? {
            let mut renamer = Renamer::to(Player { id, ..now });
            renamer.table(&mut start);
            events.iter_mut().for_each(|event| renamer.event(event));
        }
    }
    Ok(Some(Record { start, events }))
}

/// A round's record, with at most `count` events and without the first `skip`.
pub(super) fn read_as_stored(
    sql: &Connection,
    id: RoundId,
    skip: usize,
    count: usize,
) -> Result<Option<Record>, Cause> {
    let Some((start, last)) = read_start(sql, id)? else { return Ok(None) };
    let after = start.last_event.plus(skip);
    let left = last.map_or(u64::MAX, |last| last.cast_unsigned().saturating_sub(after.0));
    let count = usize::try_from(left).map_or(count, |left| left.min(count));
    let events = steps::read(sql, id.table, after, count)?;
    Ok(Some(Record { start, events }))
}

/// The table just before a round as it was stored, and the round's last event if it is over.
pub(super) fn read_start(
    sql: &Connection,
    id: RoundId,
) -> Result<Option<(Table, Option<i64>)>, Cause> {
    let query = "SELECT start, last_event FROM rounds WHERE table_id = ?1 AND number = ?2";
    let row = sql
        .prepare_cached(query)?
        .query_one([id.table.0, id.number], |row| <(String, Option<i64>)>::try_from(row));
    let Some((start, last)) = row.optional()? else { return Ok(None) };
    Ok(Some((serde_json::from_str(&start)?, last)))
}

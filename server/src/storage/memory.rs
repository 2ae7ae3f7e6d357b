use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_protocol::{Event, EventNumber, TableId};

use super::backend::Storage;
use super::call::Call;
use super::database::Database;
use super::error::{Cause, StorageError};
use super::queries::steps;
use super::records::table::{Answered, Save};

/// A game of Pig is about this long. A longer list would save little, and make a long row.
const EVENTS_BUFFERED: usize = 128;

/// Storage that touches no disk, and is gone when it is dropped.
pub fn in_memory() -> Result<Arc<dyn Storage>, StorageError> {
    Ok(without_a_thread(Database::in_memory()?))
}

/// Runs each call as it is made.
pub(super) fn without_a_thread(database: Database) -> Arc<dyn Storage> {
    Arc::new(InMemory(Mutex::new(Memory { database, buffers: BTreeMap::new() })))
}

struct InMemory(Mutex<Memory>);

/// With no disk to reach, an event is as safe in a list as in SQLite, and far cheaper to put there.
/// So most moves are buffered until a call might read them.
struct Memory {
    database: Database,
    buffers: BTreeMap<TableId, Buffer>,
}

struct Buffer {
    after: EventNumber,
    events: Vec<Event>,
    answers: Vec<Answered>,
}

impl Storage for InMemory {
    fn submit(&self, mut call: Call) {
        let outcome = self.0.lock().run(&mut call);
        if let Err(cause) = outcome {
            call.fail(cause);
        }
        call.report();
    }
}

impl Memory {
    fn run(&mut self, call: &mut Call) -> Result<(), Cause> {
        match call.downcast::<Save>() {
            Some(saving) => {
                let bytes = steps::ROW_BYTES + size_of_val(saving.job.events.as_slice());
                if self.buffer(&mut saving.job) {
                    saving.outcome = Ok(bytes);
                    return Ok(());
                }
                self.flush(saving.job.table)?;
            }
            None => {
                while let Some(&table) = self.buffers.keys().next() {
                    self.flush(table)?;
                }
            }
        }
        self.database.commit(std::slice::from_mut(call));
        Ok(())
    }

    /// Takes a save's events, if they are all there is to it and not too many are buffered already.
    fn buffer(&mut self, save: &mut Save) -> bool {
        if !save.is_only_events() {
            return false;
        }
        let none_yet = Buffer { after: save.after, events: Vec::new(), answers: Vec::new() };
        let buffer = self.buffers.entry(save.table).or_insert(none_yet);
        let fits = buffer.events.len() < EVENTS_BUFFERED;
        if fits {
            buffer.events.append(&mut save.events);
            buffer.answers.extend(save.answered);
        }
        fits
    }

    fn flush(&mut self, table: TableId) -> Result<(), Cause> {
        if let Some(Buffer { after, events, answers }) = self.buffers.get(&table) {
            self.database
                .transact(|sql| steps::append(sql, table, *after, events, answers).map(drop))?;
            self.buffers.remove(&table);
        }
        Ok(())
    }
}

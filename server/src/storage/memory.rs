use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use parlor_protocol::{Event, EventNumber, TableId};

use super::{Call, Cause, Database, Save, Storage, StorageError, steps};

/// A game of Pig is about this long. A longer list would save little, and make a long row.
const EVENTS_HELD: usize = 128;

/// Storage that touches no disk, and is gone when it is dropped.
pub fn in_memory() -> Result<Arc<dyn Storage>, StorageError> {
    let memory = Memory { database: Database::in_memory()?, held: BTreeMap::new() };
    Ok(Arc::new(Mutex::new(memory)))
}

/// With no disk to reach, an event is as safe in a list as in SQLite, and far cheaper to put there.
/// So most moves are held back until a call might read them.
struct Memory {
    database: Database,
    held: BTreeMap<TableId, Held>,
}

struct Held {
    after: EventNumber,
    events: Vec<Event>,
}

impl Storage for Mutex<Memory> {
    fn submit(&self, mut call: Call) {
        let outcome = self.lock().unwrap_or_else(PoisonError::into_inner).run(&mut call);
        if let Err(cause) = outcome {
            call.fail(cause);
        }
        call.report();
    }
}

impl Memory {
    fn run(&mut self, call: &mut Call) -> Result<(), Cause> {
        match call.saving() {
            Some(saving) => {
                if self.hold(&mut saving.job) {
                    saving.outcome = Ok(());
                    return Ok(());
                }
                self.release(saving.job.table)?;
            }
            None => {
                while let Some(&table) = self.held.keys().next() {
                    self.release(table)?;
                }
            }
        }
        self.database.commit(std::slice::from_mut(call));
        Ok(())
    }

    /// Takes a save's events, if they are all there is to it and not too many are held already.
    fn hold(&mut self, save: &mut Save) -> bool {
        if !save.is_only_events() {
            return false;
        }
        let none_yet = Held { after: save.after, events: Vec::new() };
        let held = self.held.entry(save.table).or_insert(none_yet);
        let has_room = held.events.len() < EVENTS_HELD;
        if has_room {
            held.events.append(&mut save.events);
        }
        has_room
    }

    fn release(&mut self, table: TableId) -> Result<(), Cause> {
        if let Some(Held { after, events }) = self.held.get(&table) {
            self.database.transact(|sql| steps::append(sql, table, *after, events))?;
            self.held.remove(&table);
        }
        Ok(())
    }
}

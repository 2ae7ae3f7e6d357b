use std::mem;

use parlor_server::storage::{Call, Database};
use tokio::time::Instant;

use crate::chance::{Chance, Fault};

/// A real database that is slow, fails, and outlives each server.
pub(crate) struct Disk {
    pub(crate) database: Database,
    /// The calls that will share the next commit.
    group: Vec<Call>,
    pub(crate) due: Option<Instant>,
    failing_until: Instant,
    /// A dead server's calls. Dropping one would tell it of a failure, and it would act on that.
    unanswered: Vec<Call>,
}

/// The server died while its calls were being committed.
pub(crate) struct Crash;

impl Disk {
    pub(crate) fn new() -> Self {
        Self {
            database: Database::in_memory().expect("SQLite opens"),
            group: Vec::new(),
            due: None,
            failing_until: Instant::now(),
            unanswered: Vec::new(),
        }
    }

    pub(crate) fn queue(&mut self, call: Call, chance: &mut Chance) {
        self.group.push(call);
        self.due.get_or_insert_with(|| {
            let millis = if chance.strikes(Fault::SlowDisk) { 1000..12_000 } else { 0..30 };
            chance.after(millis)
        });
    }

    pub(crate) fn never_answer(&mut self, call: Call) {
        self.unanswered.push(call);
    }

    pub(crate) fn commit(&mut self, chance: &mut Chance) -> Result<(), Crash> {
        let mut group = mem::take(&mut self.group);
        self.due = None;
        if chance.strikes(Fault::DiskOutage) {
            self.failing_until = chance.after(500..8000);
        }
        if chance.strikes(Fault::CrashBeforeCommit) {
            return self.crash(group);
        }
        if Instant::now() < self.failing_until {
            return Ok(());
        }
        group.retain(|_| !chance.strikes(Fault::ErrorBeforeCommit));
        self.database.commit(&mut group);
        if chance.strikes(Fault::CrashAfterCommit) {
            return self.crash(group);
        }
        group.retain(|_| !chance.strikes(Fault::ErrorAfterCommit));
        group.into_iter().for_each(Call::report);
        Ok(())
    }

    fn crash(&mut self, group: Vec<Call>) -> Result<(), Crash> {
        self.unanswered.extend(group);
        Err(Crash)
    }
}

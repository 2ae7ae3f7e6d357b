use std::mem;

use parlor_server::storage::{Call, Database};
use tokio::time::Instant;

use crate::context::{Context, Fault};

/// A real database that is slow, fails, and outlives each server.
pub(crate) struct Disk {
    pub(crate) database: Database,
    /// The calls that will share the next commit.
    group: Vec<Call>,
    pub(crate) due: Option<Instant>,
    failing_until: Instant,
    /// A crashed server's calls. Dropping one would tell it of a failure, and it would act on that.
    unanswered: Vec<Call>,
}

/// The server crashed while its calls were being committed.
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

    pub(crate) fn queue(&mut self, call: Call, context: &mut Context) {
        self.group.push(call);
        self.due.get_or_insert_with(|| {
            let millis = if context.injects(Fault::SlowDisk) { 1000..12_000 } else { 0..30 };
            context.after(millis)
        });
    }

    pub(crate) fn never_answer(&mut self, call: Call) {
        self.unanswered.push(call);
    }

    pub(crate) fn commit(&mut self, context: &mut Context) -> Result<(), Crash> {
        let mut group = mem::take(&mut self.group);
        self.due = None;
        if context.injects(Fault::DiskOutage) {
            self.failing_until = context.after(500..8000);
        }
        if context.injects(Fault::CrashBeforeCommit) {
            return self.crash(group);
        }
        if Instant::now() < self.failing_until {
            return Ok(());
        }
        group.retain(|_| !context.injects(Fault::ErrorBeforeCommit));
        self.database.commit(&mut group);
        if context.injects(Fault::CrashAfterCommit) {
            return self.crash(group);
        }
        group.retain(|_| !context.injects(Fault::ErrorAfterCommit));
        group.into_iter().for_each(Call::report);
        Ok(())
    }

    fn crash(&mut self, group: Vec<Call>) -> Result<(), Crash> {
        self.unanswered.extend(group);
        Err(Crash)
    }
}

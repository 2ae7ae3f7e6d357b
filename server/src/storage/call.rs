use std::any::Any;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::error::{Cause, StorageError};
use crate::meter::Meter;

/// About what it costs to take a call to the disk's thread and back, whatever the call does.
const ROUND_TRIP: Duration = Duration::from_micros(30);
/// The rest of a slower sync is spent waiting for the disk, which is no one's fault.
const WORK_IN_A_SYNC: Duration = Duration::from_micros(250);

/// One read or write. Dropping it unreported tells its caller that it failed, with outcome unknown.
pub struct Call {
    work: Box<dyn Work>,
    /// The caller's meter, and how long the call has run for where that cannot see it.
    metering: Option<(Meter, Duration)>,
}

impl Call {
    /// A call that runs `job`, and the future by which its caller learns how it went.
    pub(super) fn new<J: Job>(job: J) -> (Self, Completion<J::Output>) {
        let (reply, outcome) = oneshot::channel();
        let work = Box::new(Pending { job, outcome: Err(Cause::Lost), reply });
        (Self { work, metering: None }, Completion(outcome))
    }

    /// Tells the caller how the call went. Do this only after `Database::commit`.
    pub fn report(self) {
        self.work.report();
    }

    /// Has this timed for the current meter, though it is run on another thread.
    pub(super) fn metered(self) -> Self {
        Self { metering: Meter::current().map(|meter| (meter, Duration::ZERO)), ..self }
    }

    pub(super) fn run(&mut self, sql: &Connection) -> Result<(), Cause> {
        let Some((_, ran)) = &mut self.metering else { return self.work.run(sql) };
        let began = Instant::now();
        let outcome = self.work.run(sql);
        *ran += began.elapsed();
        outcome
    }

    /// Charges each caller for their call, and for a share of the rest of a commit that `took` so long.
    pub(super) fn charge_for(calls: &[Self], took: Duration) {
        let metered = || calls.iter().filter_map(|call| call.metering.as_ref());
        let rest = took.saturating_sub(metered().map(|&(_, ran)| ran).sum());
        let share = || (rest / calls.len() as u32).min(WORK_IN_A_SYNC);
        metered().for_each(|(meter, ran)| meter.add(*ran + share() + ROUND_TRIP));
    }

    pub(super) fn fail(&mut self, cause: Cause) {
        self.work.fail(cause);
    }

    /// The call's job and outcome, if the job is a `J`.
    pub(super) fn downcast<J: Job>(&mut self) -> Option<&mut Pending<J>> {
        (&mut *self.work as &mut dyn Any).downcast_mut()
    }
}

/// How a call went, once it has been reported.
pub(crate) struct Completion<T>(oneshot::Receiver<Result<T, Cause>>);

impl<T> Future for Completion<T> {
    type Output = Result<T, StorageError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        let received = Pin::new(&mut self.0).poll(context);
        received.map(|outcome| outcome.unwrap_or(Err(Cause::Lost)).map_err(StorageError))
    }
}

/// What a call does: a table's save, or any query.
pub(super) trait Job: Send + 'static {
    type Output: Send;

    fn run(&self, sql: &Connection) -> Result<Self::Output, Cause>;
}

impl<F: Fn(&Connection) -> Result<T, Cause> + Send + 'static, T: Send> Job for F {
    type Output = T;

    fn run(&self, sql: &Connection) -> Result<T, Cause> {
        self(sql)
    }
}

/// A job whose caller is waiting.
pub(super) struct Pending<J: Job> {
    pub(super) job: J,
    pub(super) outcome: Result<J::Output, Cause>,
    reply: oneshot::Sender<Result<J::Output, Cause>>,
}

/// A [`Pending`] without its types, so that any two can share a commit.
trait Work: Any + Send {
    fn run(&mut self, sql: &Connection) -> Result<(), Cause>;
    fn fail(&mut self, cause: Cause);
    fn report(self: Box<Self>);
}

impl<J: Job> Work for Pending<J> {
    fn run(&mut self, sql: &Connection) -> Result<(), Cause> {
        self.outcome = Ok(self.job.run(sql)?);
        Ok(())
    }

    fn fail(&mut self, cause: Cause) {
        self.outcome = Err(cause);
    }

    fn report(self: Box<Self>) {
        // A caller that has gone needs no answer.
        let _ = self.reply.send(self.outcome);
    }
}

/// Finds out whether the file needs compacting. No transaction can do that, so it follows the commit.
pub(super) struct Compact;

impl Job for Compact {
    type Output = bool;

    fn run(&self, sql: &Connection) -> Result<bool, Cause> {
        Ok(sql.query_one("SELECT needs_compacting FROM server", [], |row| row.get(0))?)
    }
}

use std::any::Any;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{Cause, Save, Storage, StorageError};

/// One read or write. Dropping it unreported tells its caller that it failed, with outcome unknown.
pub struct Call(Box<dyn Work>);

impl Call {
    /// Tells the caller how the call went. Do this only after [`super::Database::commit`].
    pub fn report(self) {
        self.0.report();
    }

    pub(super) fn run(&mut self, sql: &Connection) -> Result<(), Cause> {
        self.0.run(sql)
    }

    pub(super) fn fail(&mut self, cause: Cause) {
        self.0.fail(cause);
    }

    pub(super) fn saving(&mut self) -> Option<&mut Pending<Save>> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }
}

/// The server's side of a [`Storage`]. The queries are in the files beside this one.
#[derive(Clone)]
pub(crate) struct Store(pub(crate) Arc<dyn Storage>);

impl Store {
    /// Runs `query` in a transaction. It may be rolled back and run again, so it must be `Fn`.
    pub(super) async fn call<T: Send + 'static>(
        &self,
        query: impl Fn(&Connection) -> Result<T, Cause> + Send + 'static,
    ) -> Result<T, StorageError> {
        self.submit(query).await
    }

    pub(super) fn submit<T: Send>(&self, job: impl Job<Output = T>) -> Answer<T> {
        let (reply, answer) = oneshot::channel();
        self.0.submit(Call(Box::new(Pending { job, outcome: Err(Cause::Lost), reply })));
        Answer(answer)
    }
}

/// How a call went, once it has been reported.
pub(crate) struct Answer<T>(oneshot::Receiver<Result<T, Cause>>);

impl<T> Future for Answer<T> {
    type Output = Result<T, StorageError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        let answer = Pin::new(&mut self.0).poll(context);
        answer.map(|answer| answer.unwrap_or(Err(Cause::Lost)).map_err(StorageError))
    }
}

/// What a call does: a [`Save`], or any query.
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

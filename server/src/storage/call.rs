use std::sync::Arc;

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{Cause, Storage, StorageError};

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
        let (reply, answer) = oneshot::channel();
        self.0.submit(Call(Box::new(Query { query, outcome: Err(Cause::Lost), reply })));
        answer.await.unwrap_or(Err(Cause::Lost)).map_err(StorageError)
    }
}

/// A [`Query`] without its types, so that any two can share a commit.
trait Work: Send {
    fn run(&mut self, sql: &Connection) -> Result<(), Cause>;
    fn fail(&mut self, cause: Cause);
    fn report(self: Box<Self>);
}

struct Query<F, T> {
    query: F,
    outcome: Result<T, Cause>,
    reply: oneshot::Sender<Result<T, Cause>>,
}

impl<F: Fn(&Connection) -> Result<T, Cause> + Send, T: Send> Work for Query<F, T> {
    fn run(&mut self, sql: &Connection) -> Result<(), Cause> {
        self.outcome = Ok((self.query)(sql)?);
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

use std::time::Duration;

use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::debug;

/// All that anyone has seen is saved already, so a task that is stuck is not worth waiting for.
const TIME_TO_STOP: Duration = Duration::from_secs(2);

/// Tells a room's tasks that the server is stopping, and waits for them. Clones share one state.
#[derive(Clone, Default)]
pub(crate) struct Shutdown {
    signal: CancellationToken,
    tasks: TaskTracker,
}

impl Shutdown {
    /// Starts a task that will be waited for.
    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(task);
    }

    /// Starts a task that has nothing to finish, and is dropped as the shutdown begins.
    pub(super) fn spawn_until_begun(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.signal.clone().run_until_cancelled_owned(task));
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.signal.is_cancelled()
    }

    /// Runs `work`, but drops it and gives nothing if the shutdown begins first.
    pub(crate) fn interrupting<F: Future>(
        &self,
        work: F,
    ) -> impl Future<Output = Option<F::Output>> {
        self.signal.run_until_cancelled(work)
    }

    pub(super) fn begin(&self) {
        self.signal.cancel();
    }

    pub(super) async fn wait_for_tasks(&self) {
        self.tasks.close();
        if timeout(TIME_TO_STOP, self.tasks.wait()).await.is_err() {
            debug!("some connections did not end in time");
        }
    }
}

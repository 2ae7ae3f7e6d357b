use std::sync::{Arc, Weak, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Instant;
use std::{io, iter, mem};

use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::task::yield_now;

use super::backend::Storage;
use super::call::Call;
use super::damage::stamp::Stamper;
use super::database::Database;
use super::space::SpaceMonitor;

/// A database on a thread of its own, which commits calls in groups, across all tables.
///
/// Waking a thread costs more than a move does, so calls go there and back in batches.
/// The fields drop in order: the queue closes, and then the thread finishes what is in it.
pub(super) struct Writer {
    queue: Arc<Queue>,
    _thread: JoinOnDrop,
}

struct Queue {
    /// The calls of the next batch.
    gathering: Mutex<Vec<Call>>,
    batches: mpsc::Sender<Batch>,
}

struct Batch {
    calls: Vec<Call>,
    /// The callers' runtime, on which they are woken.
    runtime: Handle,
}

/// Bounds how long the first call of a batch waits for others to join it: a few milliseconds.
const CALLS_WORTH_A_COMMIT: usize = 256;

impl Writer {
    pub(super) fn start(
        database: Database,
        space: SpaceMonitor,
        stamper: Stamper,
    ) -> io::Result<Self> {
        let (batches, inbox) = mpsc::channel();
        let thread = thread::Builder::new().name("storage".to_owned());
        let thread = thread.spawn(move || commit_in_groups(database, space, stamper, &inbox))?;
        let queue = Arc::new(Queue { gathering: Mutex::default(), batches });
        Ok(Self { queue, _thread: JoinOnDrop(Some(thread)) })
    }
}

impl Storage for Writer {
    fn submit(&self, call: Call) {
        let mut gathering = self.queue.gathering.lock();
        gathering.push(call.metered());
        if gathering.len() == 1 {
            drop(gathering);
            tokio::spawn(gather(Arc::downgrade(&self.queue)));
        }
    }
}

/// Lets the moves that have already arrived join the batch. It never waits for one that has not.
async fn gather(queue: Weak<Queue>) {
    let mut count = 1;
    loop {
        yield_now().await;
        let Some(queue) = queue.upgrade() else { return };
        let mut gathering = queue.gathering.lock();
        if mem::replace(&mut count, gathering.len()) == count || count >= CALLS_WORTH_A_COMMIT {
            let batch = Batch { calls: mem::take(&mut gathering), runtime: Handle::current() };
            // If the thread has died, the calls are dropped, which reports them as failed.
            return drop(queue.batches.send(batch));
        }
    }
}

/// Commits whatever has queued. While one sync runs, the next group gathers.
fn commit_in_groups(
    mut database: Database,
    mut space: SpaceMonitor,
    mut stamper: Stamper,
    inbox: &mpsc::Receiver<Batch>,
) {
    while let Ok(Batch { calls, runtime }) = inbox.recv() {
        let batches = iter::once(calls).chain(inbox.try_iter().map(|batch| batch.calls));
        let mut group: Vec<Call> = batches.flatten().collect();
        let began = Instant::now();
        database.commit(&mut group);
        Call::charge_for(&group, began.elapsed());
        space.after_commit(&database);
        stamper.after_commit(database.connection());
        runtime.spawn(async { group.into_iter().for_each(Call::report) });
    }
}

struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        // A panic on that thread has been printed already.
        let _ = self.0.take().map(JoinHandle::join);
    }
}

//! Timing the work that is done for one connection, on whichever task or thread does it.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::Instant;

tokio::task_local! {
    static CURRENT: Meter;
}

/// Adds up time that was spent working, and none that was spent waiting. Clones share the sum.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meter(Arc<AtomicU64>);

impl Meter {
    /// That of the work under way, unless that is the room's own.
    pub(crate) fn current() -> Option<Self> {
        CURRENT.try_with(Self::clone).ok()
    }

    /// Times each poll of `work`, during which this is the current meter.
    pub(crate) fn measure<F: Future + Unpin>(self, mut work: F) -> impl Future<Output = F::Output> {
        poll_fn(move |context| {
            CURRENT.sync_scope(self.clone(), || self.time(|| Pin::new(&mut work).poll(context)))
        })
    }

    fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let done = work();
        self.add(began.elapsed());
        done
    }

    pub(crate) fn add(&self, time: Duration) {
        self.0.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    /// The sum so far. It starts again from nothing.
    pub(crate) fn take(&self) -> Duration {
        Duration::from_nanos(self.0.swap(0, Relaxed))
    }
}

/// Does long work on another thread, so that no game waits, and times it on the current meter.
///
/// It gives nothing if the work panics, or the server stops first.
pub(crate) async fn spawn_blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let meter = Meter::current().unwrap_or_default();
    tokio::task::spawn_blocking(move || meter.time(work)).await.ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORK: Duration = Duration::from_millis(2);

    #[tokio::test]
    async fn work_is_counted_on_the_task_and_on_a_thread_that_it_starts() {
        let meter = Meter::default();
        let both = async {
            std::thread::sleep(WORK);
            spawn_blocking(|| std::thread::sleep(WORK)).await
        };
        meter.clone().measure(Box::pin(both)).await;
        assert!(meter.take() >= 2 * WORK);
        assert_eq!(meter.take(), Duration::ZERO);
    }

    #[tokio::test(start_paused = true)]
    async fn waiting_is_no_work() {
        let meter = Meter::default();
        meter.clone().measure(Box::pin(tokio::time::sleep(WORK))).await;
        assert_eq!(meter.take(), Duration::ZERO);
    }
}

use std::sync::Arc;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

use parlor_server::storage::{Call, Storage, in_memory};

/// Storage that can be made to fail, as when the disk fills or the server is killed.
pub(crate) struct Failing {
    pub(crate) inner: Arc<dyn Storage>,
    calls_left: AtomicIsize,
    failures_left: AtomicIsize,
}

impl Failing {
    pub(crate) fn new() -> Arc<Self> {
        let inner = in_memory().expect("SQLite works in memory");
        Arc::new(Self { inner, calls_left: 0.into(), failures_left: 0.into() })
    }

    /// Lets so many calls through, fails so many, and then works again.
    pub(crate) fn fail_after(&self, calls: isize, failures: isize) {
        self.calls_left.store(calls, Relaxed);
        self.failures_left.store(failures, Relaxed);
    }
}

impl Storage for Failing {
    fn submit(&self, call: Call) {
        if self.calls_left.fetch_sub(1, Relaxed) > 0
            || self.failures_left.fetch_sub(1, Relaxed) <= 0
        {
            self.inner.submit(call);
        }
    }
}

use std::io;

use tokio::runtime::{Builder, Runtime};

/// A few moves at a time go all the way through, while their memory is still in the processor's cache.
/// With 1,000 tables in memory, that saves 6%.
const SOCKETS_AT_A_TIME: usize = 32;
const TASKS_BEFORE_MORE_SOCKETS: u32 = 512;

/// One thread serves thousands of tables, and saves the cost of waking others. The disk has its own.
pub fn executor() -> io::Result<Runtime> {
    Builder::new_current_thread()
        .enable_all()
        .max_io_events_per_tick(SOCKETS_AT_A_TIME)
        .event_interval(TASKS_BEFORE_MORE_SOCKETS)
        .build()
}

//! The date on the host's computer, which is right at each start and may jump at any time after.

use std::cell::Cell;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rand::RngExt;
use rusqlite::Connection;

use crate::context::Context;

/// The day on which every run takes place.
const TODAY: u32 = 1_800_000_000;

thread_local! {
    static DATE: Cell<u32> = const { Cell::new(TODAY) };
}

pub(crate) fn read() -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(DATE.get().into())
}

pub(crate) fn put_right() {
    DATE.set(TODAY);
}

pub(crate) fn jump(context: &mut Context) {
    DATE.set(context.rng.random());
}

pub(crate) fn check_that_every_result_counts_today(sql: &Connection) {
    let too_early = "SELECT count(*) FROM results WHERE at < ?1";
    assert_eq!(sql.query_one(too_early, [TODAY], |row| row.get(0)), Ok(0), "lost from today");
}

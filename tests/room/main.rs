//! The real server, spoken to in its protocol. Time is paused, so every wait is exact and free.

mod admin;
mod auth;
mod chat;
mod cheering;
mod clocks;
mod failing;
mod forgetting;
mod frames;
mod greedy;
mod groups;
mod history;
mod ladder;
mod leavers;
mod matches;
mod moderation;
mod names;
mod pausing;
mod peers;
mod queue;
mod quota;
mod repeats;
mod requests;
mod signing_out;
mod table_access;
mod tournament;
mod web;
mod word_filter;
mod work;

use std::time::Duration;

use tokio::time::Instant;

/// How many seconds of the server's time pass before `event`.
async fn seconds_until(event: impl Future) -> u64 {
    let start = Instant::now();
    event.await;
    start.elapsed().as_secs()
}

async fn seconds_pass(seconds: u64) {
    tokio::time::sleep(Duration::from_secs(seconds)).await;
}

/// No task runs for this long, as when the process is stopped.
async fn server_sleeps(seconds: u64) {
    tokio::time::advance(Duration::from_secs(seconds)).await;
}

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;

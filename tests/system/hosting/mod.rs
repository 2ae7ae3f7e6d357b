//! Starting, controlling and stopping a room.

mod admin;
mod classes;
mod host_page;
mod left_running;
mod log;
#[cfg(unix)]
mod sleeping;

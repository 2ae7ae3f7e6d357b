//! What any program of the project needs: its arguments, signals and log.

pub(super) mod arguments;
pub(super) mod executor;
pub(super) mod logging;
pub(super) mod non_blocking;
pub(super) mod signals;

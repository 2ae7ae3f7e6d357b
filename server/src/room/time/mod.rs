//! The room's clock, and what else is counted by time.

pub(super) mod clock;
pub(super) mod rate_limit;
pub(super) mod sleep;
mod wall_clock;

//! A table as one viewer sees it, and how that follows from its events.

mod cause;
mod cost;
mod dealers;
pub(crate) mod ending;
pub(crate) mod follower;
mod happening;
pub(crate) mod leaving;
pub(crate) mod moment;
pub(crate) mod podium;
pub(crate) mod prompt;
pub(crate) mod queue;
pub(crate) mod regroup;
pub(crate) mod seat;
pub(crate) mod status;
pub(crate) mod story;
pub(crate) mod view;

//! A Swiss tournament of Pig, played at ordinary tables that know nothing of it.
//!
//! Every change is saved before anyone is told of it, and results are read from the stored games,
//! so a restart picks up wherever the last run stopped.

mod notices;
mod pairing;
mod scheduler;
mod service;
mod standings;
#[cfg(test)]
mod tests;
mod timing;

pub(super) use scheduler::Scheduler;
pub(super) use service::Tournaments;

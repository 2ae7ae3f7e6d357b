//! The real programs, over real TCP.

mod bad_input;
mod kills;
mod readme;
mod samples;
mod storage;
mod tables;

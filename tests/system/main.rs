//! The real programs, over real TCP.

mod bad_input;
mod company;
mod controls;
mod identity;
mod kills;
mod log;
mod readme;
mod returning;
mod samples;
mod storage;
mod tables;

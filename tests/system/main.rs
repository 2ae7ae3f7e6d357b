//! The real programs, over real TCP.

mod bad_input;
mod readme;
mod samples;
mod tables;

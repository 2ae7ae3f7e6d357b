//! The real programs, over real TCP.

mod samples;

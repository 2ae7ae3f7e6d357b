//! The real programs, over real TCP.

mod bad_input;
mod cheats;
mod company;
mod controls;
#[cfg(target_os = "linux")]
mod full_screen;
mod history;
mod identity;
mod kills;
mod log;
mod one_keyboard;
mod readme;
mod releases;
mod returning;
mod samples;
mod storage;
mod tables;
mod tournament;
mod usage;

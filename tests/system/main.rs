//! The real programs, over real TCP.

mod arena;
mod bad_input;
mod bots;
mod cheats;
mod coach;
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
mod web;

//! The real programs, over real TCP.

mod arena;
mod bad_input;
mod bots;
mod chat;
mod cheats;
mod forgetting;
#[cfg(target_os = "linux")]
mod full_screen;
mod greedy;
mod groups;
#[cfg(target_os = "linux")]
mod hang_up;
mod history;
mod hosting;
mod identity;
mod kills;
mod ladder;
mod leaving;
mod manual;
mod matches;
mod names;
mod odds;
mod one_keyboard;
mod pausing;
mod readme;
mod reconnecting;
mod releases;
mod report;
mod results;
mod samples;
mod shared_computer;
#[cfg(target_os = "linux")]
mod ssh;
mod storage;
#[cfg(target_os = "linux")]
mod suspending;
mod tables;
mod tournament;
mod typing;
mod usage;
mod web;
mod winner_stays;

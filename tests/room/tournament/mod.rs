//! Tournaments, from signing up to the last standings.

mod archive;
mod board;
mod full_length;
mod hosting;
mod setting_up;
mod showing_up;
mod timed;
mod waiting;

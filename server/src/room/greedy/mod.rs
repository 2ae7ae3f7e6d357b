//! Greedy Pig, which stands beside the tables. One task owns the game.
//!
//! `service` is the room's way to that `task`. `pace` says when the game moves on, `audience` tells
//! the players and the board, and `orders` has what the host can do.

mod audience;
mod orders;
mod pace;
mod service;
mod task;

pub(crate) use audience::{Face, SLIDES, Scene};
pub(super) use service::Greedy;

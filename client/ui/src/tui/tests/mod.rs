//! The real screens, model, link and server, under paused time and with no terminal.
//!
//! After a change to a screen, write the snapshots afresh and read their diff:
//!
//! ```sh
//! INSTA_UPDATE=always cargo test --workspace --lib tui
//! ```

mod double_press;
mod endings;
mod fit;
mod keys;
mod pacing;
mod pictures;
mod review;
mod screen;
mod tour;
mod typing;
mod up_to_date;
mod warnings;

//! The real programs, started and driven as a person or a script would.
//!
//! Everything here panics when something is amiss, since that is how a test fails.

mod programs;
mod room;
mod terminal;

pub use programs::{parlor, parlor_server};
pub use room::Room;
pub use terminal::{Ending, Terminal};

//! The real programs, driven as a person or a script would, and the real server under paused time.
//!
//! Everything here panics when something is amiss, since that is how a test fails.

pub mod games;
mod guest;
mod hall;
mod programs;
mod relay;
mod room;
mod terminal;
#[cfg(target_os = "linux")]
mod window;

pub use guest::{Guest, entry, greet};
pub use hall::Hall;
pub use programs::{parlor, parlor_server};
pub use relay::{Relay, Way};
pub use room::Room;
pub use terminal::{Ending, Terminal};
#[cfg(target_os = "linux")]
pub use window::Window;

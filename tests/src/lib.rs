//! The real programs, driven as a person or a script would, and the real server under paused time.
//!
//! Everything here panics when something is amiss, since that is how a test fails.

#[cfg(target_os = "linux")]
mod emulator;
pub mod games;
mod in_process_server;
mod open_ssh;
mod programs;
mod proxy;
mod script;
mod scripted_player;
mod ssh_client;
pub mod strategy;
mod terminal;
mod test_client;
mod test_server;

#[cfg(target_os = "linux")]
pub use emulator::TerminalEmulator;
pub use in_process_server::InProcessServer;
pub use open_ssh::OpenSsh;
pub use programs::{Build, parlor, parlor_server};
pub use proxy::{Direction, Proxy};
pub use script::Script;
pub use scripted_player::{OutOfSequence, ScriptedPlayer};
pub use ssh_client::SshClient;
#[cfg(unix)]
pub use terminal::pseudo_terminal;
pub use terminal::{Exit, TIMEOUT, Terminal};
pub use test_client::{TestClient, entry, greet};
pub use test_server::TestServer;

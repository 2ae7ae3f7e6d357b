//! A server as a running process: its flags, data folder, signals and log, and how it is found.
//!
//! `parlor-server` and `parlor host` both open a room through this. It holds no rule of the room.

mod addresses;
mod announcement;
mod arguments;
mod banner;
mod data_folder;
mod host_key;
mod hosted;
mod logging;
mod non_blocking;
mod options;
mod signals;

pub use arguments::{completions, parse_arguments};
pub use data_folder::DataFolder;
pub use host_key::HostKey;
pub use hosted::Hosted;
pub use logging::LogFormat;
pub use non_blocking::NonBlocking;
pub use options::HostOptions;
pub use signals::{Stop, StopSignals};

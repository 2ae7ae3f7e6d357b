//! A server as a running process: its flags, data folder, signals and log, and how it is found.
//!
//! `parlor-server` and `parlor host` both open a room through this. It holds no rule of the room.

mod addresses;
mod announcement;
mod arguments;
mod banner;
mod classes;
mod data_folder;
mod failure;
mod host_key;
mod host_page;
mod hosted;
mod logging;
mod non_blocking;
mod options;
mod signals;
mod ssh;
mod stored_results;

pub use arguments::{completions, parse_arguments};
pub use classes::Class;
pub use data_folder::DataFolder;
pub use host_key::HostKey;
pub use host_page::HostPageFile;
pub use hosted::Hosted;
pub use logging::LogFormat;
pub use non_blocking::NonBlocking;
pub use options::HostOptions;
pub use signals::{Stop, StopSignals};
pub use ssh::{GuestAccess, SSH_PLACEHOLDER, SshListener};
pub use stored_results::stored_results;

//! A server as a running process: its flags, data folder, signals and log, and how it is found.
//!
//! `parlor-server` and `parlor host` both open a room through this. It holds no rule of the room.

mod addresses;
mod announcement;
mod banner;
mod data;
mod failure;
mod hosted;
mod options;
mod process;
mod ssh;

pub use crate::limits::CLASS_LIST_BYTES;
pub use data::class_list::set_class_list;
pub use data::classes::Class;
pub use data::folder::DataFolder;
pub use data::host_key::HostKey;
pub use data::host_page::HostPageFile;
pub use data::stored_results::stored_results;
pub use hosted::Hosted;
pub use options::HostOptions;
pub use process::arguments::{completions, parse_arguments};
pub use process::logging::{LogFormat, requested_logs};
pub use process::non_blocking::NonBlocking;
pub use process::signals::{Stop, StopSignals};
pub use ssh::{GuestAccess, SshListener};

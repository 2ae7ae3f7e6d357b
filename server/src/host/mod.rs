//! A server as a running process: its flags, data folder, signals and log, and how it is found.
//!
//! `parlor-server` and `parlor host` both open a room through this. It holds no rule of the room.

mod addresses;
mod announcement;
mod backup;
mod data;
mod failure;
mod hosted;
mod options;
mod process;
mod ssh;

pub use crate::limits::CLASS_LIST_BYTES;
pub use backup::{back_up, restore};
pub use data::class_list::set_class_list;
pub use data::classes::Class;
pub use data::details::RoomDetails;
pub use data::folder::DataFolder;
pub use data::host_key::HostKey;
pub use data::host_page::HostPageFile;
pub use data::running::RunningRoom;
pub use data::stored_results::stored_results;
pub use hosted::Hosted;
pub use options::HostOptions;
pub use process::arguments::{completions, parse_arguments};
pub use process::executor::executor;
pub use process::logging::{LogFormat, requested_logs};
pub use process::non_blocking::NonBlocking;
pub use process::signals::{Stop, StopSignals};

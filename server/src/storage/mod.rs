//! Where a server keeps its players and tables: SQLite, on disk or in memory.
//!
//! The server hands each `Call` to a [`Storage`], which decides when and where to run it on its
//! `Database`. A test's own `Storage` can delay or lose any call, before or after it commits.

mod backend;
mod call;
mod checkpoint;
mod damage;
mod database;
mod disk;
mod error;
mod memory;
mod outside;
pub(crate) mod private_file;
mod queries;
pub(crate) mod records;
mod space;
mod store;
mod uri;
mod writer;

pub use backend::Storage;
pub use call::Call;
pub(crate) use damage::DATABASE;
#[cfg(any(fuzzing, test))]
pub use damage::fuzzing::read_write_ahead_log;
pub use database::Database;
pub use disk::{OpenError, on_disk};
pub(crate) use disk::{is_in_use, is_locked, lock};
pub use error::StorageError;
pub use memory::in_memory;
pub(crate) use outside::{
    beside_a_server, check, copy_into, has_a_room, private_key_in, read_only,
};
pub use queries::player_names;
pub(crate) use queries::{Erasure, KnownPlayer, Ranked, StandingsQuery, StoredResult};
pub(crate) use store::Store;

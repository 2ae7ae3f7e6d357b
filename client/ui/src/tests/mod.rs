//! Whole views, on terminals that exist only in memory.

mod many;
pub(super) mod server;

//! Who is connected and which tables are open, with the way to reach each.

pub(super) mod client_handle;
pub(super) mod directory;
pub(super) mod listing;
pub(super) mod outbox;
pub(super) mod peer;
pub(super) mod table_codes;
pub(super) mod table_handle;

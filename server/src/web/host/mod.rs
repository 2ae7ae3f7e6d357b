//! The host's page. Its messages are private to it, and are no part of `/api/v1`.
//!
//! It opens only on the server's own computer, since its key travels unencrypted, and only with
//! that key, since others may be on that computer too.

mod class_list;
mod key;
mod people;
pub(super) mod session;
mod tournament;
mod view;

pub(super) use key::{only_on_this_computer, page};
pub(super) use session::run_session;

//! The JSON that the page and scripts speak over a WebSocket.

pub(super) mod browser;
pub(super) mod forms;
pub(super) mod message;
pub(super) mod reply;
pub(super) mod socket;
pub(super) mod table;
pub(super) mod text;
pub(super) mod view_stream;

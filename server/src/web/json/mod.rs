//! The JSON that the page and scripts speak over a WebSocket.

pub(super) mod browser;
mod forms;
pub(super) mod from_browser;
mod patch;
mod reply;
pub(super) mod socket;
pub(super) mod step;
pub(super) mod text;
pub(super) mod to_browser;
mod view_stream;

//! The page, the projector's board, and the JSON that they and scripts speak over WebSocket.

mod board;
mod browser;
mod config;
mod files;
mod forms;
mod guard;
mod json;
mod json_socket;
mod message;
mod qr;
mod reply_json;
mod routes;
mod site;
mod table_json;
mod view_stream;

pub use config::{WebConfig, WebUrl};
pub use qr::Qr;
pub(super) use site::Site;

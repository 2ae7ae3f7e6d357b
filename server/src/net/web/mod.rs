//! The page, the projector's board, and the JSON that they and scripts speak over WebSocket.

mod board;
mod browser;
mod bundle;
mod config;
mod files;
mod forms;
mod guard;
mod host;
mod http;
mod json;
mod json_socket;
mod message;
mod qr;
mod reply_json;
mod routes;
mod security_policy;
mod site;
mod table_json;
mod view_stream;

pub use config::{WebConfig, WebUrl};
pub use qr::Qr;
pub(super) use site::Site;

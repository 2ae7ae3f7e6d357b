//! The page, the projector's board, and the JSON that they and scripts speak over WebSocket.

mod board;
mod browser;
mod config;
mod felt;
mod files;
mod guard;
mod json;
mod json_socket;
mod message;
mod narrator;
mod qr;
mod reader;
mod routes;
mod site;
mod view;

pub use config::{WebConfig, WebUrl};
pub use qr::Qr;
pub(super) use site::Site;

//! The page, the projector's board, and the JSON that they and scripts speak over WebSocket.

mod board;
mod greedy;
mod host;
mod http;
mod json;
mod requests;
mod routes;
mod site;
#[cfg(test)]
mod types;

pub(crate) use site::Site;

//! The HTTP and WebSocket side, spoken to as a script would. The page's tests are in `tests/browser`.

mod board;
mod format;
mod host;
mod http;
mod patches;
mod play;
mod view;

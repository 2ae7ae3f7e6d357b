//! All that the model cannot do for itself: servers, links and files.

mod backend;
mod bot_driver;
pub(crate) mod export;
mod host;
mod local;
mod opponent;
mod options;
mod profile;
pub(crate) mod room_process;
pub(crate) mod saving;
mod signals;
mod solo;

pub(crate) use bot_driver::{BotDriver, marked};
pub(crate) use host::stop;
pub(crate) use local::LocalRuntime;
pub(crate) use options::RuntimeOptions;
pub(crate) use signals::Signals;

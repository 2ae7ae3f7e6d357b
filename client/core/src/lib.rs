//! A Parlor client with no terminal: a [`link`] to a server, and the [`Model`] that every view presents.
//!
//! A view gives the model each [`Input`], and a [`Runtime`] carries out the [`Effect`]s that it returns.

#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

mod command;
mod dialog;
mod effect;
mod failure;
mod input;
mod line;
pub mod link;
mod model;
mod runtime;
mod servers;
mod startup;

pub use command::*;
pub use dialog::{Choice, Dialog};
pub use effect::{Credentials, Effect, PersonId};
pub use failure::Failure;
pub use input::Input;
pub use line::{Line, Tone, printable};
pub use model::Model;
pub use model::arriving::sign_in::RefusedName;
pub use model::lookups::format;
pub use model::room::Room;
pub use model::table::audit::{Auditor, Check};
pub use model::table::copy::TableCopy;
pub use model::table::reviews::Reviewed;
pub use model::table::session::TableSession;
pub use runtime::Runtime;
pub use servers::{
    BusyPort, FoundRoom, Hosting, NOTHING_FOUND, SavedProfile, ServerInfo, not_over_ssh,
};
pub use startup::Startup;

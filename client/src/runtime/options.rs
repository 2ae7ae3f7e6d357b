use std::path::PathBuf;

use parlor_protocol::Secret;
use parlor_rules::Rehearsal;
use parlor_server::host::HostOptions;

use super::bot_driver::BotDriver;

/// What the command line says about files and servers.
#[derive(Clone, Debug)]
pub(crate) struct RuntimeOptions {
    pub(crate) data: Option<PathBuf>,
    pub(crate) draws: Option<Rehearsal>,
    pub(crate) hosting: HostOptions,
    /// For a room that is hosted here.
    pub(crate) password: Option<Secret>,
    /// Use the host key in the server's data folder, unless another file is named.
    pub(crate) admin: bool,
    pub(crate) admin_key: Option<PathBuf>,
    pub(crate) piped: bool,
    /// For a solo game, which is then not stored.
    pub(crate) opponent: Option<BotDriver>,
}

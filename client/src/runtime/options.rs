use std::io;
use std::path::PathBuf;

use parlor_protocol::Secret;
use parlor_server::Rehearsal;
use parlor_server::hosting::{HostOptions, SshListener};
use tokio::sync::oneshot;

use super::opponent::Opponent;

/// What the command line says about files and servers.
#[derive(Clone, Debug)]
pub(crate) struct RuntimeOptions {
    pub(crate) data: Option<PathBuf>,
    pub(crate) draws: Option<Rehearsal>,
    pub(crate) hosting: HostOptions,
    /// Starts serving ssh, for a room that is hosted here. It is passed in since it runs views.
    pub(crate) ssh: Option<fn(SshListener) -> io::Result<SshService>>,
    /// For a room that is hosted here.
    pub(crate) password: Option<Secret>,
    /// Use the host key in the server's data folder, unless another file is named.
    pub(crate) admin: bool,
    pub(crate) admin_key: Option<PathBuf>,
    pub(crate) piped: bool,
    /// For a solo game, which is then not stored.
    pub(crate) opponent: Option<Opponent>,
}

/// What runs a client for each guest, until the room stops.
pub(crate) struct SshService {
    /// That of the host key, as ssh shows it to a newcomer.
    pub(crate) fingerprint: String,
    /// It closes once every guest has their terminal back.
    pub(crate) finished: oneshot::Receiver<()>,
}

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fmt};

use tempfile::TempDir;

use crate::machine::Machine;
use crate::process::Process;
use crate::{Failure, tls};

/// A server, and the way that it is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum Contender {
    /// A relay with no rules
    Floor,
    /// Parlor with --in-memory, over plain frames
    Memory,
    /// Parlor, synced to disk, over plain frames
    Stored,
    /// Parlor as it is used: synced to disk, over TLS
    Tls,
    /// Parlor as a phone uses it: synced to disk, with JSON over a WebSocket
    Web,
    /// With no storage or encryption
    Colyseus,
    /// Colyseus, synced to disk, over TLS
    ColyseusTls,
    Boardgame,
}

/// Starts each contender, on the server core and in a scratch folder.
pub(crate) struct Launcher {
    pub(crate) machine: Machine,
    parlor: PathBuf,
    scratch: TempDir,
}

const PEERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/bench/peers");

impl Launcher {
    pub(crate) fn new(parlor: Option<PathBuf>, disk: Option<PathBuf>) -> Result<Self, Failure> {
        let parlor = parlor.unwrap_or_else(|| parlor_tests::parlor_server().get_program().into());
        let parlor = std::path::absolute(parlor)?;
        // The usual temporary folder is often in memory, where a sync costs nothing.
        let disk = disk.unwrap_or(env::current_exe()?.with_file_name(""));
        let scratch = TempDir::with_prefix_in("parlor-bench-", &disk).map_err(|cause| {
            format!("Cannot write in {} ({cause}). Choose a folder with --data.", disk.display())
        })?;
        Ok(Self { machine: Machine::prepare(scratch.path())?, parlor, scratch })
    }

    /// The `parlor` that lies beside the server.
    pub(crate) fn client(&self) -> PathBuf {
        self.parlor.with_file_name("parlor")
    }

    /// An empty data folder, which lasts until the benchmark ends.
    pub(crate) fn folder(&self) -> Result<PathBuf, Failure> {
        Ok(TempDir::new_in(&self.scratch)?.keep())
    }

    pub(crate) fn start(&self, contender: Contender) -> Result<Process, Failure> {
        let command = match contender {
            Contender::Floor => command(env::current_exe()?, ["--floor"]),
            Contender::Memory => self.parlor(["--in-memory"]),
            Contender::Stored | Contender::Tls | Contender::Web => {
                return self.start_parlor_in(&self.folder()?);
            }
            Contender::Colyseus => self.peer("colyseus.js")?,
            Contender::ColyseusTls => {
                let (mut node, folder) = (self.peer("colyseus.js")?, self.folder()?);
                tls::write_key(&folder)?;
                node.arg(folder.canonicalize()?);
                node
            }
            Contender::Boardgame => self.peer("boardgame.js")?,
        };
        Process::start(command, &self.machine)
    }

    pub(crate) fn start_parlor_in(&self, folder: &Path) -> Result<Process, Failure> {
        Process::start(self.parlor([Path::new("--data"), folder]), &self.machine)
    }

    /// Every game takes its cards and dice from `draws`.
    pub(crate) fn start_rehearsal_in(
        &self,
        folder: &Path,
        draws: &str,
    ) -> Result<Process, Failure> {
        let mut parlor = self.parlor([Path::new("--data"), folder]);
        parlor.args(["--draws", draws]);
        Process::start(parlor, &self.machine)
    }

    /// Starts Parlor with every limit as it usually is.
    pub(crate) fn start_with_the_usual_limits(&self) -> Result<Process, Failure> {
        let mut parlor = command(&self.parlor, ["--bind", "127.0.0.1:0", "--data"]);
        parlor.arg(self.folder()?);
        Process::start(parlor, &self.machine)
    }

    /// Starts Parlor under strace, which holds up each of its syncs and nothing else.
    pub(crate) fn start_parlor_on_slow_disk(&self, delay: Duration) -> Result<Process, Failure> {
        let inject = format!("--inject=fsync,fdatasync:delay_exit={}", delay.as_micros());
        let mut strace = command("strace", ["-D", "-f", "--seccomp-bpf", "-o", "/dev/null"]);
        let parlor = self.parlor([Path::new("--data"), &self.folder()?]);
        strace.args(["--trace=fsync,fdatasync", &inject]);
        strace.arg(parlor.get_program()).args(parlor.get_args());
        Process::start(strace, &self.machine)
    }

    fn parlor(&self, storage: impl IntoIterator<Item: AsRef<Path>>) -> Command {
        // The rate limit is out of reach and not lifted, so that keeping to it is paid for.
        let mut parlor = command(&self.parlor, ["--bind", "127.0.0.1:0", "--max-rate", "1000000"]);
        parlor.args(storage.into_iter().map(|word| word.as_ref().to_owned()));
        parlor.env_remove("PARLOR_PASSWORD").env_remove("RUST_LOG");
        parlor
    }

    fn peer(&self, script: &str) -> Result<Command, Failure> {
        if !Path::new(PEERS).join("node_modules").exists() {
            let npm = command("npm", ["ci"]).current_dir(PEERS).stdout(Stdio::null()).status();
            if !npm.is_ok_and(|status| status.success()) {
                return Err(
                    format!("`npm ci` failed in {PEERS}. Install Node.js 22.13 or later.").into()
                );
            }
        }
        let mut node = command("node", [script]);
        node.current_dir(PEERS).env("NODE_ENV", "production");
        node.env("NODE_COMPILE_CACHE", self.scratch.path().canonicalize()?.join("compiled"));
        Ok(node)
    }
}

fn command<const N: usize>(program: impl AsRef<Path>, arguments: [&str; N]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(arguments);
    command
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Floor => "The floor",
            Self::Memory => "Parlor, in memory, plain",
            Self::Stored => "Parlor, stored, plain",
            Self::Tls => "Parlor, stored, TLS",
            Self::Web => "Parlor, stored, WebSocket",
            Self::Colyseus => "Colyseus, bare",
            Self::ColyseusTls => "Colyseus, stored, TLS",
            Self::Boardgame => "boardgame.io",
        })
    }
}

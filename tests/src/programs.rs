use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use escargot::format::Message;

/// The two programs, as built from one version of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Build {
    client: PathBuf,
    server: PathBuf,
}

/// The client, freshly built.
pub fn parlor() -> Command {
    Build::current().client()
}

/// The server, freshly built.
pub fn parlor_server() -> Command {
    Build::current().server()
}

impl Build {
    /// The workspace's own, which the first call builds.
    pub fn current() -> Self {
        static BUILT: LazyLock<Vec<PathBuf>> = LazyLock::new(build_workspace);
        let find = |program: &str| {
            let path = BUILT.iter().find(|path| path.file_stem().is_some_and(|it| it == program));
            path.expect("the workspace builds this program").clone()
        };
        Self { client: find("parlor"), server: find("parlor-server") }
    }

    /// The programs in `folder`, if both are there.
    pub fn in_folder(folder: &Path) -> Option<Self> {
        let find =
            |program| Some(folder.join(format!("{program}{EXE_SUFFIX}"))).filter(|it| it.exists());
        Some(Self { client: find("parlor")?, server: find("parlor-server")? })
    }

    pub fn client(&self) -> Command {
        command(&self.client)
    }

    pub fn server(&self) -> Command {
        command(&self.server)
    }
}

/// Leaves out any settings of the person who runs the tests.
fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    for setting in ["PARLOR_SERVER", "PARLOR_PASSWORD", "PARLOR_PIN", "RUST_LOG", "NO_COLOR"] {
        command.env_remove(setting);
    }
    command
}

/// Builds the whole workspace, so that its dependencies get the same features as for the tests.
fn build_workspace() -> Vec<PathBuf> {
    let mut build = escargot::CargoBuild::new()
        .manifest_path(concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.toml"))
        .args(["--workspace", "--bins"]);
    // Cargo sets these for a test. A build script that watches them would run again on every test run.
    for (setting, _) in std::env::vars()
        .filter(|(it, _)| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_"))
    {
        build = build.env_remove(setting);
    }
    // What is timed is what is shipped.
    if !cfg!(debug_assertions) {
        build = build.args(["--profile", "dist"]);
    }
    let messages =
        build.exec().expect("cargo runs").map(|message| message.expect("the programs build"));
    let executables = messages.filter_map(|message| match message.decode() {
        Ok(Message::CompilerArtifact(artifact)) => artifact.executable.map(Into::into),
        _ => None,
    });
    executables.collect()
}

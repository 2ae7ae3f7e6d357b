use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use escargot::format::Message;

/// The client, freshly built.
pub fn parlor() -> Command {
    command("parlor")
}

/// The server, freshly built.
pub fn parlor_server() -> Command {
    command("parlor-server")
}

fn command(program: &str) -> Command {
    static BUILT: LazyLock<Vec<PathBuf>> = LazyLock::new(build);
    let path = BUILT.iter().find(|path| path.file_stem().is_some_and(|stem| stem == program));
    let mut command = Command::new(path.expect("the workspace builds this program"));
    for setting in ["PARLOR_SERVER", "PARLOR_PASSWORD", "PARLOR_PIN", "RUST_LOG", "NO_COLOR"] {
        command.env_remove(setting);
    }
    command
}

/// Builds the whole workspace, so that its dependencies get the same features as for the tests.
fn build() -> Vec<PathBuf> {
    let mut build = escargot::CargoBuild::new()
        .manifest_path(concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.toml"))
        .args(["--workspace", "--bins"]);
    // Cargo sets these for a test. A build script that watches them would run again on every test run.
    for (setting, _) in std::env::vars()
        .filter(|(it, _)| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_"))
    {
        build = build.env_remove(setting);
    }
    if !cfg!(debug_assertions) {
        build = build.release();
    }
    let messages =
        build.exec().expect("cargo runs").map(|message| message.expect("the programs build"));
    let executables = messages.filter_map(|message| match message.decode() {
        Ok(Message::CompilerArtifact(artifact)) => artifact.executable.map(Into::into),
        _ => None,
    });
    executables.collect()
}

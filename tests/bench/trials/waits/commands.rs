//! The commands of `parlor`, each from its start to its exit.

use std::path::Path;

use parlor_protocol::Token;
use tokio::process::Command;

use super::pages::PIN;
use super::stopwatch::Stopwatch;
use crate::Failure;
use crate::process::Process;
use crate::tables::parlor::name_for;

pub(super) async fn with_a_server(
    watch: &mut Stopwatch,
    server: &Process,
    folder: &Path,
    student: Token,
) -> Result<(), Failure> {
    let (address, name) = (server.address, name_for(student));
    let signing_in = format!("--server {address} --name {name} --pin {PIN} tables");
    watch.once("A terminal signs in with a PIN", parlor(folder, &signing_in)).await?;
    for command in ["tables", "history", "standings", "standings --csv"] {
        let line = format!("--server {address} --name {name} {command}");
        watch.time(&format!("`parlor {command}`"), async || parlor(folder, &line).await).await?;
    }
    watch.once("`parlor backup`", parlor(folder, "backup all.zip")).await
}

pub(super) async fn with_no_server(watch: &mut Stopwatch, folder: &Path) -> Result<(), Failure> {
    for command in ["odds pig 41 49 22", "results", "results standings", "results report"] {
        watch.time(&format!("`parlor {command}`"), async || parlor(folder, command).await).await?;
    }
    watch.once("`parlor restore`", parlor(folder, "restore all.zip")).await
}

async fn parlor(folder: &Path, line: &str) -> Result<(), Failure> {
    let mut parlor = Command::from(parlor_tests::parlor());
    parlor.current_dir(folder).args(["--data", "."]).args(line.split(' ')).kill_on_drop(true);
    let output = parlor.output().await?;
    let complaint = || String::from_utf8_lossy(&output.stderr).into();
    output.status.success().then_some(()).ok_or_else(complaint)
}

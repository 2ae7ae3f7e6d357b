//! The commands of `parlor`, each from its start to its exit.

use std::path::{Path, PathBuf};

use parlor_protocol::Token;
use tokio::process::Command;

use super::pages::PIN;
use super::stopwatch::Stopwatch;
use crate::Failure;
use crate::process::Process;
use crate::tables::parlor::name_for;

pub(super) struct Commands<'a> {
    pub(super) program: PathBuf,
    /// It is the data folder, and the current one too.
    pub(super) folder: &'a Path,
}

impl Commands<'_> {
    pub(super) async fn with_a_server(
        &self,
        watch: &mut Stopwatch,
        server: &Process,
        student: Token,
    ) -> Result<(), Failure> {
        let options = format!("--server {} --name {}", server.address, name_for(student));
        let signing_in = format!("{options} --pin {PIN} tables");
        watch.once("A terminal signs in with a PIN", self.run(&signing_in)).await?;
        for command in ["tables", "history", "standings", "standings --csv"] {
            let line = format!("{options} {command}");
            watch.time(&format!("`parlor {command}`"), async || self.run(&line).await).await?;
        }
        watch.once("`parlor backup`", self.run("backup all.zip")).await
    }

    pub(super) async fn with_no_server(&self, watch: &mut Stopwatch) -> Result<(), Failure> {
        for command in ["odds pig 41 49 22", "results", "results standings", "results report"] {
            watch.time(&format!("`parlor {command}`"), async || self.run(command).await).await?;
        }
        watch.once("`parlor restore`", self.run("restore all.zip")).await
    }

    async fn run(&self, line: &str) -> Result<(), Failure> {
        let mut parlor = Command::new(&self.program);
        parlor.current_dir(self.folder).args(["--data", "."]).args(line.split(' '));
        let output = parlor.env_remove("PARLOR_SERVER").kill_on_drop(true).output().await?;
        let complaint = || String::from_utf8_lossy(&output.stderr).into();
        output.status.success().then_some(()).ok_or_else(complaint)
    }
}

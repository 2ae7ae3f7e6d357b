//! From a source file or a command line to something that can be run, and running it.

mod command_line;
mod compile;
mod diagnostics;
mod language;
mod process;
mod source;

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::remedy::Remedy;

pub(super) use command_line::CommandLine;
pub(super) use compile::no_room;
pub use language::Language;
pub(super) use process::{Capture, Ending, Outcome, Reader, Run};
pub(super) use source::{Source, file_name, is_in_a_name};

pub(super) struct Program {
    command: CommandLine,
    /// Where it runs. With none, it is the current folder.
    folder: Option<PathBuf>,
    /// If it is in a language that Parlor knows.
    pub(super) source: Option<Source>,
    /// What its author would type to run it. For one that is compiled, only they know.
    pub(super) as_typed: Option<CommandLine>,
    /// A sentence with its compiler's first warning.
    pub(super) warning: Option<String>,
    _build_folder: Option<TempDir>,
}

impl Program {
    pub(super) fn from_command(command: CommandLine) -> Self {
        let (source, as_typed) = (Source::read(command.file()).ok(), Some(command.clone()));
        Self { command, folder: None, source, as_typed, warning: None, _build_folder: None }
    }

    /// Compiles `main` and the `others` of its language in a temporary folder, if they need that.
    pub(super) async fn build(
        main: Source,
        others: Vec<Source>,
        folder: Option<&Path>,
    ) -> Result<Self, Remedy> {
        let build_folder = tempfile::tempdir().map_err(compile::no_room)?;
        let (command, warning) = compile::compile(&main, &others, build_folder.path()).await?;
        let shown = folder.and_then(|it| main.path.strip_prefix(it).ok()).unwrap_or(&main.path);
        let as_typed =
            main.language.interpreter().map(|it| CommandLine::new(it, [&*shown.to_string_lossy()]));
        let (folder, source) = (folder.map(Path::to_owned), Some(main));
        Ok(Self { command, folder, source, as_typed, warning, _build_folder: Some(build_folder) })
    }

    pub(super) async fn run(
        &self,
        run: Run<'_>,
        reader: &mut impl Reader,
    ) -> Result<Outcome, Remedy> {
        let mut command = self.command.command();
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let started = process::run(command, run, reader).await;
        started.map_err(|cause| compile::not_started(&self.command, &cause))
    }
}

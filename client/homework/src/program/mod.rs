//! From a source file or a command line to something that can be run, and running it.

mod command_line;
mod compile;
mod diagnostics;
mod language;
mod likeness;
mod process;
mod source;
mod tokens;
mod tool;
mod toolchain;

use std::path::{Path, PathBuf};

use command_line::python;
use parlor_protocol::Text;
use tool::Tool;

use crate::remedy::Remedy;
use crate::sandbox::{Access, Sandbox};

pub(super) use command_line::CommandLine;
pub(super) use compile::TIME_TO_COMPILE;
pub use language::Language;
pub(super) use likeness::{fingerprint, is_a_starter};
pub(super) use process::{Capture, Ending, Outcome, Patience, Reader, Run};
pub(super) use source::Source;
pub(super) use tokens::is_in_a_name;
pub(super) use toolchain::Toolchain;

pub(super) struct Program {
    sandbox: Sandbox,
    patience: Patience,
    command: CommandLine,
    /// Where it runs.
    folder: PathBuf,
    /// If it is in a language that Parlor knows.
    pub(super) source: Option<Source>,
    /// What its author would type to run it. For one that is compiled, only they know.
    pub(super) as_typed: Option<CommandLine>,
    /// A sentence with its compiler's first warning.
    pub(super) warning: Option<String>,
}

/// A program's files, where they are to be compiled and run.
pub(super) struct Sources {
    pub(super) main: Source,
    /// Those to compile with it.
    pub(super) others: Vec<Source>,
    /// Where its author would run it from.
    pub(super) folder: PathBuf,
}

impl Program {
    /// It runs in the current folder, and may read whatever its words name.
    pub(super) async fn from_command(
        typed: &CommandLine,
        mut sandbox: Sandbox,
        patience: Patience,
    ) -> Result<Self, Remedy> {
        let (folder, confinement) = (PathBuf::from("."), sandbox.confinement);
        // A file in this folder is not on the search path, and yet is surely what was meant.
        let path = match folder.join(&typed.program) {
            here if here.is_file() => here,
            _ => {
                let tool = Tool::find(&typed.program, confinement)
                    .await
                    .ok_or_else(|| not_found(typed))?;
                sandbox.allow(tool.access);
                tool.path
            }
        };
        // A script may ask for it by name.
        if !typed.program.starts_with("python")
            && let Some(python) = Tool::find(python(), confinement).await
        {
            sandbox.allow(python.access);
        }
        let named = typed.arguments.iter().map(PathBuf::from).chain([path.clone(), folder.clone()]);
        sandbox.allow(Access { readable: named.collect(), ..Access::default() });
        let command = CommandLine::new(path, typed.arguments.iter().map(String::as_str));
        let (source, as_typed) = (Source::read(typed.file()).ok(), Some(typed.clone()));
        Ok(Self { sandbox, patience, command, folder, source, as_typed, warning: None })
    }

    /// Compiles the sources, if they need that.
    pub(super) async fn build(
        Sources { main, others, folder }: Sources,
        toolchain: &Toolchain,
        mut sandbox: Sandbox,
        patience: Patience,
    ) -> Result<Self, Remedy> {
        sandbox.allow(toolchain.tool.access.clone());
        sandbox.allow(Access {
            readable: vec![main.path.clone(), folder.clone()],
            ..Access::default()
        });
        let (command, warning) =
            compile::compile(toolchain, &sandbox, patience, &main, &others).await?;
        let shown = main.path.strip_prefix(&folder).unwrap_or(&main.path).to_string_lossy();
        let as_typed = main.language.interpreter().map(|it| CommandLine::new(it, [&*shown]));
        Ok(Self { sandbox, patience, command, folder, source: Some(main), as_typed, warning })
    }

    pub(super) async fn run(
        &self,
        run: Run<'_>,
        reader: &mut impl Reader,
    ) -> Result<Outcome, Remedy> {
        let mut command =
            self.sandbox.command(Path::new(&self.command.program)).map_err(process::not_started)?;
        command.args(&self.command.arguments).current_dir(&self.folder);
        process::run(&self.sandbox, command, self.patience, run, reader).await
    }
}

fn not_found(command: &CommandLine) -> Remedy {
    Remedy::new(format!(
        "It could not be started: {} was not found. Give hold10, hold20, perfect, a file, a \
         folder, or a command such as 'python3 bot.py'.",
        Text::lossy(&command.program)
    ))
}

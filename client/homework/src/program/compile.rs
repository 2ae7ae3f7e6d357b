//! Compiling a bot in its sandbox.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, iter};

use super::command_line::CommandLine;
use super::diagnostics::Diagnostics;
use super::language::Language;
use super::process::{self, Capture, Ending, Patience, Run};
use super::source::Source;
use super::toolchain::{Recipe, Toolchain};
use crate::remedy::{Blame, Remedy};
use crate::sandbox::Sandbox;

/// A compiler is silent while it works, and the first run of some takes a while.
pub(crate) const TIME_TO_COMPILE: Duration = Duration::from_secs(90);

/// Gives the command that runs the program, and any warning.
pub(super) async fn compile(
    toolchain: &Toolchain,
    sandbox: &Sandbox,
    patience: Patience,
    main: &Source,
    others: &[Source],
) -> Result<(CommandLine, Option<String>), Remedy> {
    let (tool, folder) = (&toolchain.tool.path, sandbox.scratch().join("build"));
    let sources: Vec<&Source> = iter::once(main).chain(others).collect();
    let stage = |(number, source): (usize, &&Source)| {
        stage(source, &folder.join(number.to_string())).map_err(Remedy::not_copied)
    };
    if main.language.interpreter().is_some() {
        let script =
            if main.is_utf16 { stage((0, &main))? } else { Path::new(".").join(&main.path) };
        return Ok((CommandLine::new(tool, [&*script.to_string_lossy()]), None));
    }
    let staged: Vec<PathBuf> = sources.iter().enumerate().map(stage).collect::<Result<_, _>>()?;
    let Recipe { options, libraries, run } = toolchain.recipe(main, &folder)?;
    let mut command = sandbox.command(tool).map_err(process::not_started)?;
    // In another language, "error" would not be found in what it says.
    command.current_dir(&folder).env("LC_MESSAGES", "C").env("LANGUAGE", "en");
    command.args(options).args(&staged).args(libraries);

    // A compiler may print any number of lines.
    let mut output = Capture::of(usize::MAX >> 8);
    let patience = Patience { idle: TIME_TO_COMPILE, ..patience };
    let outcome = process::run(sandbox, command, patience, Run::new(""), &mut output).await?;
    let text = outcome.errors + &String::from_utf8_lossy(&output.bytes);
    let said = Diagnostics { text: &text, sources: &sources, staged: &staged };
    match outcome.ending {
        Ending::Exited(status) if status.success() => {
            if Path::new(&run.program).starts_with(&folder) {
                let_it_run(run.program.as_ref()).map_err(Remedy::not_copied)?;
            }
            Ok((run, said.first_warning()))
        }
        Ending::Exited(_) | Ending::Stopped => Err(said.first_error().after(outcome.wall)),
        Ending::Idle(time) | Ending::Slow(time) => {
            let words = format!("It had not compiled after {} s. Make it simpler.", time.as_secs());
            Err(Remedy::new(words).blaming(Blame::MaybeLoad))
        }
    }
}

/// Writes a copy in UTF-8, under a name that the tool accepts whatever a course site has called it.
fn stage(source: &Source, folder: &Path) -> io::Result<PathBuf> {
    let file = folder.join(match source.language {
        Language::Java => source.java_names().0,
        Language::C => "bot.c".to_owned(),
        Language::Cpp => "bot.cpp".to_owned(),
        Language::CSharp => "bot.cs".to_owned(),
        Language::Python | Language::JavaScript => source.name().to_string(),
    });
    fs::create_dir_all(folder)?;
    fs::write(&file, &source.text).map(|()| file)
}

/// A confined linker cannot change a file's mode.
fn let_it_run(_program: &Path) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(_program, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

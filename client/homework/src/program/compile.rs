//! Compiling with what is installed.

use std::env::consts::EXE_SUFFIX;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, iter};

use parlor_protocol::Text;

use super::command_line::CommandLine;
use super::diagnostics::Diagnostics;
use super::language::Language;
use super::process::{self, Capture, Ending, Run};
use super::source::Source;
use crate::remedy::Remedy;

/// A compiler is silent while it works, and the first run of some takes a while.
const TIME_TO_COMPILE: Duration = Duration::from_secs(90);

/// It takes whichever version of .NET the installed SDK is for, and allows what its own template does.
const DOTNET_PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><ImplicitUsings>enable</ImplicitUsings><UseAppHost>false</UseAppHost>
<TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
<UseSharedCompilation>false</UseSharedCompilation><NuGetAudit>false</NuGetAudit>
</PropertyGroup></Project>"#;

/// Gives the command that runs the program, and any warning. All that it writes is in `folder`.
pub(super) async fn compile(
    main: &Source,
    others: &[Source],
    folder: &Path,
) -> Result<(CommandLine, Option<String>), Remedy> {
    let tool = find_tool(main)?;
    let sources: Vec<&Source> = iter::once(main).chain(others).collect();
    let stage =
        |(number, source): (usize, &&Source)| stage(source, &folder.join(number.to_string()));
    if main.language.interpreter().is_some() {
        let script = if main.is_utf16 {
            stage((0, &main)).map_err(no_room)?
        } else {
            Path::new(".").join(&main.path)
        };
        return Ok((CommandLine::new(tool, [&*script.to_string_lossy()]), None));
    }
    let staged: Vec<PathBuf> =
        sources.iter().enumerate().map(stage).collect::<Result<_, _>>().map_err(no_room)?;
    let (options, run) = recipe(tool, main, folder).map_err(no_room)?;
    let mut command = CommandLine::new(tool, []).command();
    // In another language, "error" would not be found in what it says.
    command
        .current_dir(folder)
        .env("LC_MESSAGES", "C")
        .env("LANGUAGE", "en")
        .env("DOTNET_CLI_UI_LANGUAGE", "en");
    command
        .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
        .args(staged.iter().filter(|_| tool != "dotnet"))
        .args(options);

    let mut output = Capture::of(usize::MAX >> 8);
    let quietly =
        Run { input: "", patience: TIME_TO_COMPILE, is_unbuffered: false, holds_input_open: false };
    let outcome = process::run(command, quietly, &mut output).await;
    let outcome = outcome.map_err(|cause| not_started(&CommandLine::new(tool, []), &cause))?;
    let text = outcome.errors + &String::from_utf8_lossy(&output.bytes);
    let said = Diagnostics { text: &text, sources: &sources, staged: &staged };
    match outcome.ending {
        Ending::Exited(status) if status.success() => Ok((run, said.first_warning())),
        Ending::Exited(_) | Ending::Stopped => Err(said.first_error()),
        Ending::Idle(time) | Ending::Slow(time) => Err(Remedy::new(format!(
            "It had not compiled after {} s. Make it simpler.",
            time.as_secs()
        ))),
    }
}

fn find_tool(main: &Source) -> Result<&'static str, Remedy> {
    let language = main.language;
    let interpreter = Vec::from_iter(language.interpreter());
    let tools = match language {
        Language::Python | Language::JavaScript => interpreter.as_slice(),
        Language::C => &["gcc", "clang", "cc"],
        Language::Cpp => &["g++", "clang++", "c++"],
        Language::Java => &["javac"],
        // Mono stops at C# 7, and today's template has its statements outside any `Main`.
        Language::CSharp if main.calls_or_declares("Main") == 0 => &["dotnet"],
        Language::CSharp => &["dotnet", "mcs"],
    };
    tools.iter().copied().find(|tool| which::which(tool).is_ok()).ok_or_else(|| Remedy {
        is_a_missing_tool: true,
        ..Remedy::new(format!(
            "{language} needs {}, which this computer lacks. Install it, and run this again.",
            tools.join(" or ")
        ))
    })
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
    fs::create_dir(folder)?;
    fs::write(&file, &source.text).map(|()| file)
}

/// The compiler's options, and the command that runs what it makes.
///
/// Nothing is optimised, since that can change what a program with a mistake in it does.
fn recipe(tool: &str, main: &Source, folder: &Path) -> io::Result<(Vec<String>, CommandLine)> {
    let made = |name: &str| folder.join(name).to_string_lossy().into_owned();
    let words = |words: &[&str]| words.iter().map(|&it| it.to_owned()).collect();
    Ok(match tool {
        "javac" => {
            let options = words(&["-encoding", "UTF-8", "-J-Duser.language=en", "-d", "."]);
            (options, CommandLine::new("java", ["-cp", &made(""), &main.java_names().1]))
        }
        "mcs" => (
            words(&["-debug", "-out:bot.exe"]),
            CommandLine::new("mono", ["--debug", &made("bot.exe")]),
        ),
        "dotnet" => {
            fs::write(folder.join("bot.csproj"), DOTNET_PROJECT)?;
            let options = words(&["build", "--nologo", "--output", "out", "-nodeReuse:false"]);
            (options, CommandLine::new("dotnet", [&*made("out/bot.dll")]))
        }
        _ => {
            let (program, headers) = (format!("bot{EXE_SUFFIX}"), std::path::absolute(&main.path)?);
            let headers = headers.parent().unwrap_or(folder).to_string_lossy();
            (
                words(&[
                    "-iquote",
                    &headers,
                    "-Wreturn-type",
                    "-Wuninitialized",
                    "-o",
                    &program,
                    "-lm",
                ]),
                CommandLine::new(made(&program), []),
            )
        }
    })
}

pub(super) fn not_started(command: &CommandLine, cause: &io::Error) -> Remedy {
    Remedy::new(match cause.kind() {
        ErrorKind::NotFound => format!(
            "It could not be started: {} was not found. Give hold10, hold20, perfect, a file, a \
             folder, or a command such as 'python3 bot.py'.",
            Text::lossy(&command.program)
        ),
        _ => format!(
            "It could not be started: {cause}. Give a command that runs it, such as 'ruby bot.rb'."
        ),
    })
}

pub(crate) fn no_room(cause: io::Error) -> Remedy {
    Remedy::new(format!(
        "It could not be copied to a temporary folder ({cause}). Check the disk for space."
    ))
}

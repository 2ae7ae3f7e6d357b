//! The tool that each language needs, and how to call it.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::command_line::CommandLine;
use super::language::Language;
use super::source::Source;
use super::tool::Tool;
use crate::remedy::{Blame, Remedy};
use crate::sandbox::Confinement;

/// What a new project's template takes for granted.
const IMPLICIT_USINGS: &str = "global using System; global using System.Collections.Generic; \
    global using System.IO; global using System.Linq; global using System.Threading; \
    global using System.Threading.Tasks;";

#[derive(Clone, Debug)]
pub(crate) struct Toolchain {
    pub(crate) name: &'static str,
    pub(super) tool: Tool,
    /// With `dotnet`, its newest kit.
    kit: Option<DotnetKit>,
}

/// `dotnet build` needs sockets and files in `/tmp`, so its compiler is called directly.
#[derive(Clone, Debug)]
struct DotnetKit {
    compiler: PathBuf,
    libraries: Vec<PathBuf>,
}

/// How to compile, and how to run what is made.
pub(super) struct Recipe {
    /// The source files follow these.
    pub(super) options: Vec<String>,
    /// And these follow the source files.
    pub(super) libraries: &'static [&'static str],
    pub(super) run: CommandLine,
}

impl Toolchain {
    pub(crate) async fn find(language: Language, confinement: Confinement) -> Result<Self, Remedy> {
        let interpreter = Vec::from_iter(language.interpreter());
        let names = match language {
            Language::Python | Language::JavaScript => interpreter.as_slice(),
            Language::C => &["gcc", "clang", "cc"],
            Language::Cpp => &["g++", "clang++", "c++"],
            Language::Java => &["javac"],
            Language::CSharp => &["dotnet", "mcs"],
        };
        for &name in names {
            let Some(tool) = Tool::find(name, confinement).await else { continue };
            if name != "dotnet" {
                return Ok(Self { name, tool, kit: None });
            }
            if let Some(kit) = DotnetKit::newest(&tool.ask(&["--list-sdks"]).await) {
                return Ok(Self { name, tool, kit: Some(kit) });
            }
        }
        Err(missing(language, &names.join(" or ").replace("dotnet", "dotnet with an SDK")))
    }

    /// The compiler runs in `folder`. Nothing is optimised, since that can change what a program
    /// with a mistake in it does.
    pub(super) fn recipe(&self, main: &Source, folder: &Path) -> Result<Recipe, Remedy> {
        let made = |name: &str| folder.join(name).to_string_lossy().into_owned();
        let recipe = |options: &[&str], run| Recipe {
            options: options.iter().map(|&it| it.to_owned()).collect(),
            libraries: &[],
            run,
        };
        Ok(match (main.language, &self.kit) {
            (Language::Java, _) => {
                let java = self.tool.path.with_file_name(format!("java{EXE_SUFFIX}"));
                let run = CommandLine::new(java, ["-cp", &made(""), &main.java_names().1]);
                recipe(&["-encoding", "UTF-8", "-J-Duser.language=en", "-d", "."], run)
            }
            (Language::CSharp, Some(kit)) => {
                kit.write_options(folder).map_err(Remedy::no_room)?;
                let [compiler, settings] = ["csc.dll", "csc.runtimeconfig.json"]
                    .map(|it| kit.compiler.join(it).to_string_lossy().into_owned());
                let run = CommandLine::new(
                    &self.tool.path,
                    ["exec", "--runtimeconfig", &settings, &made("bot.dll")],
                );
                recipe(&[&compiler, "-noconfig", "@options.rsp"], run)
            }
            // Mono stops at C# 7, and today's template has its statements outside any `Main`.
            (Language::CSharp, None) if main.calls_or_declares("Main") == 0 => {
                return Err(missing(main.language, "dotnet with an SDK"));
            }
            (Language::CSharp, None) => recipe(
                &["-debug", "-out:bot.exe"],
                CommandLine::new("mono", ["--debug", &made("bot.exe")]),
            ),
            (language, _) => {
                let standard = if language == Language::C { "-std=gnu17" } else { "-std=gnu++17" };
                let program = format!("bot{EXE_SUFFIX}");
                let source = std::path::absolute(&main.path).map_err(Remedy::no_room)?;
                // A project may keep its headers in a folder of their own.
                let [beside, below, above] = [".", "include", "../include"]
                    .map(|it| source.with_file_name(it).to_string_lossy().into_owned());
                let options = [
                    standard,
                    "-iquote",
                    &beside,
                    "-iquote",
                    &below,
                    "-iquote",
                    &above,
                    "-Wreturn-type",
                    "-Wuninitialized",
                    "-o",
                    &program,
                ];
                Recipe {
                    libraries: &["-lm"],
                    ..recipe(&options, CommandLine::new(made(&program), []))
                }
            }
        })
    }
}

impl DotnetKit {
    /// Each line of the list is such as `8.0.100 [/usr/lib/dotnet/sdk]`, and the newest is last.
    fn newest(list: &str) -> Option<Self> {
        let (version, kits) =
            list.lines().rev().find_map(|it| it.trim_end().strip_suffix(']')?.split_once(" ["))?;
        let framework = format!("ref/net{}.0", version.split('.').next()?);
        let packs = Path::new(kits).with_file_name("packs").join("Microsoft.NETCore.App.Ref");
        let pack = packs
            .read_dir()
            .ok()?
            .flatten()
            .find_map(|it| it.path().join(&framework).read_dir().ok())?;
        Some(Self {
            compiler: Path::new(kits).join(version).join("Roslyn/bincore"),
            libraries: pack
                .flatten()
                .map(|it| it.path())
                .filter(|it| it.extension().is_some_and(|it| it == "dll"))
                .collect(),
        })
    }

    /// They are too long for a command line on Windows.
    fn write_options(&self, folder: &Path) -> io::Result<()> {
        let libraries = String::from_iter(
            self.libraries.iter().map(|it| format!("-reference:\"{}\"\n", it.display())),
        );
        fs::write(folder.join("usings.cs"), IMPLICIT_USINGS)?;
        let options = "-nologo -preferreduilang:en -debug:portable -out:bot.dll usings.cs";
        fs::write(folder.join("options.rsp"), libraries + options)
    }
}

fn missing(language: Language, tools: &str) -> Remedy {
    Remedy::new(format!(
        "{language} needs {tools}, which this computer lacks. Install it, and run this again."
    ))
    .blaming(Blame::MissingTool)
}

//! `parlor arena`, `starter` and `--against`, with programs such as beginners write.

mod against;
mod folders;
mod gradebook;
mod languages;
mod marks;
mod ranking;
#[cfg(unix)]
mod scripts;
#[cfg(target_os = "linux")]
mod teachers_computer;
#[cfg(target_os = "linux")]
mod walls;

use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use parlor_tests::{Exit, Terminal, parlor};
use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// What `arena --json` printed, and what it said on standard error.
struct Marks {
    json: Value,
    errors: String,
}

/// `parlor arena`, which confines its bots wherever it can.
fn command(folder: impl AsRef<Path>, arguments: &[&str]) -> Command {
    static CANNOT_CONFINE: LazyLock<bool> = LazyLock::new(|| {
        let exit = Terminal::start(parlor().args(["arena", "--target", "2", "no-bot", "no-other"]))
            .finish();
        exit.errors.contains("cannot confine")
    });
    let mut command = parlor();
    command.current_dir(folder).arg("arena").args(arguments);
    command
        .args((*CANNOT_CONFINE && !arguments.contains(&"--unconfined")).then_some("--unconfined"));
    command
}

fn arena(folder: impl AsRef<Path>, arguments: &[&str]) -> Exit {
    Terminal::start(&mut command(&folder, arguments)).finish()
}

/// Ranks `bots` at Pig to 30.
#[track_caller]
fn mark(folder: impl AsRef<Path>, bots: &[&str]) -> Marks {
    Marks::from(arena(folder, &[&["--json", "--target", "30"], bots].concat()))
}

fn starter(language: &str, game: &str) -> String {
    let exit = Terminal::start(parlor().args(["starter", language, "--game", game])).finish();
    exit.shows("").output.clone()
}

/// The C starter, holding at `turn`, which may be any expression.
fn holding_at(turn: &str) -> String {
    starter("c", "pig").replace("turn >= 10", &format!("turn >= {turn}"))
}

/// The C starter for TwentyOne. Standing on 17 is perfect, on 16 it gets 80, and on 14 it gets 60.
fn standing_on(total: u8) -> String {
    starter("c", "twentyone").replace(">= 12", &format!(">= {total}"))
}

pub(crate) fn zip_of<'a>(files: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default()).expect("the name is new");
        zip.write_all(contents.as_ref()).expect("memory takes it");
    }
    zip.finish().expect("memory takes it").into_inner()
}

/// The text of one file in a zip, or in a workbook, which is one.
#[track_caller]
pub(crate) fn unzipped(zip: &Path, name: &str) -> String {
    let mut zip = ZipArchive::new(fs::File::open(zip).expect("it was saved")).expect("it is a zip");
    let mut text = String::new();
    zip.by_name(name).expect("it has the file").read_to_string(&mut text).expect("that is text");
    text
}

fn folder_with<'a>(files: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>)>) -> TempDir {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for (name, contents) in files {
        let file = folder.path().join(name);
        let made = fs::create_dir_all(file.parent().expect("it is in the folder"));
        made.and_then(|()| fs::write(file, contents)).expect("it takes files");
    }
    folder
}

impl From<Exit> for Marks {
    #[track_caller]
    fn from(exit: Exit) -> Self {
        let json = serde_json::from_str(&exit.shows("{").output).expect("the output is JSON");
        Self { json, errors: exit.errors }
    }
}

impl Marks {
    #[track_caller]
    fn find(&self, list: &str, bot: &str) -> &Value {
        let found = self.json[list].as_array().into_iter().flatten().find(|it| it["bot"] == bot);
        found.unwrap_or_else(|| panic!("{bot} is not in {list}: {}\n{}", self.json, self.errors))
    }

    #[track_caller]
    fn place(&self, bot: &str) -> &Value {
        self.find("ranking", bot)
    }

    /// Checks that `bot` has exactly the figures of `other`, and a note that holds each of `notes`.
    #[track_caller]
    fn plays_like(&self, bot: &str, other: &str, notes: &[&str]) {
        let (place, other) = (self.place(bot), self.place(other));
        assert_eq!(place["exact"], true, "{place}");
        assert_eq!(
            [&place["rank"], &place["distance"]],
            [&other["rank"], &other["distance"]],
            "{bot}"
        );
        let found: Vec<String> =
            serde_json::from_value(place["notes"].clone()).expect("they are text");
        let has_each = found.iter().zip(notes).all(|(found, note)| found.contains(note));
        assert!(found.len() == notes.len() && has_each, "{bot}: {found:?}");
    }

    /// Checks that `bot` is not ranked, and that its remedy holds each of `words`.
    #[track_caller]
    fn is_told(&self, bot: &str, words: &[&str]) {
        let why = self.find("stopped", bot)["why"].as_str().expect("it is text");
        assert!(words.iter().all(|it| why.contains(it)), "{bot} is not told {words:?}: {why}");
        assert!(self.errors.contains(why), "{}", self.errors);
    }

    #[track_caller]
    fn lines_to_add(&self, bot: &str) -> String {
        let lines = serde_json::from_value::<Vec<String>>(self.find("stopped", bot)["add"].clone());
        lines.expect("they are text").join("\n")
    }
}

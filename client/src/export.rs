//! A game as a file, and `parlor verify`.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use parlor_protocol::{Closure, Event, Flaw, Record, Text};
use serde::{Deserialize, Serialize};

use crate::Failure;

const FORMAT: &str = "parlor-game";
const VERSION: u32 = 1;
/// A long game of Pig takes a few hundred KiB, even re-indented and in UTF-16.
const MOST_BYTES: u64 = 64 * 1024 * 1024;
const HOW_TO_EXPORT: &str = "Export the game again with: parlor history N --export FILE.";

#[derive(Serialize, Deserialize)]
struct Exported {
    format: String,
    version: u32,
    game: Record,
}

/// The part of the file that every version has.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

pub(crate) fn write(game: Record) -> String {
    let exported = Exported { format: FORMAT.to_owned(), version: VERSION, game };
    serde_json::to_string_pretty(&exported).expect("a record is plain data") + "\n"
}

/// Makes a new file. One that is there already is never replaced.
pub(crate) fn save(path: &Path, text: &str) -> Result<(), Failure> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            format!("{} exists already. Choose another name.", shown(path)).into()
        }
        _ => format!("{} cannot be written: {cause}. Choose another place.", shown(path)).into(),
    })
}

/// Checks an exported game, and says what it shows.
pub(crate) fn verify(path: &Path) -> Result<Vec<String>, Failure> {
    let record = read(path).map_err(|trouble| format!("{} {trouble}", shown(path)))?;
    parlor_server::verify(&record).map_err(|flaw| {
        format!("{} does not check out, {}", shown(path), explain(&record, &flaw))
    })?;
    let draws = record.events.iter().flat_map(Event::draws).count();
    let mut lines = vec![format!(
        "{}, {} {}",
        record.start.heading(),
        record.start.game.round_word().to_lowercase(),
        record.id().number
    )];
    lines.push(match record.start.terms.rehearsal {
        true => "Every move follows the rules. It was a rehearsal, so the draws are unchecked.".to_owned(),
        false => format!("Verified: all {draws} draws follow from the promised seed, and every move follows the rules."),
    });
    let cut_short = record.events.last() == Some(&Event::Closing { why: Closure::ByHost });
    lines.extend(cut_short.then(|| "The host cut the round short.".to_owned()));
    lines.push("This shows that the file agrees with itself, and not who made it.".to_owned());
    Ok(lines)
}

pub(crate) fn shown(path: &Path) -> Text {
    Text::lossy(&path.to_string_lossy())
}

fn explain(record: &Record, Flaw { at, fault }: &Flaw) -> String {
    let index = at.0.saturating_sub(record.number(0).0) as usize;
    let words = record.story().nth(index).and_then(|sentences| sentences.into_iter().next());
    let quoted = words.map(|words| format!(" (\"{words}\")")).unwrap_or_default();
    format!("at event {} of {}{quoted}: {fault}.", index + 1, record.events.len())
}

/// Reads a file, or says what is wrong with it, in words that follow its name.
fn read(path: &Path) -> Result<Record, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|cause| format!("cannot be read: {cause}. Check the name."))? as u64 {
        0 => Err(format!("is empty. {HOW_TO_EXPORT}")),
        1..=MOST_BYTES => parse(&decode(&bytes)),
        _ => Err(format!(
            "is too large to be a game: over {} MiB. Check the name.",
            MOST_BYTES >> 20
        )),
    }
}

fn parse(text: &str) -> Result<Record, String> {
    let foreign = || format!("is not a game that Parlor exported. {HOW_TO_EXPORT}");
    let damaged = |cause: serde_json::Error| match cause.is_eof() {
        _ if !text.contains(FORMAT) && !cause.is_eof() => foreign(),
        true => format!("is cut off. Copy it again, whole. Or: {HOW_TO_EXPORT}"),
        false => format!("is damaged: {}. {HOW_TO_EXPORT}", Text::lossy(&cause.to_string())),
    };
    match serde_json::from_str(text).map_err(damaged)? {
        Label { format, .. } if format != FORMAT => Err(foreign()),
        Label { version: VERSION, .. } => {
            serde_json::from_str(text).map(|Exported { game, .. }| game).map_err(damaged)
        }
        Label { version, .. } => Err(format!(
            "is in format {version}, and this Parlor reads format {VERSION}. Upgrade it to check the file."
        )),
    }
}

/// Editors and PowerShell save in several encodings. JSON starts with ASCII, which tells them apart.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [_, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.trim_start_matches('\u{feff}').to_owned()
}

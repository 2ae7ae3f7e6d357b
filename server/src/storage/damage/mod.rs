//! Finding damage. If it is in the write-ahead log, the files are kept and the loss is put in words.

pub(super) mod checker;
#[cfg(any(fuzzing, test))]
pub(super) mod fuzzing;
pub(super) mod stamp;
pub(super) mod wal;

use std::collections::BTreeSet;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use parlor_protocol::Text;
use rusqlite::Connection;

use super::private_file::{open_private, sync};

pub(crate) const DATABASE: &str = "parlor.db";
pub(super) const LOG: &str = "parlor.db-wal";
const INDEX: &str = "parlor.db-shm";
/// How the name of each copy's folder starts.
const KEPT_COPY: &str = "damaged-";

/// As many as fit on a line.
const NAMES_SHOWN: usize = 10;

/// A copy of a room's files, made before SQLite could write over the damage.
pub(super) struct Damage {
    kept_in: PathBuf,
    fault: LogFault,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LogFault {
    /// SQLite would drop saves as it opened the database.
    LostCommits,
    /// Another database has been copied over the log's own.
    Foreign,
}

/// What a database holds, as far as a host would miss it.
struct Contents {
    names: BTreeSet<String>,
    saves: i64,
    results: i64,
}

impl Damage {
    /// Looks for damage in a folder whose database is not open yet.
    pub(super) fn find_in(folder: &Path) -> io::Result<Option<Self>> {
        let Some(fault) = LogFault::find_in(folder)? else { return Ok(None) };
        let files = [DATABASE, LOG, INDEX].into_iter().filter(|name| folder.join(name).exists());
        let dates = files.clone().flat_map(|name| folder.join(name).metadata()?.modified());
        let date = dates.max().and_then(|date| date.duration_since(UNIX_EPOCH).ok());
        let kept_in = folder.join(format!("{KEPT_COPY}{}", date.unwrap_or_default().as_millis()));
        for name in files {
            let mut copy = open_private(&kept_in.join(name))?;
            io::copy(&mut File::open(folder.join(name))?, &mut copy)?;
            sync(&copy)?;
        }
        if fault == LogFault::Foreign {
            let stale = [INDEX, LOG].map(|name| folder.join(name));
            stale.iter().filter(|file| file.exists()).try_for_each(fs::remove_file)?;
        }
        Ok(Some(Self { kept_in, fault }))
    }

    /// Lines for the host, given the database as it has opened.
    pub(super) fn describe(&self, now: &Connection) -> Vec<String> {
        let (now, kept_in) = (Contents::of(now).ok(), self.kept_in.display());
        let kept = format!("The files as they were found are kept in {kept_in}.");
        if self.fault == LogFault::Foreign {
            let size =
                now.map(|it| format!(" Moves in it: {}. Names: {}.", it.saves, it.names.len()));
            return vec![
                format!(
                    "{DATABASE} was replaced by another copy, and {LOG} belongs to the one before."
                ),
                format!(
                    "The room has opened that copy alone, with nothing played since.{}",
                    size.unwrap_or_default()
                ),
                kept,
            ];
        }
        let lost = self.contents().ok().zip(now).and_then(|(before, now)| before.without(&now));
        vec![
            format!("{LOG} was damaged, so the room has gone back to its last sound save."),
            lost.unwrap_or("Lost: all that was saved after that, which cannot be read.".to_owned()),
            kept,
        ]
    }

    /// Reads past the damage in a scratch copy. That is good enough to count by, but not to play on.
    fn contents(&self) -> Result<Contents, Box<dyn Error>> {
        let scratch = tempfile::tempdir_in(&self.kept_in)?;
        fs::copy(self.kept_in.join(DATABASE), scratch.path().join(DATABASE))?;
        let copy = BufWriter::new(File::create(scratch.path().join(LOG))?);
        wal::copy_with_new_checksums(open_if_there(&self.kept_in.join(LOG))?, copy)?;
        let sql = Connection::open(scratch.path().join(DATABASE))?;
        Ok(Contents::of(&sql)?)
    }
}

impl Contents {
    fn of(sql: &Connection) -> rusqlite::Result<Self> {
        let count = |query| sql.query_one(query, [], |row| row.get(0));
        let mut names = sql.prepare("SELECT name FROM players")?;
        Ok(Self {
            names: names.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?,
            saves: count("SELECT count(*) FROM steps")?,
            results: count("SELECT count(*) FROM results")?,
        })
    }

    /// What this has and `rest` lacks, in words. Nothing, if they count the same.
    fn without(&self, rest: &Self) -> Option<String> {
        let names: Vec<_> = self.names.difference(&rest.names).map(|it| Text::lossy(it)).collect();
        let (saves, results) = (self.saves - rest.saves, self.results - rest.results);
        let shown: Vec<_> = names.iter().take(NAMES_SHOWN).map(Text::as_str).collect();
        let more = if names.len() > NAMES_SHOWN { " and others" } else { "" };
        let whose =
            if names.is_empty() { String::new() } else { format!(" ({}{more})", shown.join(", ")) };
        (saves > 0 || !names.is_empty()).then(|| {
            let names = names.len();
            format!("Moves lost: {saves}. Results lost: {results}. Names lost: {names}{whose}.")
        })
    }
}

impl LogFault {
    /// What it finds means nothing while a server is using the folder.
    pub(super) fn find_in(folder: &Path) -> io::Result<Option<Self>> {
        if stamp::has_a_foreign_log(folder)? {
            return Ok(Some(Self::Foreign));
        }
        let mut index = Vec::new();
        open_if_there(&folder.join(INDEX))?.take(wal::INDEX_HEADER).read_to_end(&mut index)?;
        let has_lost = wal::has_lost_commits(open_if_there(&folder.join(LOG))?, &index)?;
        Ok(has_lost.then_some(Self::LostCommits))
    }
}

/// A damaged file cannot be edited, so a name can be taken out of a copy only with all the rest.
pub(super) fn delete_kept_copies(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(KEPT_COPY) {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

fn open_if_there(file: &Path) -> io::Result<Box<dyn Read>> {
    match File::open(file) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Box::new(io::empty())),
        opened => Ok(Box::new(BufReader::with_capacity(64 * 1024, opened?))),
    }
}

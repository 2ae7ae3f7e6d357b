//! Telling whether a write-ahead log belongs to the database beside it.
//!
//! SQLite lays a log over whatever file is there, so an older copy opens as a mix of two states.
//! Parlor therefore writes a new random stamp into each log, beside the stamp that it replaces.
//! The log's own database has one of those, however much of the log has been copied into it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::wal::{self, Page, Salt};
use super::{DATABASE, LOG, open_if_there};
use crate::storage::uri::uri;

type Stamp = [u8; 8];
/// What the table's one row holds: [`MARK`], the stamp before, and the stamp.
type Row = [u8; 24];

const MARK: &[u8; 8] = b"logstamp";
/// The header of a table's page whose only cell is as long as that row. No one's text can fake it.
const PAGE_HEADER: [u8; 7] = [0x0D, 0, 0, 0, 1, 0x0F, 0xE4];
/// That of a database whose format is older than the table.
const FIRST: Stamp = [0; 8];
const FIRST_FORMAT_WITH_STAMPS: u32 = 3;
/// A database's header has a 2 here if it uses a log. A copy by `VACUUM INTO` has a 1.
const WRITE_VERSION: usize = 18;

/// Stamps each new log before anyone is told of a save that is in it.
pub(in crate::storage) struct Stamper {
    log: PathBuf,
    stamped: Option<Salt>,
}

impl Stamper {
    pub(in crate::storage) fn new(folder: &Path) -> Self {
        Self { log: folder.join(LOG), stamped: None }
    }

    /// If it fails, as on a full disk, the next commit tries again.
    pub(in crate::storage) fn after_commit(&mut self, sql: &Connection) {
        // The stamp's own commit may be what starts the log afresh, and then it is in the new one.
        if wal::salt_of(&self.log).is_some_and(|salt| Some(salt) != self.stamped)
            && stamp(sql).is_ok()
        {
            self.stamped = wal::salt_of(&self.log);
        }
    }
}

fn stamp(sql: &Connection) -> rusqlite::Result<usize> {
    let row = [*MARK, stamps_in(&row_of(sql)?).map_or(FIRST, |[_, now]| now), rand::random()];
    sql.execute("UPDATE log_stamp SET stamp = ?1", [row.as_flattened()])
}

/// Whether the log in `folder` is surely another database's.
pub(super) fn has_a_foreign_log(folder: &Path) -> io::Result<bool> {
    let (mut stamps, mut pages) = (Vec::new(), 0);
    wal::for_each_sound_page(open_if_there(&folder.join(LOG))?, |page| {
        stamps.extend(stamps_on(page).into_iter().flatten());
        pages += 1;
    })?;
    let (file, mut header) = (folder.join(DATABASE), [0; WRITE_VERSION + 1]);
    if pages == 0 || open_if_there(&file)?.read_exact(&mut header).is_err() {
        return Ok(false);
    }
    let is_a_stranger = || stamp_without_the_log(&file).is_some_and(|it| !stamps.contains(&it));
    Ok(header[WRITE_VERSION] == 1 || (!stamps.is_empty() && is_a_stranger()))
}

/// Nothing, if it cannot be read, as when a crash has come in the middle of copying the log.
fn stamp_without_the_log(file: &Path) -> Option<Stamp> {
    let sql = Connection::open(uri(file, "immutable=1")).ok()?;
    match sql.pragma_query_value(None, "user_version", |row| row.get(0)).ok()? {
        ..FIRST_FORMAT_WITH_STAMPS => Some(FIRST),
        _ => stamps_in(&row_of(&sql).ok()?).map(|[_, now]| now),
    }
}

fn row_of(sql: &Connection) -> rusqlite::Result<Row> {
    sql.query_one("SELECT stamp FROM log_stamp", [], |row| row.get(0))
}

pub(super) fn stamps_on(page: &Page) -> Option<[Stamp; 2]> {
    stamps_in(page.last_chunk().filter(|_| page.starts_with(&PAGE_HEADER))?)
}

fn stamps_in(row: &Row) -> Option<[Stamp; 2]> {
    row.strip_prefix(MARK)?.as_chunks().0.try_into().ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::storage::database::Database;

    /// Whether these files would be taken for a mix.
    fn is_foreign(database: &[u8], log: &[u8]) -> bool {
        let folder = tempfile::Builder::new().prefix("a ?#% b").tempdir().unwrap();
        fs::write(folder.path().join(DATABASE), database).unwrap();
        fs::write(folder.path().join(LOG), log).unwrap();
        has_a_foreign_log(folder.path()).unwrap()
    }

    #[test]
    fn a_log_fits_its_own_database_at_every_moment_and_no_copy_from_before_it() {
        let (folder, mut rng) = (tempfile::tempdir().unwrap(), StdRng::seed_from_u64(3));
        let sql = Connection::open(folder.path().join(DATABASE)).unwrap();
        sql.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF").unwrap();
        let (database, mut stamper) =
            (Database::migrate(sql).unwrap(), Stamper::new(folder.path()));
        let sql = database.connection();
        let files = || [DATABASE, LOG].map(|name| fs::read(folder.path().join(name)).unwrap());
        let (mut old_copies, mut caught) = (Vec::<Vec<u8>>::new(), 0);
        for step in 0..60 {
            let salt = wal::salt_of(&folder.path().join(LOG));
            let other = ["VACUUM", "PRAGMA wal_checkpoint", "PRAGMA wal_checkpoint(TRUNCATE)", ""];
            let [before, _] = files();
            sql.execute_batch(other[rng.random_range(..other.len())]).unwrap();
            sql.execute("INSERT INTO untold VALUES (?1, hex(zeroblob(3000)))", [step]).unwrap();
            let [own, log] = files();
            assert!(!is_foreign(&own, &log), "before its stamp, at step {step}");
            stamper.after_commit(sql);
            let [own, log] = files();
            assert!(!is_foreign(&own, &log), "step {step}");
            if wal::salt_of(&folder.path().join(LOG)) != salt && before != own {
                old_copies.push(before);
            }
            // Compacting rewrites the stamp before last, so a log that has done it vouches for one more.
            for copy in old_copies.iter().rev().skip(1).take(2) {
                assert!(is_foreign(copy, &log), "step {step}");
                caught += 1;
            }
        }
        assert!(caught > 50);
    }
}

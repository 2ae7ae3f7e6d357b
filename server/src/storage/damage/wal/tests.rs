use std::fs;

use rusqlite::Connection;

use super::*;

const ROWS: u32 = 5;

/// The files that a kill would leave, after a commit of two pages or more for each row.
struct Killed {
    database: Vec<u8>,
    log: Vec<u8>,
    index: Vec<u8>,
}

impl Killed {
    /// With `is_reused`, the log still has a longer, earlier use beyond its end.
    fn new(is_reused: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let sql = Connection::open(folder.path().join("db")).unwrap();
        let earlier = "CREATE TABLE earlier AS SELECT zeroblob(100000); PRAGMA wal_checkpoint;";
        sql.execute_batch("CREATE TABLE it (x); PRAGMA journal_mode = WAL;").unwrap();
        sql.execute_batch(if is_reused { earlier } else { "" }).unwrap();
        (0..ROWS).for_each(|_| _ = sql.execute("INSERT INTO it VALUES (zeroblob(5000))", []));
        let [database, log, index] =
            ["db", "db-wal", "db-shm"].map(|name| fs::read(folder.path().join(name)).unwrap());
        Self { database, log, index }
    }

    /// How many rows SQLite itself finds with this log.
    fn rows_with(&self, log: &[u8]) -> u32 {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("db"), &self.database).unwrap();
        fs::write(folder.path().join("db-wal"), log).unwrap();
        let sql = Connection::open(folder.path().join("db")).unwrap();
        sql.query_one("SELECT count(*) FROM it", [], |row| row.get(0)).unwrap()
    }

    fn damaged_at(&self, place: usize) -> Vec<u8> {
        let mut log = self.log.clone();
        log[place] ^= 0x10;
        log
    }
}

#[test]
fn a_damaged_byte_is_noticed_just_when_sqlite_would_lose_a_row() {
    for killed in [false, true].map(Killed::new) {
        let frames = (HEADER..killed.log.len()).step_by(FRAME);
        let in_frames = frames.flat_map(|start| [0, 7, 8, 16, 2000].map(|place| start + place));
        for place in (0..HEADER).step_by(4).chain(in_frames) {
            let log = killed.damaged_at(place);
            let rows = killed.rows_with(&log);
            assert_eq!(has_lost_commits(&*log, &killed.index).unwrap(), rows < ROWS, "{place}");
            // With no index, damage to the last commit cannot be told from a crash during it.
            let is_noticed = has_lost_commits(&*log, &[]).unwrap();
            assert!(is_noticed || rows >= ROWS - 1, "{place}");
            assert!(!is_noticed || rows < ROWS, "a false alarm at {place}");
        }
    }
}

#[test]
fn a_log_that_is_cut_short_has_lost_only_what_its_index_knew() {
    let killed = Killed::new(false);
    for length in (0..killed.log.len()).step_by(1500) {
        assert!(has_lost_commits(&killed.log[..length], &killed.index).unwrap());
        assert!(!has_lost_commits(&killed.log[..length], &[]).unwrap());
    }
}

#[test]
fn with_new_checksums_sqlite_reads_past_the_damage() {
    for killed in [false, true].map(Killed::new) {
        for place in [0, 16, 24, HEADER + 16] {
            let (damaged, mut mended) = (killed.damaged_at(place), Vec::new());
            copy_with_new_checksums(&*damaged, &mut mended).unwrap();
            assert_eq!((killed.rows_with(&damaged), killed.rows_with(&mended)), (0, ROWS));
        }
    }
}

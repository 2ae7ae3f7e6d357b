//! Searching a class's files after `/forget`.

use std::fs;
use std::path::{Path, PathBuf};

use parlor_tests::{Terminal, TestServer};
use rusqlite::Connection;

use crate::history::{export, verify};

/// The files under `folder` that hold any of `traces`.
pub(crate) fn files_with(folder: &Path, traces: &[Vec<u8>]) -> Vec<PathBuf> {
    let has_a_trace =
        |bytes: Vec<u8>| traces.iter().any(|it| bytes.windows(it.len()).any(|at| at == it));
    let search = |path: PathBuf| match path.is_dir() {
        true => files_with(&path, traces),
        // Windows does not let a locked file be read, and the lock is empty.
        false => Vec::from_iter(fs::read(&path).is_ok_and(has_a_trace).then_some(path)),
    };
    fs::read_dir(folder)
        .expect("the folder is there")
        .flatten()
        .flat_map(|it| search(it.path()))
        .collect()
}

/// Her names in each stored form, and the hashes of her PIN and tokens.
fn traces_of_quilla(class: &Path) -> Vec<Vec<u8>> {
    let sql = Connection::open(class.join("parlor.db")).expect("the database opens");
    let query = "SELECT CAST(pin_hash AS BLOB) FROM players WHERE name = 'Quillon'
        UNION ALL SELECT hash FROM tokens JOIN players ON players.id = player_id WHERE name = 'Quillon'";
    let mut query = sql.prepare(query).expect("the query fits");
    let hashes =
        query.query_map([], |row| row.get(0)).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let hashes = hashes.expect("she has a PIN");
    assert_eq!(hashes.len(), 3);
    [hashes, vec![b"uill".to_vec()]].concat()
}

/// Quilla has played Ben, been renamed, used two computers, and sits at an open table.
fn class_with_quilla() -> (TestServer, PathBuf, Terminal) {
    let mut server = TestServer::start("--class Period3");
    let class = PathBuf::from(server.process.sees("Data folder: "));
    server.client("lab", "--name Quilla").types("/sign-out;y").finish();
    let mut ben = server.player("Ben", "pig --target 1");
    let mut quilla = server.player("Quilla", &format!("join {}", ben.table_code()));
    quilla.types("/pin 2468;n").finish();
    ben.types("n").finish();
    server.client("host", "--name Tess --admin").types("/rename Quilla > Quillon").finish();
    let mut quilla = server.client("lab", "--name Quillon --pin 2468 craps --seats 1");
    quilla.types("5").sees("Play again?");
    (server, class, quilla)
}

#[test]
fn no_byte_of_the_class_holds_the_name_pin_or_tokens_and_bens_game_verifies() {
    let (mut server, class, mut quilla) = class_with_quilla();
    let traces = traces_of_quilla(&class);
    fs::create_dir(class.join("damaged-1")).unwrap();
    fs::copy(class.join("parlor.db-wal"), class.join("damaged-1/parlor.db-wal")).unwrap();
    for trace in traces.chunks(1) {
        assert!(files_with(&class, trace).len() >= 2, "the search can find it");
    }

    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/forget quillon").sees("Quillon is forgotten.");
    assert_eq!(files_with(&server.data_folder("host"), &traces), [""; 0].map(PathBuf::from));
    quilla.exits().fails_saying("The host has erased your name");
    assert!(files_with(&server.data_folder("lab"), &traces).is_empty());

    server.restart();
    let history = server.player("Ben", "history").finish().output;
    assert!(history.contains("Pig to 1, with Former player"), "{history}");
    let file = server.data_folder("game.json");
    export(&server, "Ben", &file).shows("Saved.");
    verify(&file).shows("Verified");
    assert!(files_with(&server.data_folder("host"), &traces).is_empty());
}

#[test]
fn if_another_program_holds_the_old_pages_the_host_is_told_and_a_restart_finishes_it() {
    let (mut server, class, _quilla) = class_with_quilla();
    let traces = traces_of_quilla(&class);
    let reader = Connection::open(class.join("parlor.db")).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM players").unwrap();
    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/forget Quillon")
        .sees("Quillon is gone from the room, but may still be in the files");
    drop(reader);
    server.process.kill();
    assert!(!files_with(&class, &traces).is_empty());
    server.restart();
    assert!(files_with(&class, &traces).is_empty());
}

//! The README's lines for three terminals, run as they stand there.

use std::path::Path;

use parlor_tests::{Terminal, parlor, parlor_server};

const README: &str = include_str!("../../README.md");
const ADDRESS: &str = "127.0.0.1:21021";

/// Runs one line with the programs that are already built, on a free port and a scratch folder.
fn run(line: &str, address: &str, data: &Path) -> Terminal {
    let (cargo, arguments) = line.split_once(" -- ").expect("the line passes arguments");
    let mut program = match cargo {
        "cargo run" => parlor(),
        "cargo run --bin parlor-server" => parlor_server(),
        other => panic!("{other} runs neither program"),
    };
    assert!(arguments.contains(ADDRESS), "{line}");
    Terminal::start(
        program.args(arguments.replace(ADDRESS, address).split(' ')).arg("--data").arg(data),
    )
}

#[test]
fn three_terminals_reach_a_game() {
    let section = README.split("## Three terminals on one machine").nth(1).unwrap();
    let lines: Vec<&str> = section.split("```").nth(1).unwrap().lines().skip(1).collect();
    let [server, ann, ben] = lines[..] else { panic!("expected three lines: {lines:?}") };
    let data = tempfile::tempdir().unwrap();

    let mut server = run(server, "127.0.0.1:0", data.path());
    let address = server.sees("Listening on ");
    let mut ann = run(ann, &address, data.path());
    let mut ben = run(ben, &address, data.path());
    ben.types(&ann.table_code());

    // Rolling every time reaches 20 sooner or later, and after that an `r` is only a bad answer.
    let rolls = format!("{}n", "r;".repeat(400));
    ann.types(&rolls);
    ben.types(&rolls);
    let results = [ann, ben].map(|mut player| player.sees_any(&["Ann wins", "Ben wins"]));
    assert_eq!(results[0], results[1]);
    assert!(results[0].ends_with(" to 0."), "{results:?}");
}

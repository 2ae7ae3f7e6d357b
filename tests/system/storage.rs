//! What is stored, and what comes back after the server stops.

mod backup;
mod damage;
mod faults;
mod refusals;

use std::fs;

use parlor_tests::{Terminal, TestServer, parlor};

/// Ann has won $10 at TwentyOne, and holds a 5 in the second round. The next card is a 6.
fn ann_in_mid_hand(options: &str) -> (TestServer, Terminal) {
    let server = TestServer::start(&format!("--draws 10,8,11,11,5,6,10,7 {options}"));
    let mut ann = server.player("Ann", "twentyone --seats 1");
    ann.types("20;10;y;n;y;7").sees("Ann draws 5");
    (server, ann)
}

const REST_OF_THE_HAND: &str = "Another card? (y/n)> y
     Ann draws 6: total 11.
     Ann loses $7.00.
     Ann cashes out $23.00. Net: +$3.00.";

#[test]
fn a_restart_cannot_roll_the_dice_again() {
    let mut server = TestServer::start("");
    let game = "pig --target 1000 --computer";
    server.player("Ann", game).finish().shows("Roll or hold?");
    let backup = server.data_folder("backup.db");
    server.database().execute("VACUUM INTO ?1", [backup.to_str()]).unwrap();

    let [first, second] = [(); 2].map(|()| {
        server.process.kill();
        fs::remove_dir_all(server.data_folder("host")).unwrap();
        fs::create_dir_all(server.database_file().parent().unwrap()).unwrap();
        fs::copy(&backup, server.database_file()).unwrap();
        server.restart();
        server.player("Ann", game).types(&["r;h"; 10].join(";")).finish().output
    });
    assert!(first.matches(" rolls ").count() > 20, "{first}");
    assert_eq!(first, second);
}

#[test]
fn in_memory_stores_nothing() {
    let (mut server, mut ann) = ann_in_mid_hand("--in-memory");
    ann.kill();
    server.restart();
    server.player("Ann", "tables").finish().shows("No tables are open.");
    assert!(!server.data_folder("host").exists());
}

#[test]
fn a_solo_game_stays_out_of_the_room_on_the_same_folder() {
    let (server, _ann) = ann_in_mid_hand("");
    let mut solo = parlor();
    solo.args(["--solo", "--name", "Ann", "tables", "--data"]).arg(server.data_folder("host"));
    Terminal::start(&mut solo).finish().shows("No tables are open.");
}

#[cfg(unix)]
#[test]
fn a_signal_tells_the_players_and_loses_nothing() {
    use rustix::process::Signal;

    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let (mut server, mut ann) = ann_in_mid_hand("");
        server.process.signal(signal);
        ann.sees("The host has stopped the server.");
        assert_eq!(server.process.finish().status, Some(0), "{signal:?}");
        server.restart();
        ann.types("y;n;n").finish().shows("Ann cashes out $23.00. Net: +$3.00.");
    }
}

//! Names that 0.1.0 gave out, and that a new player could not have today.

use parlor_tests::{Terminal, TestServer};

use crate::builds::first_release;
use crate::stored::upgrade;

/// No later release would accept these names.
fn oldest_server() -> TestServer {
    TestServer::start_from(first_release(), first_release(), "")
}

fn start(server: &TestServer, computer: &str, name: &str, options: &str) -> Terminal {
    Terminal::start(server.command(&server.address, computer, options).args(["--name", name]))
}

#[track_caller]
fn is_welcomed(server: &TestServer, computer: &str, typed: &str, stored: &str) {
    let welcome = format!("Welcome to Parlor, {stored}.");
    start(server, computer, typed, "tables").finish().shows(&welcome);
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_token_is_found_under_whichever_punctuation_it_was_saved() {
    let mut server = oldest_server();
    let spellings = [("O’Neil", "O'Neil"), ("D'Arcy", "D’Arcy"), ("Jo—Jo", "Jo-Jo")];
    for (stored, _) in spellings {
        is_welcomed(&server, "lab", stored, stored);
    }
    // This leaves a token that is no one's.
    start(&server, "lab", "D’Arcy", "tables").finish().fails_saying("in use");

    upgrade(&mut server);
    for (stored, other) in spellings {
        is_welcomed(&server, "lab", other, stored);
        is_welcomed(&server, "lab", stored, stored);
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn two_players_who_differ_only_in_punctuation_stay_two() {
    let mut server = oldest_server();
    let names = ["O'Neil", "O´Neil", "Jo-Jo", "Jo—Jo"];
    names.iter().for_each(|name| is_welcomed(&server, "lab", name, name));

    upgrade(&mut server);
    names.iter().for_each(|name| is_welcomed(&server, "lab", name, name));
    let mut tess = server.client("host", "--name Tess --admin");
    let orders = "/ban O´Neil;/mute O'Neil;/ban Jo-Jo;/mute Jo—Jo;/bans";
    tess.types(orders).finish().shows("Banned: Jo-Jo, O´Neil.\nMuted: Jo—Jo, O'Neil.");
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_misleading_name_keeps_its_token_and_pin_and_passes_for_no_one() {
    let mut server = oldest_server();
    start(&server, "laptop", "[chat] Ann", "").types("/pin 2468;0").finish().shows("Your PIN");

    upgrade(&mut server);
    let mut ben = server.player("Ben", "craps --seats 2");
    let mut other = server.client("laptop", &format!("join {}", ben.table_code()));
    other.types("/say hi;5;n");
    let output = ben.types("5;n").finish().output;
    other.finish();
    for line in [r#""[chat] Ann" sits down."#, r#"[chat] "[chat] Ann": hi"#] {
        assert!(output.lines().any(|it| it == line), "{output}");
    }
    assert!(!output.lines().any(|line| line.starts_with("[chat] Ann")), "{output}");
    let mut elsewhere = start(&server, "lab", "[chat] Ann", "--pin 2468 tables");
    elsewhere.finish().shows("Welcome to Parlor, [chat] Ann.");
}

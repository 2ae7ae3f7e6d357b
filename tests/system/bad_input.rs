//! Bad input gets one clear line, and changes nothing.

use std::net::TcpListener;

use parlor_tests::{Exit, Terminal, TestServer, parlor, parlor_server};

/// Runs the client with no server of the test's, on a scratch folder.
fn alone(options: &str, answers: &str) -> Exit {
    let data = tempfile::tempdir().expect("there is a temporary folder");
    Terminal::start(parlor().arg("--data").arg(data.path()).args(options.split(' ')))
        .types(answers)
        .finish()
}

#[test]
fn a_bad_bet_gets_one_line_and_the_same_question() {
    let refusals = [
        ("ten", "not an amount"),
        ("", "not an amount"),
        ("0", "at least $0.01"),
        ("-5", "at least $0.01"),
        ("0.125", "at most two decimals"),
        ("1.000", "ambiguous, one dollar or a thousand"),
        ("1000000.01", "at most $1,000,000.00"),
        ("20.01", "You have $20.00"),
    ];
    let answers = format!("20;{};\u{feff} 2,50 $\r", refusals.map(|(typed, _)| typed).join(";"));
    let ann = alone("--solo --name Ann twentyone", &answers);
    let mut lines = ann.output.lines().skip_while(|line| !line.starts_with("Bet"));
    for (typed, reason) in refusals {
        assert_eq!(lines.next().unwrap(), format!("Bet (you have $20.00)> {typed}"));
        assert!(lines.next().unwrap().contains(reason), "{typed}: {}", ann.output);
    }
    ann.shows("Ann bets $2.50.");
}

#[test]
fn a_newcomer_is_asked_for_what_is_missing_until_it_is_good() {
    alone("--draws 6 --solo pig", "A$h;Dealer;Ann;lots;0;/dance;;maybe").shows(
        "Your name> A$h
         A name cannot contain $
         That name is reserved
         Target score
         The target must be a whole number from 1 to 1000.
         The target must be a whole number from 1 to 1000.
         /dance is not a command.
         Table
         Type r to roll again, or h to hold.
         Roll or hold? (you 0, Computer 0, turn 6) (r/h)>",
    );
}

#[test]
fn the_start_screen_comes_before_the_command() {
    alone("craps", "9;1;Ann").shows("Choice> 9\n9 is not on the menu.\nYour name> Ann\nBet>");
}

#[test]
fn a_full_or_unknown_table_and_a_name_in_use_are_failures() {
    let server = TestServer::start("");
    let mut ann = server.player("Ann", "pig --target 50 --computer");
    let code = ann.table_code();
    server.player("Ben", &format!("join {code}")).finish().fails_saying("full");
    server
        .player("Ben", "join CCCCCCCCCCCC")
        .finish()
        .fails_saying("There is no table CCCCCCCCCCCC.");
    server.player("Ben", "join 0O0O").finish().fails_saying("There is no table with that code.");
    server
        .client("Cy", "--name ANN")
        .finish()
        .fails_saying("That name is in use here. ANN 2 is free.");
    server.client("Cy", "--name a:b").finish().fails_saying("A name cannot contain");
}

#[test]
fn the_same_typed_at_a_question_is_asked_again() {
    let server = TestServer::start("");
    let mut ann = server.player("Ann", "pig --target 50 --computer");
    let code = ann.table_code();
    server.client("Ben", "").types(&format!("ann;;4;{code};nope;;0")).finish().shows(&format!(
        "That name is in use here.
         Your name (Enter for ann 2)>
         Table {code} is full.
         Table code
         There is no table with that code.
         Table code
         Goodbye."
    ));
}

#[test]
fn each_way_of_not_connecting_has_its_own_advice() {
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = mute.local_addr().unwrap();
    alone(&format!("--server {address} --name Ann"), "").fails_saying("timed out");

    let mut server = parlor_server();
    let busy =
        Terminal::start(server.args(["--in-memory", "--bind", &address.to_string()])).finish();
    busy.fails_saying(&format!("Port {} is in use", address.port()));

    // Port 1 is reserved, so no other test can be given it.
    alone("--server 127.0.0.1:1 --name Ann", "").fails_saying("was refused");
    // An empty label is refused by the resolver itself, so nothing is asked of the network.
    alone("--server no..such --name Ann", "")
        .fails_saying("Cannot find a computer called no..such");
}

#[test]
fn wrong_usage_has_status_2() {
    for options in
        ["--draws 1 pig", "--solo craps --seats 5", "--solo --server x", "join", "--solo --draws x"]
    {
        assert_eq!(alone(options, "").status, Some(2), "{options}");
    }
}

#[test]
fn neither_program_quotes_a_control_character_in_a_usage_error() {
    for mut program in [parlor(), parlor_server()] {
        let exit = Terminal::start(program.args(["--bind", "a\x07\r\u{202e}b"])).finish();
        assert_eq!(exit.status, Some(2));
        assert!(exit.errors.contains("--bind"), "{exit:?}");
        assert!(!exit.errors.contains(['\x07', '\r', '\u{202e}']), "{exit:?}");
    }
}

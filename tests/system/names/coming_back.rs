//! Getting a name back on a computer that has no token for it.

use parlor_tests::{Proxy, TestServer};

use crate::identity::token_files;

const PIG: &str = "pig --computer --target 50";

#[test]
fn a_code_is_offered_after_a_first_game_shown_only_when_asked_for_and_gets_the_name_back() {
    let server = TestServer::start("");
    let first = server.player("Maya", "craps --seats 1").types("5;y;5").finish();
    first.shows("Maya bets $5.00.\nYour rejoin code gets your name\nPlay again?");
    assert_eq!(first.output.to_lowercase().matches("rejoin code").count(), 1, "{first:?}");
    let mut maya = server.client("Maya", "");
    let code = maya.types("/sign-out;c").sees("Rejoin code for Maya: ");
    maya.types("y").finish().shows("You have signed out");
    let back =
        server.client("home", "").types(&format!("maya;wrong;{code};craps --seats 1;5")).finish();
    back.shows("That name is in use here.\nThat is not the PIN or rejoin code\nWelcome to Parlor, Maya.\nPlay again?");
    assert!(!back.output.contains(&code) && !back.output.contains("Your rejoin code"), "{back:?}");
}

#[test]
fn with_no_code_the_host_lets_someone_back_to_their_seat() {
    let mut server = TestServer::host("--draws 6");
    let mut old = server.player("Ann", PIG);
    let table = old.table_code();
    let mut new = server.client("new", "");
    new.types("Ann;1").sees("Waiting for the host to let you in. Your number is 1.");
    server.process.sees("[server]: Number 1 asks to come back as Ann. Someone is connected");
    server.process.types("/let-in").sees("Ann, number 1, still waits.");
    old.sees("Another device has asked the host for your name");
    old.types("/hand-over yes");
    new.sees(&format!("Table {table}:"));
    old.exits().fails_saying("Your name has moved to another device");
    assert_eq!(token_files(&server, "Ann").len(), 0);

    let mut third = server.client("third", "");
    third.types("Ann;that's me").sees("Waiting for the host");
    server.process.types("/turn-away ann").sees("Turned away: Ann.");
    third.types("").finish().shows("You have not been given that name.\nWelcome to Parlor, Ann 2.");
}

#[test]
fn a_pin_is_replaced_only_with_the_old_one() {
    let server = TestServer::start("");
    server.player("Cy", "").types("/pin 2468;/pin 1111;;/pin 1111;0000;/pin 1357;2468").finish().shows(
        "Your PIN is set.\nOld PIN\nOld PIN\nThat is not your old PIN.\nOld PIN (Enter to keep it)> ****\nYour PIN is set.",
    );
    server.client("lab", "--name Cy --pin 1357").finish().shows("Welcome to Parlor, Cy.");
}

#[test]
fn a_window_that_was_started_with_a_pin_does_not_take_the_name_back_by_reconnecting() {
    let server = TestServer::start("");
    server.player("Cy", "").types("/pin 2468").finish();
    let proxy = Proxy::to(&server.address);
    let mut lab = server.client_at(&proxy.address, "lab", "--name Cy --pin 2468");
    lab.sees("Choice>");
    proxy.cut();
    server.client("phone", "--name Cy --pin 2468").finish().shows("Welcome");
    proxy.forward_to(&server.address);
    lab.exits().fails_saying("Your name has moved to another device");
    server.client("phone", "").finish().shows("Welcome to Parlor, Cy.");
}

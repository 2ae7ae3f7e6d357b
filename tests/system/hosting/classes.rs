//! Several classes on one computer, at one address.

use std::fs;

use parlor_tests::{Script, TestServer};
use serde_json::json;

#[test]
fn each_class_has_its_own_names_bans_and_games_under_one_key() {
    let mut server = TestServer::start("--class Period3");
    let room = server.process.sees("Room: Period3 ");
    server.process.sees("Class: Period3 (new)");
    server.client("one", "--name Emma craps --seats 1").types("/pin 2468;5").finish();
    server.player("Ben", "tables").finish();
    server.client("host", "--name Tess --admin").types("/ban Ben").finish().shows("Ben is banned.");

    for other in ["--class Period4", ""] {
        server.restart_with(other);
        assert!(server.process.sees("Room: ").ends_with(&room));
        server.client("two", "--name Emma history").finish().shows("You have no finished games");
        let ben = server.player("Ben", "tables").finish();
        assert!(!ben.shows("Welcome").output.contains("different one"));
    }
    server.restart_with("--class PERIOD3");
    assert_eq!(server.process.sees("Class: "), "Period3");
    server.player("Ben", "tables").finish().fails_saying("banned");
    server.client("two", "--name Emma tables").finish().fails_saying("give its PIN");
}

#[test]
fn a_lab_computer_keeps_a_name_and_a_token_for_each_class() {
    let mut server = TestServer::start("--class Period3");
    server.client("lab", "").types("Emma;0").finish().shows("Your name> Emma");
    server.restart_with("--class Period4");
    server.client("lab", "").types("Noor;0").finish().shows("Your name> Noor");
    server.client("lab", "--name Emma").types("/sign-out;y").finish();
    server.restart_with("--class Period3");
    server.client("lab", "").types("0").finish().shows("Welcome to Period3, Emma.");
    server.restart_with("");
    server.client("lab", "").finish().shows("Your name> ");
}

#[tokio::test]
async fn a_device_that_was_left_open_takes_no_name_in_the_next_class() {
    let mut server = TestServer::start("--class Period3");
    let mut terminal = server.client("lab", "--name Emma");
    terminal.sees("Choice> ");
    server.restart_with("--class Period4");
    terminal.exits().fails_saying("The host has opened another class here.");

    let mut entry = Script::entry("Emma");
    entry["reconnecting"] = json!(true);
    assert_eq!(
        Script::connect(&server.address).await.asks(entry).await["refusal"],
        "no_longer_known"
    );
    server.player("Emma", "tables").finish().shows("Welcome to Period4, Emma.");
}

#[test]
fn a_name_that_looks_like_a_path_is_only_a_name() {
    let mut server = TestServer::start("--class ..");
    for name in ["7/B", "../server", "C:\\x", "CON", "=1+1"] {
        server.restart_with(&format!("--class {name}"));
        assert_eq!(server.process.sees("Class: "), format!("{name} (new)"));
    }
    let count = |folder| fs::read_dir(server.data_folder(folder)).unwrap().count();
    assert_eq!([count(""), count("host"), count("host/classes")], [1, 3, 6]);
    server.on_the_host(["results"]).finish().shows("Class ..\nClass 7/B");
}

#[test]
fn the_start_screen_lists_the_classes_and_makes_new_ones() {
    let mut server = TestServer::start("--class Period10");
    server.process.kill();
    let start = |typed| server.on_the_host(["--bind", "127.0.0.1:0"]).types(typed).finish();
    start("+;;+;Period 2;Tess;0").shows("Class: Period 2 (new)\nWelcome to Period 2, Tess.");
    let again = start("b;0");
    assert!(again.output.contains("Host Period 2") && !again.output.contains("Back to"));
    again.shows("Class: Period10\nWelcome to Period10, Tess. You have the host's controls");
}

#[test]
fn a_class_is_deleted_only_on_purpose_and_not_while_it_is_hosted() {
    let mut server = TestServer::start("--class Period3");
    let room = server.process.sees("Room: Period3 ");
    let delete = ["delete-class", "period 3", "--yes"];
    server.on_the_host(delete).finish().fails_saying("Period3 is being hosted.");
    server.process.kill();
    server.on_the_host(["delete-class", "Period3"]).types("y").finish().fails_saying("add --yes");
    server.on_the_host(["delete-class", "Period4"]).finish().fails_saying("It has: Period3.");
    server.on_the_host(delete).finish().shows("Period3 is deleted");
    assert_eq!(fs::read_dir(server.data_folder("host/classes")).unwrap().count(), 0);
    server.restart();
    assert_eq!(server.process.sees("Room: Period3 "), room, "the key outlasts every class");
}

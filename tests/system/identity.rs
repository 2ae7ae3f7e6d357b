//! Who the server is, who the player is, and who else gets to know.

use std::fs;
use std::path::PathBuf;

use parlor_protocol::Token;
use parlor_tests::{Proxy, Terminal, TestServer, parlor_server};

/// The files of the tokens on someone's computer.
pub(crate) fn token_files(server: &TestServer, owner: &str) -> Vec<PathBuf> {
    let inside = |folder| fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    inside(server.data_folder(owner).join("client/tokens")).flat_map(inside).collect()
}

fn token(server: &TestServer, owner: &str) -> Token {
    let text = fs::read_to_string(&token_files(server, owner)[0]).expect("a token is text");
    text.parse().expect("a token is hexadecimal")
}

fn holds(bytes: &[u8], part: impl AsRef<[u8]>) -> bool {
    bytes.windows(part.as_ref().len()).any(|window| window == part.as_ref())
}

/// Ann has been to one room through the proxy, and another now answers there.
fn replaced_server() -> (TestServer, Proxy, TestServer) {
    let (old, new) =
        (TestServer::start("--password sesame"), TestServer::start("--password sesame"));
    let proxy = Proxy::to(&old.address);
    old.client_at(&proxy.address, "Ann", "--name Ann --password sesame tables")
        .finish()
        .shows("Welcome");
    proxy.forward_to(&new.address);
    (old, proxy, new)
}

#[test]
fn nothing_on_the_network_can_be_read() {
    let server = TestServer::start("--password open-sesame");
    let proxy = Proxy::to(&server.address);
    let options = "--name Annabelle --password open-sesame craps --seats 1";
    let mut ann = server.client_at(&proxy.address, "Ann", options);
    ann.types("/pin my-own-pin;5;n").finish().shows("Your PIN is set.\nAnnabelle bets $5.00.");
    let captured = proxy.captured();
    assert!(holds(&captured, "parlor"), "the handshake names the protocol in clear");
    for secret in ["Annabelle", "open-sesame", "my-own-pin", "PARLOR"] {
        assert!(!holds(&captured, secret), "{secret}");
    }
    assert!(!holds(&captured, token(&server, "Ann").0));
}

#[test]
fn a_seat_survives_the_server_getting_a_new_address() {
    let server = TestServer::start("");
    let mut ann = server.player("Ann", "twentyone --seats 1");
    let code = ann.types("20").table_code();
    ann.finish();
    let elsewhere = Proxy::to(&server.address);
    let back = server.client_at(&elsewhere.address, "Ann", "").finish();
    back.shows(&format!("Table {code}: TwentyOne\nBet (you have $20.00)>"));
}

#[test]
fn another_server_at_the_old_address_gets_no_password() {
    let (old, proxy, mut new) = replaced_server();
    let ann = |options| old.client_at(&proxy.address, "Ann", options);
    ann("--password sesame tables").finish().fails_saying("a different one from last time");
    ann("tables").types("sesame").finish().fails_saying("a different one from last time");
    assert!(!new.process.kill().errors.contains("arrives"));
}

#[test]
fn having_met_that_server_elsewhere_does_not_silence_the_warning() {
    let (old, proxy, new) = replaced_server();
    old.client_at(&new.address, "Ann", "--password sesame tables").finish().shows("Welcome");
    let mut ann = old.client_at(&proxy.address, "Ann", "--password sesame tables");
    ann.finish().fails_saying("a different one from last time");
}

#[test]
fn a_new_server_that_is_trusted_gets_a_token_of_its_own() {
    let (old, proxy, _new) = replaced_server();
    let ann = |options| old.client_at(&proxy.address, "Ann", options).finish();
    ann("--password sesame --trust-new-server tables").shows("The server at\nWelcome");
    assert!(!ann("tables").shows("Welcome").output.contains("different"));
    let tokens: Vec<_> = token_files(&old, "Ann").iter().flat_map(fs::read).collect();
    assert!(matches!(&tokens[..], [first, second] if first != second));
}

#[test]
fn a_link_does_not_reconnect_to_another_server() {
    let (old, mut new) = (TestServer::start(""), TestServer::start(""));
    let proxy = Proxy::to(&old.address);
    let mut ann = old.client_at(&proxy.address, "Ann", "--name Ann craps");
    ann.table_code();
    proxy.cut();
    proxy.forward_to(&new.address);
    ann.finish().fails_saying("A different server now answers");
    assert!(!new.process.kill().errors.contains("arrives"));
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_token() {
    use std::os::unix::fs::PermissionsExt;
    let server = TestServer::start("");
    server.player("Ann", "tables").finish().shows("Welcome");
    let mode = |path: &PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(token_files(&server, "Ann").iter().map(mode).collect::<Vec<_>>(), [0o600]);
}

#[test]
fn no_log_screen_or_server_file_shows_a_secret() {
    let server = TestServer::start("");
    let data = server.data_folder("talkative host");
    let mut command = parlor_server();
    command.args(["--bind", "127.0.0.1:0", "--password", "open-sesame", "--data"]).arg(&data);
    let mut verbose = Terminal::start(command.env("RUST_LOG", "trace"));
    let address = verbose.sees("Listening on ");
    let session = |owner, typed| {
        let mut client = server.command(&address, owner, "");
        Terminal::start(client.env("RUST_LOG", "trace")).types(typed).finish()
    };
    let home = session("home", "Ann;wrong-sesame;open-sesame;/pin my-own-pin;/PIN\tmy-own-pin;0");
    let lab = session("lab", "Ann;open-sesame;not-my-own-pin;my-own-pin;0");
    let exits = [home.shows("Your PIN is set."), lab.shows("Welcome"), &verbose.kill()];
    assert!(exits[0].errors.contains("DEBUG") && exits[2].errors.contains("DEBUG"));
    let mut left: Vec<u8> = format!("{exits:?}").into();
    let files = fs::read_dir(data.join("server")).unwrap().flatten();
    left.extend(files.flat_map(|file| fs::read(file.path()).unwrap()));
    for token in [token(&server, "home"), token(&server, "lab")] {
        assert!(!holds(&left, token.0) && !holds(&left, token.to_hex()));
        assert!(!holds(&left, format!("{:?}", token.0)));
    }
    assert!(!holds(&left, "sesame") && !holds(&left, "own-pin"), "{exits:#?}");
}

#[test]
fn a_password_can_start_with_a_slash() {
    let server = TestServer::start("--password /sesame");
    server.player("Ann", "tables").types("/help;/sesame").finish().shows("At the menu\nWelcome");
}

#[test]
fn a_name_that_looks_taken_or_official_is_refused_with_a_free_one() {
    let server = TestServer::start("");
    server.player("Zoë", "tables").finish().shows("Welcome to Parlor, Zoë.");
    for twin in ["ZOË", "Zoe\u{308}", "Zоë", "Ｚｏë", "Z\u{200b}oë"] {
        server.client("lab", &format!("--name {twin} tables")).finish().fails_saying(" 2 is free.");
    }
    for role in ["dealer", "Соmputer", "HOST"] {
        server.player(role, "tables").finish().fails_saying("reserved for the house. Player 2 is");
    }
    server.client("lab", "tables").types("Zoë;").finish().shows(
        "That name is in use here. Zoë 2 is free.
         Your name (Enter for Zoë 2)>
         Welcome to Parlor, Zoë 2.",
    );
}

#[test]
fn a_pin_gets_the_name_and_the_seat_back_on_another_computer() {
    let server = TestServer::start("");
    let mut ann = server.player("Ann", "twentyone --seats 1");
    let code = ann.types("20;/pin 2468").table_code();
    ann.finish().shows("Your PIN is set.");
    server.client("lab", "--name Ann").finish().fails_saying("--pin");
    server.client("lab", "--name Ann --pin 1357").finish().fails_saying("not the PIN");
    let seated = format!("Welcome to Parlor, Ann.\nTable {code}:\nBet (you have $20.00)>");
    let mut lab = server.client("lab", "");
    lab.types("ann;1357;2468").finish().shows(&format!("That is not the PIN\n{seated}"));
    server.client("lab", "").finish().shows(&seated);
    server.client("Ann", "").finish().shows("Your name has moved to another device\nYour name>");
    assert_eq!(token_files(&server, "Ann").len(), 0);
}

#[test]
fn control_characters_reach_no_terminal_or_log() {
    let mut server = TestServer::start("");
    let tricks = "\x1b[2J\u{9b}\u{202e}\x07\x08\r!";
    let lines =
        ["A", "", "/", "join ", "pig --target ", "/join "].map(|it| format!("{it}{tricks}"));
    let typed = format!("{};Ann;{};0", lines[0], lines[1..].join(";"));
    let ann = server.client("Ann", "").types(&typed).finish();
    ann.shows("A name cannot contain control\nWelcome\nGoodbye.");
    let by_option = server.player("Ben", "join \x1b[2J\u{202e}").finish();
    let misused = server.player("Ben", "pig --target \x07\u{9b}2J\u{202e}").finish();
    for exit in [ann, by_option, misused, server.process.kill()] {
        let shown = exit.output + &exit.errors;
        let acts = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(!shown.is_empty() && !shown.contains(acts), "{shown:?}");
    }
}

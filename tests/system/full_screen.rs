//! The client in real pseudo-terminals.

use parlor_tests::{Proxy, TerminalEmulator, TestServer};
use rustix::process::Signal;

const SAMPLE: &str = "--draws 10,8,11,11,8,9,8,9";

fn terminal(server: &TestServer, name: &str, command: &str) -> TerminalEmulator {
    TerminalEmulator::start(&server.command(
        &server.address,
        name,
        &format!("--name {name} {command}"),
    ))
}

#[test]
fn two_clients_play_the_sample_game_from_the_lobby() {
    let server = TestServer::start(SAMPLE);
    let (mut ann, mut ben) = (terminal(&server, "Ann", ""), terminal(&server, "Ben", "--no-bell"));
    // In the form: no match, two seats, dealt one at a time.
    ann.sees("Quick play").presses("3 \x1b[B\x1b[D\x1b[D\x1b[B \r").sees("1 of 2 seated");
    ben.sees("1/2").presses("\x1b[B\r").sees("Starting money").presses("50\r");
    ann.sees("Starting money").presses("20\r").sees("Bet (you have $20.00)").presses("10\r");
    ben.sees("Waiting for Ann").presses("tgood luck\r");
    ann.sees("Ben: good luck").sees("Another card?").presses("y");
    ann.sees("total 18").sees("Another card?").presses("n");
    ben.sees("Bet (you have $50.00)").presses("\r").sees("Another card?").presses("y");
    ben.sees("total 17").sees("Another card?").presses("n").sees("Play again?").presses("n");
    ann.sees("Ben cashes out $50.00").sees("Play again?").presses("n");
    ann.sees("Ann cashes out $30.00. Net: +$10.00.");
    for terminal in [&mut ann, &mut ben] {
        terminal.sees("q quit").presses("q").exits_with(0).sees("Goodbye.");
    }
    assert!(ann.bells() >= 2, "as the table starts, and after Ben's hand");
    assert_eq!(ben.bells(), 0);
}

#[test]
fn the_terminal_is_given_back_however_the_client_ends() {
    let server = TestServer::start(SAMPLE);
    let playing = || {
        let mut ann = terminal(&server, "Ann", "craps --seats 1");
        assert!(!ann.sees("Enter bet").is_untouched());
        ann
    };
    playing().presses("\x03").exits_with(0);
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        playing().signal(signal).exits_with(0);
    }
    playing().presses("q").sees("Leave the table?").presses("y").exits_with(0).sees("Ann leaves.");
    terminal(&server, "Ben", "join ZZZZ").exits_with(1).sees("There is no table");
}

#[test]
fn play_goes_on_after_a_small_window_and_a_lost_link_and_no_log_shows() {
    let server = TestServer::start("--draws 6,5,4");
    let proxy = Proxy::to(&server.address);
    let mut client = server.command(&proxy.address, "Ann", "--name Ann pig --target 50 --computer");
    let mut ann = TerminalEmulator::start(client.env("RUST_LOG", "debug"));
    ann.sees("Roll or hold?").resize(50, 12).sees("too small: 50x12");
    ann.resize(140, 40).sees("r roll");
    proxy.cut();
    ann.sees("The link is down. Nothing is lost.").sees("Ann has 6 this turn").presses("r");
    proxy.forward_to(&server.address);
    let screen = ann.sees("Ann has 11 this turn").screen();
    assert!(!screen.contains("link is down"), "{screen}");
    let log = std::fs::read_to_string(server.data_folder("Ann").join("client/parlor.log")).unwrap();
    assert!(log.contains("the link is down"), "{log}");
}

#[test]
fn two_play_the_sample_game_at_one_full_screen() {
    let server = TestServer::start(SAMPLE);
    let mut solo = parlor_tests::parlor();
    solo.args(format!("--solo {SAMPLE} --name Ann --name Ben twentyone").split(' '));
    solo.arg("--data").arg(server.data_folder("laptop"));
    for mut both in
        [TerminalEmulator::start(&solo), terminal(&server, "Ann", "--name Ben twentyone --seats 2")]
    {
        both.sees("Ann: Starting money").presses("20\r").sees("Ben: Starting").presses("50\r");
        both.sees("Ann: Bet").presses("10\r").sees("Ann: Another card?").presses("1");
        both.sees("total 18").sees("Ann: Another card?").presses("0");
        both.sees("Ben: Bet").presses("10\r").sees("Ben: Another card?").presses("1");
        both.sees("total 17").sees("Ben: Another card?").presses("0");
        both.sees("Everyone: Play again?").presses("0").exits_with(0);
        both.sees("Ann cashes out $30.00. Net: +$10.00.")
            .sees("Ben cashes out $50.00. Net: $0.00.");
    }
}

#[test]
fn plain_mode_hides_a_password_and_a_pin_and_nothing_else() {
    let server = TestServer::start("--password sesame");
    let mut ann = terminal(&server, "Ann", "--plain");
    ann.sees("Room password>").presses("sesame\r").sees("Choice>").presses("/pin\r");
    let first = ann.sees("Choice> /pin").sees("Room password> ****").screen();
    ann.sees("New PIN")
        .presses("12\r")
        .sees("A PIN has 4 to 64 characters.")
        .presses("my-own\r")
        .sees("Your PIN is set.")
        .presses("0\r")
        .exits_with(0);
    let screen = first + &ann.screen();
    assert!(!screen.contains("sesame") && !screen.contains("my-own"), "{screen}");

    let mut elsewhere = TerminalEmulator::start(&server.command(&server.address, "lab", "--plain"));
    elsewhere.sees("Your name>").presses("Ann\r").sees("Room password>").presses("sesame\r");
    let screen = elsewhere.sees("PIN for Ann").presses("my-own\r").sees("Welcome").screen();
    assert!(!screen.contains("my-own"), "{screen}");

    terminal(&server, "Ben", "--plain").sees("Room password>").presses("ses\x03").exits_with(0);
}

#[test]
fn plain_mode_rings_for_a_person_whose_turn_has_come_and_not_for_a_script() {
    for (option, bells) in [("", 1), ("--no-bell ", 0)] {
        let server = TestServer::start("--draws 2,3,4");
        let mut ann = server.player("Ann", "pig --target 50");
        let mut ben =
            terminal(&server, "Ben", &format!("--plain {option}join {}", ann.table_code()));
        ben.sees("Ann rolls 2");
        ann.types("h");
        assert_eq!(ben.sees("Roll or hold?").bells(), bells);
        ben.presses("h\r");
        assert!(!ann.finish().shows("Ann rolls 4").output.contains('\x07'));
    }
}

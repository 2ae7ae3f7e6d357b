//! Leaving, dropping out, and coming back.

use parlor_tests::{Direction, Proxy, Terminal, TestServer};

const LOW_CARDS: &str = "--draws 2,3,4,10,10";

/// Ann has bet $10 of her $20, and is asked whether she wants a second card.
fn ann_mid_hand(server: &TestServer, address: &str) -> (Terminal, String) {
    let mut ann = server.client_at(address, "Ann", "--name Ann twentyone --seats 1");
    let code = ann.types("20;10").table_code();
    ann.sees("Another card?");
    (ann, code)
}

/// Ann is connected through the proxy and Ben directly. Ben has bet, and Ann is being asked to.
fn craps_for_two(server: &TestServer, proxy: &Proxy) -> (Terminal, Terminal) {
    let mut ann = server.client_at(&proxy.address, "Ann", "--name Ann craps --seats 2");
    let mut ben = server.player("Ben", &format!("join {}", ann.table_code()));
    ben.types("1");
    ann.sees("Ben bets");
    ann.sees("Bet>");
    (ann, ben)
}

#[test]
fn a_client_reconnects_by_itself_to_the_same_question() {
    let server = TestServer::start(LOW_CARDS);
    let proxy = Proxy::to(&server.address);
    let (mut ann, code) = ann_mid_hand(&server, &proxy.address);
    proxy.cut();
    ann.sees("The connection dropped. Nothing is lost. Reconnecting");
    proxy.forward_to(&server.address);
    ann.sees("Connected again.");
    let exit = ann.types("y").finish();
    exit.shows(&format!("Connected again.\nTable {code}:\nAnother card?\nAnn draws 3: total 5."));
    assert_eq!(exit.output.matches("Ann draws 2").count(), 1);
}

#[test]
fn an_answer_whose_reply_was_lost_counts_once() {
    let server = TestServer::start("--draws 3,4");
    let proxy = Proxy::to(&server.address);
    let (mut ann, mut ben) = craps_for_two(&server, &proxy);
    proxy.discard(Direction::ToClient);
    ann.types("5;n");
    ben.sees("Ann wins $5.00.");
    proxy.cut();
    proxy.forward_to(&server.address);
    let exit = ann.finish();
    exit.shows("Connected again.\nAnn wins $5.00.\nAnn leaves. Net: +$5.00.");
    assert_eq!(exit.output.matches("Ann bets").count(), 1);
    assert!(!exit.output.contains("no longer open"), "{}", exit.output);
}

#[test]
fn a_cashing_out_that_was_lost_on_the_way_is_told_on_reconnecting() {
    let server = TestServer::start("--draws 3,4");
    let proxy = Proxy::to(&server.address);
    let (mut ann, mut ben) = craps_for_two(&server, &proxy);
    ann.types("5").sees("Play again?");
    proxy.discard(Direction::ToClient);
    ann.types("n");
    ben.sees("Ann leaves.");
    proxy.cut();
    proxy.forward_to(&server.address);
    ann.finish().shows("While you were away\nAnn leaves. Net: +$5.00.");
}

#[test]
fn a_client_started_again_is_at_the_same_seat_and_question() {
    let server = TestServer::start(LOW_CARDS);
    let (mut ann, code) = ann_mid_hand(&server, &server.address);
    ann.kill();
    for command in ["", "twentyone --seats 1", &format!("join {code}")] {
        let back = server.client("Ann", command).finish();
        back.shows(&format!("Table {code}: TwentyOne\nAnn draws 2: total 2.\nAnother card?"));
    }
}

#[test]
fn a_script_that_asks_for_another_table_fails_and_keeps_the_seat() {
    let server = TestServer::start(LOW_CARDS);
    ann_mid_hand(&server, &server.address).0.finish();
    server.client("Ann", "craps").types("l").finish().fails_saying("your bet of $10.00");
    server.client("Ann", "tables").finish().shows("Welcome");
    server.client("Ann", "").finish().shows("Another card?");
}

#[cfg(unix)]
#[test]
fn a_person_who_asks_for_another_table_chooses_between_resuming_and_leaving() {
    let server = TestServer::start("--draws 2,10,10");
    let (mut ann, code) = ann_mid_hand(&server, &server.address);
    ann.finish();
    let choose = |choice| {
        let mut ann =
            Terminal::start_on_tty(&mut server.command(&server.address, "Ann", "craps --seats 1"));
        assert!(ann.sees("You still have a seat").contains("your bet of $10.00"));
        ann.sees(&format!("Resume at table {code}"));
        ann.types(choice);
        ann
    };
    let mut resumed = choose("r");
    resumed.sees("Another card?");
    resumed.finish().shows(&format!("Table {code}: TwentyOne"));
    let mut left = choose("l");
    left.sees("Ann loses $10.00.");
    assert!(left.sees("Table ").contains("Craps"));
}

#[test]
fn a_second_terminal_asks_for_another_name() {
    let server = TestServer::start(LOW_CARDS);
    let (mut ann, _) = ann_mid_hand(&server, &server.address);
    server.client("Ann", "tables").types("ann;Ben").finish().shows(
        "Ann is in use in another window
         ann is in use in another window
         Welcome to Parlor, Ben.",
    );
    ann.types("y").finish().shows("Ann draws 3");
    server.client("Ann", "").finish().shows("Welcome to Parlor, Ann.");
}

#[test]
fn an_explicit_name_takes_over_and_the_first_terminal_does_not_fight_back() {
    let server = TestServer::start(LOW_CARDS);
    let (mut first, _) = ann_mid_hand(&server, &server.address);
    let mut second = server.player("Ann", "");
    second.sees("Another card?");
    first.exits().fails_saying("You have connected from another window");
    second.types("y").finish().shows("Ann draws 3: total 5.");
}

#[cfg(unix)]
#[test]
fn running_out_of_file_descriptors_does_not_stop_the_server() {
    use std::net::TcpStream;
    let server = TestServer::start("");
    let script = r#"ulimit -n 32 && exec "$0" --bind 127.0.0.1:0 --data "$1" --draws 2,3 2>&1"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script]).arg(parlor_tests::parlor_server().get_program());
    let mut cramped =
        Terminal::start(shell.arg(server.data_folder("cramped")).env_remove("RUST_LOG"));
    let address = cramped.sees("Listening on ");
    let (mut ann, _) = ann_mid_hand(&server, &address);
    let crowd: Vec<_> = (0..40).map(|_| TcpStream::connect(&address).unwrap()).collect();
    while !cramped.sees("").contains("cannot accept a connection for now") {}
    ann.types("y").sees("Ann draws 3: total 5.");
    drop(crowd);
    server.client_at(&address, "Ben", "--name Ben tables").finish().shows("Welcome");
}

#[test]
fn a_room_in_memory_never_promises_that_nothing_is_lost() {
    let server = TestServer::start(&format!("--in-memory {LOW_CARDS}"));
    let proxy = Proxy::to(&server.address);
    let (mut ann, _) = ann_mid_hand(&server, &proxy.address);
    proxy.cut();
    ann.sees("The connection dropped. Games last only while the server runs.");
    proxy.forward_to(&server.address);
    ann.sees("Connected again.");
    if cfg!(unix) {
        let mut kill = std::process::Command::new("sh");
        kill.args(["-c", "kill $0", &server.process.id().to_string()]).status().unwrap();
        ann.exits().fails_saying("It saved nothing, so its games are over.");
    }
}

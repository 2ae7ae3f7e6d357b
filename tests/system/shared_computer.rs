//! One computer, and one student after another.

use parlor_tests::{Proxy, Terminal, TestServer, parlor};

use crate::identity::token_files;

/// A seat and a game keep the name from being freed, so the last student is there to be mistaken for.
#[test]
fn however_a_student_leaves_the_next_one_is_never_them() {
    let signs_out = |server: &TestServer| _ = server.client("lab", "").types("/sign-out").finish();
    let moves_on =
        |server: &TestServer| _ = server.client("phone", "--name Cy --pin 2468").finish();
    let is_played_over = |server: &TestServer| {
        let data = server.data_folder("lab");
        Terminal::start(parlor().arg("--data").arg(data)).types("n;0").finish().shows("Choice> n");
    };
    let ways: [&dyn Fn(&TestServer); 3] = [&signs_out, &moves_on, &is_played_over];
    for (leaves, class) in ways.iter().flat_map(|way| [(way, ""), (way, "--class Maths")]) {
        let server = TestServer::start(class);
        server
            .client("lab", "--name Cy craps --seats 1")
            .types("/pin 2468;5")
            .finish()
            .shows("Play again?");
        leaves(&server);
        let next = server.client("lab", "").types("Cy;;").finish();
        next.shows("Your name> Cy\nThat name is in use here.\nWelcome to ");
        assert!(next.output.contains(", Cy 2.") && !next.output.contains(", Cy."), "{next:?}");
        server.client("lab", "--name Cy").finish().fails_saying("That name is in use here.");
    }
}

#[test]
fn the_next_student_needs_the_password_and_the_pin() {
    let server = TestServer::start("--password owl --draws 3,4");
    let mut lab = server.client("lab", "--name Ann --password owl");
    lab.types("craps --seats 1;5;/sign-out;n;/pin 2468;/sign-out;Ann;owl;;Ben;tables")
        .finish()
        .shows(
            "Ann wins $5.00.
         Your rejoin code gets your name
           Choice> n
         Play again?
         Your PIN is set.
         You have signed out, and this device has forgotten you.
         Your name> Ann
         Room password> ****
         PIN for Ann
         Welcome to Parlor, Ben.
         No tables are open.",
        );
    server.client("home", "--name Ann --password owl --pin 2468 history").finish().shows("Welcome");
}

#[test]
fn nothing_is_left_under_any_name_and_a_name_with_no_games_is_free() {
    let server = TestServer::start("");
    let mut lab = server.client("lab", "--name Ann --name Ben pig --target 50");
    lab.sees("-- Game 1 --");
    server.client("host", "--name Tess --admin").types("/rename Ann Annie").finish();
    lab.sees("The host has renamed you Annie.");
    lab.types("/sign-out;y;y")
        .exits()
        .shows("Your rejoin code\nChoice> y\nYour rejoin code\nChoice> y\nYou have signed out");
    assert_eq!(token_files(&server, "lab").len(), 0);
    server
        .client("lab", "")
        .types("Cy;/sign-out;yes")
        .finish()
        .shows("Your name> Cy\nYou have signed");
    server.player("Cy", "tables").finish().shows("Welcome to Parlor, Cy.");
    server.player("Ben", "tables").finish().fails_saying("That name is in use");
}

#[test]
fn the_hosts_controls_do_not_pass_to_the_next_person() {
    let server = TestServer::start("");
    let mut tess = server.client("host", "--name Tess --admin");
    tess.types("/sign-out;y;Ann;/status").finish().shows("Only the host can do that.");
}

#[cfg(unix)]
#[test]
fn a_host_is_warned_first_and_the_room_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = parlor();
    host.args(["host", "--bind", "127.0.0.1:0", "--name", "Tess", "--data"]).arg(folder.path());
    let mut tess = Terminal::start_on_tty(&mut host);
    tess.types("/sign-out;n;/status;/sign-out;y;y;/quit;n;Stu;/status;0").exits().shows(
        "The room goes on in this window, but without the host's controls
         Connections: 1.
         You have signed out
         This window hosts the room
         Welcome to Parlor, Stu.
         Only the host can do that.",
    );
}

#[cfg(unix)]
#[test]
fn it_works_with_the_link_down() {
    let server = TestServer::start("");
    let proxy = Proxy::to(&server.address);
    let mut command = server.command(&proxy.address, "lab", "--name Ann craps --seats 1");
    let mut lab = Terminal::start_on_tty(&mut command);
    lab.sees("Bet>");
    proxy.cut();
    lab.sees("The connection dropped.");
    lab.types("/sign-out;y")
        .exits()
        .shows("The room cannot be reached\nYou have signed out\nThe server could not be told");
    assert_eq!(token_files(&server, "lab").len(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_that_has_gone_silent_holds_up_no_step() {
    let server = TestServer::start("");
    let proxy = Proxy::to(&server.address);
    let mut lab =
        parlor_tests::TerminalEmulator::start(&server.command(&proxy.address, "lab", "--name Ann"));
    lab.sees("Quick play");
    proxy.discard(parlor_tests::Direction::ToServer);
    // Had it waited for the link to be given up, it would offer no code.
    lab.presses("/sign-out\r").sees("Show my rejoin code").presses("y").sees("You have signed out");
    let screen = lab.sees("Esc quit").screen();
    assert!(!screen.contains("Ann"), "{screen}");
    assert_eq!(token_files(&server, "lab").len(), 0);

    lab.sees("The server could not be told");
}

#[cfg(target_os = "linux")]
#[test]
fn either_view_wipes_the_screen() {
    for (view, opens_chat) in [("", "t"), ("--plain", "/say ")] {
        let server = TestServer::start("");
        let command = server.command(&server.address, "lab", &format!("--name Ann {view}"));
        let mut lab = parlor_tests::TerminalEmulator::start(&command);
        lab.sees("Welcome").presses(&format!("{opens_chat}my secret\r")).sees("Ann: my secret");
        lab.presses("/sign-out\r").sees("Stay signed in");
        lab.presses(if view.is_empty() { "y" } else { "y\r" }).sees("Your name");
        lab.presses("Ben\r").sees("Welcome to Parlor, Ben.");
        let screen = lab.screen();
        assert!(!screen.contains("Ann") && !screen.contains("secret"), "{screen}");
    }
}

#[test]
fn a_released_name_waits_for_its_owner() {
    let server = TestServer::start("");
    server.client("lab", "--name Ann").finish().shows("Welcome");
    server
        .client("host", "--name Tess --admin")
        .types("/release Ann")
        .finish()
        .shows("Ann is released");
    for _ in 0..2 {
        server.client("lab", "--name Ann tables").finish().fails_saying("The host has released");
    }
    server.client("lab", "").finish().shows("The host has released the name\nYour name>");
    server.client("lab", "").finish().shows("Your name>");
    server.player("Ann", "tables").finish().shows("Welcome to Parlor, Ann.");
}

//! One computer, and one student after another.

use parlor_tests::{Proxy, TestServer};

use crate::identity::token_files;

#[test]
fn the_next_student_needs_the_password_and_the_pin() {
    let server = TestServer::start("--password owl --draws 3,4");
    let mut lab = server.client("lab", "--name Ann --password owl");
    lab.types("craps --seats 1;5;/sign-out;n;/sign-out;p;12;2468;Ann;owl;;Ben;tables")
        .finish()
        .shows(
            "Ann wins $5.00.
         Ann has no PIN. With no PIN, signing out loses the name and its games.
         Play again?
         Ann has no PIN.
         A PIN has 4 to 64 characters.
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
        .shows("Annie has no PIN.\nBen has no PIN.\nYou have signed out");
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
    let mut host = parlor_tests::parlor();
    host.args(["host", "--bind", "127.0.0.1:0", "--name", "Tess", "--data"]).arg(folder.path());
    let mut tess = parlor_tests::Terminal::start_on_tty(&mut host);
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
    let mut lab = parlor_tests::Terminal::start_on_tty(&mut command);
    lab.sees("Bet>");
    proxy.cut();
    lab.sees("The connection dropped.");
    lab.types("/sign-out;y").exits().shows("Ann may have no PIN.\nThe server could not be told");
    assert_eq!(token_files(&server, "lab").len(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn either_view_wipes_the_screen() {
    for (view, opens_chat) in [("", "t"), ("--plain", "/say ")] {
        let server = TestServer::start("");
        let command = server.command(&server.address, "lab", &format!("--name Ann {view}"));
        let mut lab = parlor_tests::TerminalEmulator::start(&command);
        lab.sees("Welcome").presses(&format!("{opens_chat}my secret\r")).sees("Ann: my secret");
        lab.presses("/sign-out\r").sees("Sign out anyway");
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

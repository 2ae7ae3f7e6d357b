//! It feels like the program on one's own computer.

use parlor_tests::{OpenSsh, Proxy, Terminal, TerminalEmulator, parlor};
use rustix::process::Signal;

use super::{code_in, host};

#[test]
#[ignore = "needs ssh"]
fn two_guests_play_the_sample_game_through_pipes() {
    let server = host("--draws 10,8,11,11,8,9,8,9");
    let lab = OpenSsh::new(&server.address);
    let mut ann = lab.piped("Ann", "twentyone --seats 2");
    let table = ann.types("20.00;10.00;1;0;0").table_code();
    let ben =
        lab.piped("Ben", &format!("parlor join {table}")).types("50.00\r;10\r;1;0;0").finish();
    ben.shows("Ben ties.\nBen cashes out $50.00. Net: $0.00.");
    let ann = ann.finish();
    ann.shows("Starting money> 20.00\nAnn wins $10.00.\nAnn cashes out $30.00. Net: +$10.00.");
    assert!(!ann.output.contains(['\x1b', '\r']) && ann.errors.is_empty(), "{ann:?}");

    let standings = lab.piped("Cy", "standings --csv").finish();
    assert!(standings.shows("rank,name").errors.contains("Welcome"), "{standings:?}");
    assert!(!standings.output.contains("Welcome"));
}

#[test]
#[ignore = "needs ssh"]
fn a_guest_plays_a_native_client_with_colour_the_bell_a_paste_and_a_resize() {
    let server = host("--draws 2,3,4,6");
    let mut ann = server.player("Ann", "pig --target 9");
    let laptop = OpenSsh::with_key(&server.address, "ed25519");
    let mut ben = laptop.on_a_screen("Ben", &format!("join {}", ann.table_code()));
    assert!(ben.sees("Ann has 2 this turn").has_colour() && !ben.is_untouched());
    ben.sees("t talk").presses("t").presses("\x1b[200~gut\rglück 🎲\x1b[201~").presses("\r");
    assert_eq!(ann.sees("[chat] Ben: "), "gut glück 🎲");
    ann.types("h");
    assert_eq!(ben.sees("Roll or hold?").bells(), 1);
    ben.presses("\x1b[200~hhhh\x1b[201~").resize(50, 12).sees("too small: 50x12");
    ben.resize(140, 40).sees("r roll").presses("\x1a").sees("Ctrl-Z cannot suspend");
    ben.presses("r")
        .sees("Ben has 7 this turn")
        .sees("r roll")
        .presses("r")
        .sees("Play again?")
        .presses("n");
    ben.exits_with(0).sees("You won 13 to 2.");
    ann.types("n").finish().shows("Ben wins 13 to 2.");
}

#[test]
#[ignore = "needs ssh"]
fn a_seat_outlasts_ctrl_c_a_dropped_link_and_the_host_stopping() {
    let mut server = host("--draws 6,5,4");
    let proxy = Proxy::to(&server.address);
    let lab = OpenSsh::new(&proxy.address);
    let mut ann = lab.on_a_screen("Ann", "");
    ann.sees("Your name (Enter for Ann)").sees("With no ssh key").presses("\r").sees("Welcome");
    let code = code_in(&ann.presses("/code\r").sees("show no one").screen());
    ann.presses("\r")
        .sees("n new table")
        .presses("/pig --computer --target 50\r")
        .sees("Ann has 6 this turn");
    let in_play = ann.screen();
    let shown = in_play + &ann.presses("\x03").exits_with(0).screen();
    assert!(!shown.contains(&code.replace('-', " ")), "{shown}");

    let comes_back = || {
        let mut ann = lab.on_a_screen("Ann", "");
        ann.sees("Your name").presses("\r").sees("or rejoin code").presses(&format!("{code}\r"));
        ann
    };
    let mut ann = comes_back();
    ann.sees("Ann has 6 this turn").sees("r roll").presses("r").sees("Ann has 11 this turn");
    proxy.cut();
    proxy.forward_to(&server.address);
    let mut ann = comes_back();
    ann.sees("Ann has 11 this turn");

    server.process.signal(Signal::TERM);
    ann.exits_with(1).sees("The host has stopped the room.");
    server.restart();
    comes_back().sees("Ann has 11 this turn");
}

#[test]
#[ignore = "needs ssh"]
fn the_look_is_the_guests_own_and_the_hosts_screen_stays_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = parlor();
    command.args("host --name Teacher --bind 127.0.0.1:0 --max-rate 0 --data".split(' '));
    let mut teacher = TerminalEmulator::start(command.arg(folder.path()).env("NO_COLOR", "1"));
    let screen = teacher.sees("YourName@127.0.0.1").screen();
    let port = screen.split("ssh -p ").nth(1).unwrap().split(' ').next().unwrap();
    let lab = OpenSsh::new(&format!("127.0.0.1:{port}"));

    let mut ann = lab.on_a_screen("Ann", "play --ascii");
    ann.resize(100, 30).sees("Your name").presses("\r").sees("Quick play");
    assert!(ann.screen().is_ascii() && ann.has_colour(), "{}", ann.screen());
    let mut ben = lab.on_a_screen("Ben", "craps --no-color");
    assert!(!ben.sees("╭").has_colour());
    let mut cy = TerminalEmulator::start(lab.program("ssh", "Cy@room").env("TERM", "vt100"));
    assert!(cy.sees("Enter for Cy").screen().is_ascii() && !cy.has_colour());

    // Ben's table reaches the host's lobby only after all that the guests have drawn.
    let screen = teacher.sees("1/4").screen();
    assert!(screen.contains("Teacher (host)") && !screen.contains("rejoin"), "{screen}");
    assert!(!teacher.has_colour());
}

#[test]
#[ignore = "needs ssh"]
fn plain_mode_on_a_terminal_echoes_and_mends_and_hides_the_password() {
    let server = host("--password sesame");
    let lab = OpenSsh::new(&server.address);
    let mut ann = lab.on_a_screen("student", "play --plain");
    ann.sees("Your name (Enter for student)>").presses("Bob\x15Anx\x7fn\r").sees("student)> Ann\n");
    ann.sees("Room password>").presses("sesame\r").sees("Welcome to Parlor, Ann.").sees("Choice>");
    let screen = ann.presses("\x03").exits_with(0).screen();
    assert!(screen.contains("Room password> ****") && !screen.contains("sesame"), "{screen}");

    let mut ben = lab.on_a_screen("Ben", "craps");
    assert!(
        !ben.sees("Room password").presses("sesame").sees("******").screen().contains("sesame")
    );
}

#[test]
#[ignore = "needs ssh"]
fn a_failure_has_its_status_and_its_one_line() {
    let server = host("");
    let lab = OpenSsh::new(&server.address);
    lab.piped("Ann", "join ZZZZ").finish().fails_saying("There is no table");
    lab.on_a_screen("Ann", "join ZZZZ").exits_with(1).sees("There is no table");
    Terminal::start(&mut lab.program("ssh", "Ann@room help")).finish().shows("Usage: ssh -t");
    assert!(lab.piped("Ann", "jion KQ7M").exits().errors.contains("Did you mean join?"));
    lab.piped("Ann", "Tables").finish().shows("Welcome");
    let long = lab.piped("Wolfeschlegelsteinhausen", "").finish();
    long.shows("Your user name will not do as a name.\nYour name>");
}

#[test]
#[ignore = "needs ssh"]
fn a_client_with_only_aes_ctr_or_only_a_password_comes_in_and_is_asked_for_the_rooms() {
    let server = parlor_tests::TestServer::start("--max-rate 0 --password swordfish");
    let lab = OpenSsh::new(&server.address);
    let by_password = "-o PreferredAuthentications=password";
    for (name, options) in [("Ann", "-c aes128-ctr"), ("Ben", "-c aes256-ctr"), ("Cy", by_password)]
    {
        let mut ssh = lab.program("ssh", &format!("{options} {name}@room tables"));
        // The password that ssh sends is then its own question.
        ssh.env("SSH_ASKPASS", "echo").env("SSH_ASKPASS_REQUIRE", "force");
        let exit = parlor_tests::Terminal::start(&mut ssh).types("swordfish").finish();
        exit.shows("Room password\nNo tables are open.");
    }
}

//! Leaving in plain mode: a person is warned, a script is not, and both learn how it ended.

use parlor_tests::TestServer;

const PIG: &str = "pig --target 50 --computer";

#[cfg(unix)]
#[test]
fn a_person_is_asked_before_a_forfeit() {
    let server = TestServer::start("--draws 6");
    let options = format!("--name Ann --plain {PIG}");
    let mut ann =
        parlor_tests::Terminal::start_on_tty(&mut server.command(&server.address, "Ann", &options));
    for answer in ["n", "y"] {
        ann.sees("Roll or hold?");
        ann.types("/leave").sees("You forfeit this game. Leave the table? (y/n)");
        ann.types(answer);
    }
    ann.exits().shows("You lost by forfeit.");
}

#[test]
fn a_script_is_asked_nothing_and_loses_no_line() {
    let server = TestServer::start("--draws 2,2,2,2");
    let exit = server.player("Ann", PIG).types("r;r;r;/leave").finish();
    exit.shows("Ann rolls 2: turn total 8.\nYou forfeit this game.\nYou lost by forfeit.");
    assert!(!exit.output.contains("Leave the table?"));
}

#[test]
fn the_menu_opens_a_table_like_the_last() {
    let server = TestServer::start("--draws 6");
    let exit = server.player("Ann", "").types("pig --target 5 --computer;n;/again;n").finish();
    let game = "Ann wins 6 to 0.\nYou won 6 to 0.\n/again opens a new Pig table.";
    exit.shows(&format!("{game}\n{game}"));
}

#[test]
fn someone_who_quits_with_a_bet_in_play_learns_its_result_at_the_next_start() {
    let server = TestServer::start("--draws 3,4");
    let mut ann = server.player("Ann", "craps --seats 2");
    let code = ann.table_code();
    let mut ben = server.player("Ben", &format!("join {code}"));
    ann.types("5;/quit").finish().shows("You left $5.00 in play.");
    ben.types("1").sees("Ann wins $5.00.");
    let result = format!("The bet that you left at table {code} won $5.00.");
    server.player("Ann", "").finish().shows(&result);
    assert!(!server.player("Ann", "").finish().output.contains(&result));
}

//! The same people going on to another game, as it is typed.

use parlor_tests::{Terminal, TestServer, parlor};

#[test]
fn three_who_are_invited_to_pig_share_a_winner_stays_table() {
    let server = TestServer::start("");
    let mut ann = server.player("Ann", "craps");
    let code = ann.table_code();
    let mut ben = server.player("Ben", &format!("join {code}"));
    let mut cat = server.player("Cat", &format!("watch {code}"));
    ben.sees("Ben sits down.");
    cat.sees("You are watching.");
    ann.types("/invite pig");
    ben.sees("Ann invites you to Pig to 100, winner stays");
    cat.sees("Ann invites you to Pig to 100, winner stays");
    ben.types("/accept").sees("-- Game 1 --");
    cat.types("/accept").sees("You are number 1 in the queue.");
}

#[test]
fn after_a_table_has_closed_either_player_can_call_the_other_to_the_next() {
    let server = TestServer::start("--draws 6");
    let mut ann = server.player("Ann", "");
    let code = ann.types("pig --target 5").table_code();
    let mut ben = server.player("Ben", "");
    ben.types(&format!("{code};n")).sees("/again plays Pig with the same people");
    ann.sees("/again plays");
    ben.types("/invite twentyone --match 3");
    ann.sees("Ben invites you to TwentyOne match of 3 rounds");
    ann.types("y").sees("Round 1 of 3.");
}

#[test]
fn everyone_at_a_shared_keyboard_is_brought_along() {
    let options = "--solo --name Ann --name Ben --name Cat --draws 6,5,6 craps --seats 3";
    let mut all = Terminal::start(parlor().args(options.split(' ')));
    let exit = all.types("5;5;5;/invite pig --target 5;y;/invite twentyone --match;/quit").finish();
    exit.shows("Ann wins 6 to 0.\nCat wins 5 to 0.\nCat sits down.\nRound 1 of 8.");
    assert!(!exit.output.contains("invites you"), "{exit:?}");
}

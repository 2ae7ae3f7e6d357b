//! The sample games. Scripts rely on these lines, so they never change.

use parlor_tests::{Terminal, TestServer, parlor};

#[test]
fn two_players_at_twentyone() {
    let server = TestServer::start("--draws 10,8,11,11,8,9,8,9");
    let mut ann = server.player("Ann", "twentyone --seats 2");
    let code = ann.types("20.00;10.00;1;0;0").table_code();
    let ben = server.player("Ben", &format!("join {code}")).types("50.00;10;1;0;0").finish();
    ben.shows("Ben cashes out $50.00. Net: $0.00.");
    ann.finish().shows(&format!(
        "Table {code}: TwentyOne
         Ben sits down.
         Starting money> 20.00
         Bet (you have $20.00)> 10.00
         Ann draws 10: total 10.
         Another card? (y/n)> 1
         Ann draws 8: total 18.
         Another card? (y/n)> 0
         Ann stands on 18.
         Dealer draws 11: total 11.
         Dealer draws 11: total 22.
         Dealer busts.
         Ann wins $10.00.
         Ann has $30.00.
         Ben draws 8: total 8.
         Ben draws 9: total 17.
         Ben stands on 17.
         Dealer draws 8: total 8.
         Dealer draws 9: total 17.
         Ben ties.
         Ben has $50.00.
         Play again? (y/n)> 0
         Ann cashes out $30.00. Net: +$10.00."
    ));
}

#[test]
fn two_rounds_of_greedy_pig() {
    let mut server = TestServer::host("--draws 1,4,6,5,1,3,2,6,6,1");
    let [mut ann, mut ben] = ["Ann", "Ben"].map(|name| server.player(name, "greedy"));
    ann.types("s;bank;STAY;b").sees("Waiting for Greedy Pig");
    ben.types("s;s;s;s;s;b").sees("Waiting for Greedy Pig");
    server.process.types("/greedy 2");
    let [ann, ben] = [ann.finish(), ben.finish()];
    ann.shows(
        "Waiting for Greedy Pig
         Round 1 of 2.
         The die shows 1: it is rolled again.
         The die shows 4: pot 4.
         Stay or bank? (score 0, pot 4) (s/b)> s
         The die shows 6: pot 10.
         Stay or bank? (score 0, pot 10) (s/b)> b
         You bank 10: score 10.
         The die shows 5: pot 15.
         The die shows 1: the round is over.
         Round 2 of 2.
         The die shows 3: pot 3.
         Stay or bank? (score 10, pot 3) (s/b)> S
         The die shows 2: pot 5.
         Stay or bank? (score 10, pot 5) (s/b)> b
         You bank 5: score 15.
         The die shows 6: pot 11.
         The die shows 6: pot 17.
         The die shows 1: the round is over.
         Ann wins Greedy Pig with 15.
         You finish 1st of 2 with 15.",
    );
    assert_eq!(ben.output.lines().last(), Some("You finish 2nd of 2 with 11."));
}

#[test]
fn a_match_of_two_rounds_at_one_keyboard() {
    let options = "--solo --name Ann --name Ben --draws 10,9,5,8,7,10,8,11,6,10,10,9,10";
    let mut both =
        Terminal::start(parlor().args(options.split(' ')).args(["twentyone", "--match", "2"]));
    both.types("20;30;n;y;n;5;20;y;n;n").finish().shows(
        "Round 1 of 2.
         Ann: Bet (you have $100.00)> 20
         Ben: Bet (you have $100.00)> 30
         Ann draws 10: total 10.
         Ann draws 9: total 19.
         Ben draws 5: total 5.
         Ben draws 8: total 13.
         Ann stands on 19.
         Ben draws 7: total 20.
         Ben stands on 20.
         Dealer draws 10: total 10.
         Dealer draws 8: total 18.
         Ann wins $20.00.
         Ann has $120.00.
         Ben wins $30.00.
         Ben has $130.00.
         Round 2 of 2.
         Ben: Bet (you have $130.00)> 5
         Ann: Bet (you have $120.00)> 20
         Ann draws 11: total 11.
         Ben draws 6: total 6.
         Ben draws 10: total 16.
         Ann draws 10: total 21.
         Ann stands on 21.
         Ben stands on 16.
         Dealer draws 9: total 9.
         Dealer draws 10: total 19.
         Ann wins $20.00.
         Ann has $140.00.
         Ben loses $5.00.
         Ben has $125.00.
         Ann wins the match with $140.00.
         Everyone: Play again? (y/n)> n",
    );
}

#[test]
fn pig_against_the_computer() {
    let server = TestServer::start("--draws 6,6,6,1,6,5,6,6,6,2,1,2,4,3");
    server.player("Ann", "pig --target 20 --computer").types("r;r;r;r;h;r;r;n").finish().shows(
        "Ann rolls 6: turn total 6.
         Roll or hold? (you 0, Computer 0, turn 6) (r/h)> r
         Ann rolls 6: turn total 12.
         Ann rolls 6: turn total 18.
         Ann rolls 1: turn lost.
         Computer rolls 6: turn total 6.
         Computer rolls 5: turn total 11.
         Computer holds: score 11.
         Ann rolls 6: turn total 6.
         Ann rolls 6: turn total 12.
         Ann holds: score 12.
         Computer rolls 6: turn total 6.
         Computer rolls 2: turn total 8.
         Computer rolls 1: turn lost.
         Ann rolls 2: turn total 2.
         Ann rolls 4: turn total 6.
         Ann rolls 3: turn total 9.
         Ann wins 21 to 11.
         Play again? (y/n)> n",
    );
}

#[test]
fn pig_in_one_turn_after_asking_for_the_target() {
    let server = TestServer::start("--draws 6,3,4,3,5");
    server.player("Ann", "pig --computer").types("20;r;r;r;r;n").finish().shows(
        "Target score
         Ann wins 21 to 0.",
    );
}

#[test]
fn five_rounds_of_craps() {
    let server = TestServer::start("--draws 5,6,1,2,4,4,2,6,2,3,5,2,3,3,5,3,5,5,1,2,5,4,4,3");
    server.player("Ann", "craps --seats 1").types("20;y;5;y;5;y;5;y;5;n").finish().shows(
        "Bet> 20
         Ann rolls 5 + 6 = 11.
         Ann wins $20.00.
         Play again? (y/n)> y
         Ann loses $5.00.
         Ann rolls 4 + 4 = 8.
         The point is 8.
         Ann rolls 2 + 6 = 8.
         Ann wins $5.00.
         The point is 5.
         Ann loses $5.00.
         The point is 6.
         Ann loses $5.00.
         Play again? (y/n)> n
         Ann leaves. Net: +$10.00.",
    );
}

#[test]
fn the_menu() {
    TestServer::start("").player("Ann", "").types("x;0").finish().shows(
        "Choice> x
         x is not on the menu.
         Choice> 0
         Goodbye.",
    );
}

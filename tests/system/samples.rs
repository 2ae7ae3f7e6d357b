//! The sample games. Scripts rely on these lines, so they never change.

use parlor_tests::TestServer;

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

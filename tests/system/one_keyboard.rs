//! Several people at one terminal, in plain mode.

use parlor_tests::{Exit, Terminal, TestServer, parlor};

/// Plays the same game alone and on a server.
fn both_ways(draws: &str, options: &str, answers: &str) -> [Exit; 2] {
    let server = TestServer::start(&format!("--draws {draws}"));
    let mut solo = parlor();
    solo.args(["--solo", "--draws", draws]).args(options.split_whitespace());
    solo.arg("--data").arg(server.data_folder("laptop"));
    [Terminal::start(&mut solo), server.client("lab", options)]
        .map(|mut it| it.types(answers).finish())
}

#[test]
fn the_two_player_sample_game() {
    let options = "--name Ann --name Ben twentyone --seats 2";
    for exit in both_ways("10,8,11,11,8,9,8,9", options, "20.00;50.00;10.00;1;0;10;1;0;0") {
        exit.shows(
            "Ann: Starting money> 20.00
             Ben: Starting money> 50.00
             Ann: Bet (you have $20.00)> 10.00
             Ann: Another card? (y/n)> 1
             Ann wins $10.00.
             Ben: Bet (you have $50.00)> 10
             Ben ties.
             Everyone: Play again? (y/n)> 0
             Ann cashes out $30.00. Net: +$10.00.
             Ben cashes out $50.00. Net: $0.00.",
        );
        for (line, times) in [("Dealer draws", 4), ("Ann draws", 2), ("Play again?", 1)] {
            assert_eq!(exit.output.matches(line).count(), times, "{}", exit.output);
        }
    }
}

#[test]
fn two_at_pig_and_four_at_craps() {
    for exit in both_ways("2,6,4", "--name Ann --name Ben pig --target 10", "h;r;n") {
        exit.shows("Ann: Roll or hold?\nBen: Roll or hold?\nBen wins 10 to 2.");
    }
    let four = "--name Ann --name Ben --name Cy --name Di craps";
    for exit in both_ways("5,6", four, "1;2;3;4;n") {
        exit.shows("Ann: Bet> 1\nDi: Bet> 4\nAnn rolls 5 + 6\nDi leaves. Net: +$4.00.");
        assert_eq!(exit.output.matches(" rolls ").count(), 1);
    }
}

#[test]
fn the_solo_menu_asks_how_many_play_twentyone() {
    let mut solo = Terminal::start(parlor().args(["--solo", "--name", "Ann"]));
    solo.types("3;5;2;ann;Ben;20").finish().shows(
        "How many players (1 to 4)> 5
         How many players (1 to 4)> 2
         ann is already at this keyboard.
         Name of player 2> Ben
         Ann: Starting money> 20
         Ben: Starting money>",
    );
}

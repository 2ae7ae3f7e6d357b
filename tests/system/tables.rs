//! Whole tables, played to the end by several clients.

use parlor_tests::{Exit, Terminal, TestServer};

/// Seats the players in order, each with all their answers typed ahead.
fn seat(server: &TestServer, command: &str, players: &[(&str, &str)]) -> Vec<Terminal> {
    let mut command = command.to_owned();
    let sit = |&(name, answers)| {
        let mut player = server.player(name, &command);
        command = format!("join {}", player.types(answers).table_code().to_lowercase());
        player
    };
    players.iter().map(sit).collect()
}

fn finish(players: Vec<Terminal>) -> Vec<Exit> {
    players.into_iter().map(|mut player| player.finish()).collect()
}

/// Ben loses everything a round sooner than the others.
#[test]
fn four_go_broke_at_twentyone_while_pig_is_played_beside_them() {
    let beaten = "7,10,10";
    let draws = [beaten, "10,10,10", beaten, beaten, beaten, beaten, beaten].join(",");
    // Pig takes the first two numbers that fit a die, and TwentyOne never gets as far as them.
    let server = TestServer::start(&format!("--draws {draws},6,6"));
    let mut pig = seat(&server, "pig --target 10", &[("Eve", "/help"), ("Fay", "n")]);
    pig[0].sees("Roll or hold? (you 0, Fay 0, turn 6)");

    let twice = "20;10;n;y;10;n";
    let players = [("Ann", twice), ("Ben", "5;5;y;y"), ("Cy", twice), ("Di", twice)];
    for exit in finish(seat(&server, "twentyone", &players)) {
        exit.shows(
            "Ann stands on 7.
             Dealer stands on 20.
             Ann has $10.00.
             Ben bets $5.00.
             Ben busts.
             Ben has $0.00.
             Cy bets $10.00.
             Dealer stands on 20.
             Di has $10.00.
             Ann has $0.00.
             Ben has no money and is skipped.
             Cy has $0.00.
             Di has $0.00.
             Game over",
        );
        let after = exit.output.split("Di has $0.00.").nth(1).expect("Di goes broke");
        assert!(!after.contains("> "), "a question came after the last bank was empty: {after}");
    }

    pig[0].types("r;n");
    for exit in finish(pig) {
        exit.shows("Eve wins 12 to 0.");
    }
}

#[test]
fn a_table_starts_early_and_a_latecomer_plays_from_the_next_round() {
    let server = TestServer::start("--draws 3,4,1,1");
    let mut ann = server.player("Ann", "craps");
    let code = ann.table_code();
    let waiting = ann.sees("Waiting: 1 of 4 seated.");
    assert!(waiting.contains(&format!("parlor join {code}")) && waiting.contains("/start"));
    server
        .player("Cy", "tables")
        .finish()
        .shows(&format!("{code}  Craps  1 of 4 seats  waiting  Ann"));

    ann.types("/start").sees("Bet> ");
    let mut ben = server.player("Ben", &format!("join {code}"));
    ben.types("y;7;n").sees("Ben sits down.");
    ann.types("5;y;5;n").finish().shows("Ann wins $5.00.\nAnn leaves. Net: $0.00.");
    ben.finish().shows("Ann rolls 3 + 4 = 7.\nBen rolls 1 + 1 = 2.\nBen leaves. Net: -$7.00.");
}

#[test]
fn a_broke_player_can_rebuy_for_a_later_round() {
    let server = TestServer::start("--draws 10,10,10,10,10,10,10,10,11,11");
    let mut players =
        seat(&server, "twentyone --seats 2", &[("Ann", "5;5;y;y"), ("Ben", "9;1;y;n")]);
    players[0].sees("Ben ties.");
    players[0].types("/rebuy;8").sees("Ann brings $8.00");
    players[1].types("n");
    players[0].types("8;n;n").finish().shows("Bet (you have $8.00)> 8\nAnn cashes out $16.00.");
}

#[test]
fn leaving_a_table_returns_to_the_menu() {
    let server = TestServer::start("");
    let ann = server.player("Ann", "").types("3;/leave;/tables;0").finish();
    ann.shows("Table \nAnn gets up\nChoice>\nNo tables are open.\nGoodbye.");
}

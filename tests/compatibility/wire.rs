//! A client and a server of different versions play together.
//!
//! Ann's client is never of the server's version, and Ben's always is. So wherever they share a
//! table, an old client and a new one do.

use std::time::Duration;

use parlor_tests::{Build, Direction, Proxy, Script, Terminal, TestServer};
use serde_json::json;
use tokio::time::timeout;

use crate::builds::both_ways_round;

/// Starts Ben's client, which is of the server's own version.
fn ben(server: &TestServer, command: &str) -> Terminal {
    server.player_from(&server.server_build, "Ben", command)
}

/// Ann opens a table with `command`, and Ben joins it.
fn ann_and_ben(server: &TestServer, command: &str) -> [Terminal; 2] {
    let mut ann = server.player("Ann", command);
    let mut ben = ben(server, &format!("join {}", ann.table_code()));
    ben.table_code();
    [ann, ben]
}

/// The host's client, which is not of the server's version.
fn host(server: &TestServer) -> Terminal {
    let mut tess = server.client("host", "--name Tess --admin");
    tess.sees("Welcome to Parlor, Tess. You have the host's controls");
    tess
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn twentyone_is_played_at_one_table() {
    for server in both_ways_round("--draws 10,8,11,11,8,9,8,9") {
        let [mut ann, mut ben] = ann_and_ben(&server, "twentyone --seats 2");
        ann.types("20;10;y;n;n");
        ben.types("50;10;y;n;n");
        let round = "Ann stands on 18.\nDealer busts.\nAnn wins $10.00.\nBen ties.";
        ann.finish().shows(round).shows("Ann cashes out $30.00. Net: +$10.00.");
        ben.finish().shows(round).shows("Ben cashes out $50.00. Net: $0.00.");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn pig_is_played_at_one_table_and_reviewed() {
    for server in both_ways_round("--draws 2,6,4") {
        let [mut ann, mut ben] = ann_and_ben(&server, "pig --target 10 --hints");
        ann.sees("Roll or hold?");
        ann.types("/hint").sees("Best: roll.");
        ann.types("h;n");
        ben.types("r;n");
        let game = "Ann holds: score 2.\nBen rolls 4: turn total 10.\nBen wins 10 to 2.";
        ann.finish().shows(game).shows("Review of Ann's game");
        ben.finish().shows(game).shows("Review of Ben's game");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn craps_is_played_at_one_table() {
    for server in both_ways_round("--draws 4,4,2,6") {
        let [mut ann, mut ben] = ann_and_ben(&server, "craps --seats 2");
        ann.types("5;n");
        ben.types("7;n");
        let round = "The point is 8.\nAnn rolls 2 + 6 = 8.\nAnn wins $5.00.\nBen wins $7.00.";
        ann.finish().shows(round).shows("Ann leaves. Net: +$5.00.");
        ben.finish().shows(round).shows("Ben leaves. Net: +$7.00.");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn real_draws_pass_the_other_versions_check() {
    for server in both_ways_round("") {
        server.player("Ann", "craps --seats 1").types("5;n").finish().shows("Draws: checked.");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_table_is_listed_and_watched_and_chat_goes_both_ways() {
    for server in both_ways_round("--draws 3,4") {
        let mut ben = ben(&server, "craps --seats 1");
        let code = ben.table_code();
        server.player("Ann", "tables").finish().shows(&format!("{code}  Craps  1 of 1 seat"));
        let mut ann = server.player("Ann", &format!("watch {code}"));
        ann.sees("You are watching.");
        ann.types("/say Good luck! 🎲");
        ben.sees("[chat] Ann: Good luck! 🎲");
        ben.types("/say Thanks;5;n");
        ann.exits().shows("[chat] Ben: Thanks\nBen wins $5.00.\nThe table closes.");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_client_reconnects_after_a_lost_answer_and_after_a_restart() {
    for mut server in both_ways_round("--draws 2,3,4,10,10") {
        let proxy = Proxy::to(&server.address);
        let mut ann = server.client_at(&proxy.address, "Ann", "--name Ann twentyone --seats 1");
        ann.types("20;10").sees("Another card?");
        proxy.discard(Direction::ToServer);
        ann.types("hit").sees("hit");
        proxy.cut();
        proxy.forward_to(&server.address);
        ann.sees("Connected again.");
        ann.sees("Ann draws 3: total 5.");

        server.restart();
        ann.sees("Connected again.");
        ann.types("hit;stand").finish().shows("Ann stands on 9.\nAnn loses $10.00.");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_password_and_a_pin_get_a_seat_back_on_another_computer() {
    for server in both_ways_round("--password sesame") {
        let mut ann = server.player("Ann", "--password sesame twentyone --seats 1");
        ann.types("20;/pin 2468").finish().shows("Your PIN is set.");
        let at_the_lab = |options| server.client("lab", &format!("--name Ann {options}")).finish();
        at_the_lab("--password barley --pin 2468").fails_saying("not the room's password");
        at_the_lab("--password sesame --pin 1357").fails_saying("not the PIN");
        at_the_lab("--password sesame --pin 2468").shows("Bet (you have $20.00)>");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_game_is_listed_replayed_ranked_and_exported() {
    for server in both_ways_round("") {
        let [mut ann, mut ben] = ann_and_ben(&server, "pig --target 1000");
        ben.sees_any(&["Ann rolls", "Ben rolls"]);
        ben.types("/leave").exits();
        ann.exits();

        let history = server.player("Ann", "history").finish().output;
        assert!(history.contains("Pig to 1000, with Ben: won by forfeit"), "{history}");
        server.player("Ann", "history 1").finish().shows("Ann wins by forfeit");
        server.player("Ann", "standings").finish().shows("1     Ann   1-0-0\n2     Ben   0-0-1");

        let file = server.data_folder("game.json");
        let mut export = server.command(&server.address, "Ann", "history 1 --export");
        Terminal::start(export.arg(&file)).finish().shows("Saved.");
        // A file need only open in the version that wrote it, and in later ones.
        for build in [&server.client_build, &Build::current()] {
            Terminal::start(build.client().arg("verify").arg(&file)).finish().shows("Verified:");
        }
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn the_hosts_controls_reach_clients_of_both_versions() {
    for server in both_ways_round("") {
        let [mut ann, mut ben] = ann_and_ben(&server, "craps");
        let mut tess = host(&server);
        tess.types("/status").sees("Tables: 1.");
        tess.types("/announce Five minutes;/rename Ann > Annie;/mute Annie")
            .sees("Annie is muted.");
        ben.sees("[host]: Five minutes");
        ben.sees("Ann is now called Annie.");
        ann.sees("[host]: Five minutes");
        ann.types("/say hi").sees("The host has muted you.");

        tess.types("/kick Ben;/ban Annie;/bans").sees("Banned: Annie.");
        ben.exits().fails_saying("sent you out");
        ann.exits().fails_saying("banned you");
    }
}

#[test]
#[ignore = "needs .ci/build-releases"]
fn a_tournament_is_run_joined_played_and_exported() {
    for server in both_ways_round("--draws 6,6") {
        let mut tess = host(&server);
        tess.types("/open-tournament 12 1").sees("[tournament]: Pig to 12, 1 round: signing up.");
        let mut ann = server.player("Ann", "tournament join");
        let mut ben = ben(&server, "tournament join");
        ann.sees("You are in the tournament.");
        ben.sees("You are in the tournament.");
        tess.types("/start-tournament");

        // The pairing decides who starts, and whoever does wins with one more roll.
        let ann_starts = ann.sees_any(&["Ann rolls", "Ben rolls"]).starts_with("Ann");
        let (starter, winner, loser) =
            if ann_starts { (&mut ann, "Ann", "Ben") } else { (&mut ben, "Ben", "Ann") };
        starter.types("r");
        for client in [&mut ann, &mut ben, &mut tess] {
            client.sees(&format!("[tournament]: It is over, and {winner} wins!"));
        }
        let places = format!("1,{winner},1,1,0,0,12\n2,{loser},0,0,1,1,-12");
        server.player("Cy", "tournament --csv").finish().shows(&places);
    }
}

#[tokio::test]
#[ignore = "needs .ci/build-releases"]
async fn one_script_plays_on_either_server_with_the_other_versions_client() {
    for server in both_ways_round("--draws 5,6") {
        let mut ann = server.player("Ann", "craps --seats 2");
        let code = ann.types("5;n").table_code();
        let played = timeout(Duration::from_secs(60), bet_by_script(&server.address, &code)).await;
        let round = "Ann rolls 5 + 6 = 11.\nAnn wins $5.00.\nCy wins $7.00.";
        let lines = played.expect("the round is played").join("\n");
        assert!(lines.contains(round), "{lines}");
        ann.finish().shows("[chat] Cy: Hello").shows(round);
    }
}

/// Joins a table of Craps over `/api/v1`, plays one round, and gives the lines that tell of it.
async fn bet_by_script(address: &str, code: &str) -> Vec<String> {
    let mut cy = Script::connect(address).await;
    assert_eq!(cy.asks(Script::entry("Cy")).await["type"], "welcome");
    let joined = cy.does(json!({"join": code})).await;
    let question = joined.iter().rev().find_map(|it| it["question"]["id"].as_u64());
    let bet = json!({"answer": {"question": question.expect("Cy is asked"), "text": "7"}});
    let mut received = cy.does(json!({"say": "Hello"})).await;
    cy.sends(bet).await;
    received.extend(cy.until(|it| it["question"]["kind"] == "play_again").await);
    let lines = received.iter().filter_map(|it| it["lines"].as_array()).flatten();
    lines.map(|line| line.as_str().expect("a line is text").to_owned()).collect()
}

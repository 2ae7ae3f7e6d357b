//! Greedy Pig through a kill, and what a teacher has of it afterwards.

use parlor_tests::{Terminal, TestServer, parlor};
use serde_json::Value;

use crate::report::figures;

#[test]
fn a_choice_outlasts_a_kill_and_the_game_is_checked_exported_and_reported() {
    let mut server = TestServer::start("--turn-seconds 60");
    let [mut ann, mut ben] = ["Ann", "Ben"].map(|name| server.player(name, "greedy"));
    for player in [&mut ann, &mut ben] {
        player.sees("Waiting for Greedy Pig");
    }
    server.client("host", "--name Tess --admin").types("/greedy 1").finish();
    let pot = ann.sees("Stay or bank? (score 0, pot ")[..1].to_owned();
    ann.types("x;b").sees("Type s to stay, or b to bank.");
    let chosen = "SELECT count(*) FROM greedy_steps WHERE events LIKE '%chose%'";
    while server.database().query_one(chosen, [], |row| row.get(0)) == Ok(0) {
        std::thread::yield_now();
    }
    server.restart();
    ben.types("b").finish().shows(&format!("You finish 1st of 2 with {pot}."));
    ann.finish().shows(&format!(
        "You bank {pot}: score {pot}.
         Draws: checked.
         You finish 1st of 2 with {pot}."
    ));

    let results = |what| server.on_the_host(["results", what, "--csv"]).finish().output;
    let choices = results("greedy");
    let anns = Vec::from_iter(choices.lines().filter(|line| line.starts_with("Ann,")));
    assert!(matches!(anns[..], [only] if only.contains(&format!(",{pot},bank,no,"))), "{choices}");
    assert_eq!(figures(&results("report"), "games greedy_pig_places")["Ben"], "1 1st of 2");
    server.on_the_host(["results"]).sees("  1 game of Greedy Pig.");
}

#[test]
fn a_game_that_cannot_be_read_is_left_out() {
    let mut server = TestServer::start("");
    let starts = |server: &TestServer| {
        let mut tess = server.client("host", "--name Tess --admin");
        tess.types("/greedy 1").finish().shows("Greedy Pig begins.");
    };
    starts(&server);
    server.process.kill();
    let garble = "INSERT INTO greedy_steps VALUES (1, 0, CAST(x'ff' AS TEXT))";
    server.database().execute(garble, []).unwrap();
    server.restart();
    starts(&server);
}

#[test]
fn the_odds_of_a_rule_are_exact() {
    let odds = |pot| Terminal::start(parlor().args(["odds", "greedy", pot, "--json"])).finish();
    let json: Value = odds("20").output.parse().unwrap();
    assert!((json["expected"].as_f64().unwrap() - 9.770154).abs() < 5e-7, "{json}");
    assert_eq!(odds("0").status, Some(2));
}

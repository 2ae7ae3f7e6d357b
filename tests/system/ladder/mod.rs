//! `parlor submit` and `parlor ladder`.

#[cfg(target_os = "linux")]
mod week;

use parlor_tests::{Terminal, TestServer};
use serde_json::Value;

const FIGURES: [&str; 5] =
    ["rank", "against_others", "against_perfect", "distance", "against_hold20"];

fn submit(server: &TestServer, student: &str, bot: &str) -> Terminal {
    let mut client = server.command(&server.address, student, "--name");
    Terminal::start(client.args([student, "submit", bot]))
}

fn json(mut program: Terminal) -> Value {
    serde_json::from_str(&program.finish().shows("{").output).expect("it prints only JSON")
}

/// `bots` has each student's name and latest program.
fn assert_is_the_arenas(server: &TestServer, bots: &[(String, String)]) {
    let programs = bots.iter().map(|(_, program)| program.as_str());
    let arena = json(server.on_the_host(["arena", "--json"].into_iter().chain(programs)));
    let ladder = json(server.player("Visitor", "ladder --json"));
    let place = |ranking: &Value, bot: &Value| {
        let places = ranking["ranking"].as_array().expect("it has a ranking");
        assert_eq!(places.len(), bots.len());
        places.iter().find(|it| it["bot"] == *bot).expect("it is ranked").clone()
    };
    for (number, (student, _)) in bots.iter().enumerate() {
        let ours = place(&ladder, &student.as_str().into());
        let theirs = place(&arena, &arena["bots"][number]);
        for key in FIGURES {
            let gap = ours[key].as_f64().zip(theirs[key].as_f64()).map(|(a, b)| (a - b).abs());
            assert!(gap.is_some_and(|it| it < 1e-12), "{key}: {ours} {theirs}");
        }
    }
}

#[test]
fn a_student_sees_their_place_and_the_figures_are_the_arenas() {
    let mut server = TestServer::start("--class Art");
    server.player("Ann", "ladder").finish().shows("The ladder has no bots.\nTo enter");
    submit(&server, "Ann", "hold10")
        .finish()
        .shows("You are 1st of 1.\nYour bot's worst positions");
    submit(&server, "Ben", "hold20").finish().shows("You are 1st of 2.\nYou beat Ann.");
    submit(&server, "Ann", "perfect").finish().shows(
        "You are 1st of 2, up from 2nd.
         You beat Ben.
         Your bot never makes the worse move.
         Your attempts",
    );
    server.restart();
    let bots = [("Ann", "perfect"), ("Ben", "hold20")].map(|(a, b)| (a.into(), b.into()));
    assert_is_the_arenas(&server, &bots);
    server.player("Ben", "").types("/ladder").finish().shows("1  Ann\n2  Ben\nYou lose to Ann.");
    let saved = server.on_the_host(["results", "ladder", "--class", "Art", "--csv"]).finish();
    saved.shows("rank,student,against_others\n1,Ann,0.5399\n2,Ben,0.4600");
    server.restart_with("--class Maths");
    server.player("Ann", "ladder").finish().shows("The ladder has no bots.");
}

#[test]
fn a_student_submits_from_a_second_terminal_while_the_first_plays() {
    let server = TestServer::start("");
    let mut playing = server.player("Ann", "");
    playing.sees("Choice>");
    server.client("Ann", "submit hold20").finish().shows("You are 1st of 1.");
    server.client("Ann", "ladder").finish().shows("You are 1st of 1.");
    playing.types("/ladder").finish().shows("1  Ann");
}

#[test]
fn a_full_ladder_takes_only_those_who_are_on_it() {
    let mut server = TestServer::start("");
    submit(&server, "Ann", "hold10").finish().shows("You are 1st");
    server.process.kill();
    let copies = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
        INSERT INTO players (id, name, spelling, look) SELECT i, 'P' || i, i, i FROM n;
        INSERT INTO ladder SELECT id, id, figures, answers FROM players, ladder WHERE id > 1";
    server.database().execute_batch(copies).unwrap();
    server.restart();
    submit(&server, "Ben", "hold20").finish().fails_saying("The ladder is full.");
    submit(&server, "Ann", "hold20")
        .finish()
        .shows("You are 1st of 300\nYou beat P2, P3, P4, P5 and 295 others.");
}

#[test]
fn a_program_is_examined_where_it_is_and_refused_if_it_varies() {
    let server = TestServer::start("");
    let source = |rule: &str| {
        let file = server.data_folder("my_bot.c");
        let text = format!(
            r#"#include <stdio.h>
            int main(void) {{
                int mine, theirs, turn, target, asked = 0;
                while (scanf("%d %d %d %d", &mine, &theirs, &turn, &target) == 4)
                    puts({rule} ? "h" : "r");
            }}"#
        );
        std::fs::write(&file, text).unwrap();
        file.display().to_string()
    };
    submit(&server, "Ann", &source("asked++ % 7 == 0")).finish().fails_saying("Its answers vary");
    submit(&server, "Ann", &source("turn >= 20")).finish().shows("You are 1st of 1.");
    let ladder = json(server.player("Ann", "ladder --json"));
    assert_eq!(ladder["ranking"][0]["attempts"], 1);
    assert!((ladder["ranking"][0]["against_hold20"].as_f64().unwrap() - 0.5).abs() < 1e-12);
}

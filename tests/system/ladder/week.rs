//! A week of a course, on a room that is started as the hosting guide's service starts it.
//!
//! ```sh
//! cargo test --workspace --test system -- --ignored week
//! ```

use std::fs;
use std::process::Command;

use parlor_tests::{OpenSsh, TestServer};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{assert_is_the_arenas, submit};

const STUDENTS: usize = 120;
const AT_ONCE: usize = 8;
const PROGRAM: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    int mine, theirs, turn, target, hold = atoi(words[1]), chase = atoi(words[2]);
    while (scanf("%d %d %d %d", &mine, &theirs, &turn, &target) == 4)
        puts(turn >= hold + (theirs - mine) / chase ? "h" : "r");
}"#;

/// Everyone submits a new bot, several at a time. Gives each one's name and program.
fn a_day(server: &TestServer, rng: &mut StdRng) -> Vec<(String, String)> {
    let program = server.data_folder("bot");
    let bot = |number| {
        let (hold, chase) = (rng.random_range(8..32), 3 + number);
        (format!("Student{number}"), format!("{} {hold} {chase}", program.display()))
    };
    let bots = Vec::from_iter((0..STUDENTS).map(bot));
    for some in bots.chunks(AT_ONCE) {
        let running =
            Vec::from_iter(some.iter().map(|(student, bot)| submit(server, student, bot)));
        running.into_iter().for_each(|mut it| _ = it.finish().shows("You are "));
    }
    bots
}

#[test]
#[ignore = "takes three minutes, and needs ssh"]
fn after_a_week_with_a_kill_and_a_restore_the_ladder_is_the_arenas() {
    let (mut server, mut rng) = (TestServer::start("--room Maths"), StdRng::seed_from_u64(7));
    let (source, backup) = (server.data_folder("bot.c"), server.data_folder("thursday.zip"));
    fs::write(&source, PROGRAM).unwrap();
    let mut compiler = Command::new("cc");
    compiler.arg("-O2").arg(source).arg("-o").arg(server.data_folder("bot"));
    assert!(compiler.status().unwrap().success());
    let lab = OpenSsh::with_key(&server.address, "ed25519");
    let guests_play = |games: usize| {
        for guest in ["Gus", "Hal", "Ivy"] {
            lab.piped(guest, "pig --computer --target 2").types("n").finish().shows("Play again?");
            let history = lab.piped(guest, "history").finish().output;
            assert_eq!(history.matches("Pig to 2").count(), games, "{history}");
        }
    };

    a_day(&server, &mut rng);
    guests_play(1);
    a_day(&server, &mut rng);
    let mut cut_off = submit(&server, "Student0", "hold10");
    cut_off.sees("Welcome");
    server.restart();
    drop(cut_off);
    let thursday = a_day(&server, &mut rng);
    guests_play(2);
    server.on_the_host(["backup", backup.to_str().unwrap()]).finish().shows("Saved");

    submit(&server, "Latecomer", "perfect").finish().shows("You are 1st of 121.");
    submit(&server, "Student1", "hold10").finish().shows("You are ");
    guests_play(3);
    server.on_the_host(["stop"]).finish().shows("Stopped");
    server.on_the_host(["restore", backup.to_str().unwrap()]).finish().shows("Restored");
    server.restart();

    guests_play(3);
    lab.piped("Gus", "ladder").finish().shows("The ladder has 120 bots.");
    assert_is_the_arenas(&server, &thursday);
}

//! The server is killed again and again in the middle of play, and nothing is lost or doubled.
//!
//! `PARLOR_KILLS` sets how often.

mod audit;
mod player;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use parlor_tests::{TIMEOUT, TestServer};
use player::Player;

const TABLES: [(&str, &[&str]); 6] = [
    ("twentyone --seats 2", &["Ann", "Ben"]),
    ("twentyone --seats 3 --together", &["Cho", "Dev", "Eve"]),
    ("pig --target 30", &["Fay", "Gus"]),
    ("pig --target 30 --computer", &["Hal"]),
    ("craps --seats 2", &["Ida", "Jon"]),
    ("craps --seats 1", &["Kim"]),
];

#[test]
fn games_are_finished_through_many_kills() {
    let kills = std::env::var("PARLOR_KILLS").map_or(10, |kills| kills.parse().unwrap());
    let mut server = TestServer::start("--turn-seconds 3600");
    let stop = Arc::new(AtomicBool::new(false));
    let (report, answers) = mpsc::channel();
    let mut threads = Vec::new();
    for (table, player) in seat_everyone(&server) {
        let (stop, report) = (Arc::clone(&stop), report.clone());
        threads.push(thread::spawn(move || (table, player.play(&stop, || _ = report.send(table)))));
    }

    for _ in 0..kills {
        wait_for_play_at_every_table(&answers);
        server.restart();
    }
    let files = std::fs::read_dir(server.database_file().with_file_name("")).unwrap().flatten();
    assert!(files.map(|it| it.path()).all(|it| it.is_file()), "a kill was taken for damage");
    let database = server.database();
    let tables = audit::open_tables(&database);
    stop.store(true, Ordering::Relaxed);
    let transcripts: Vec<_> = threads.into_iter().map(|thread| thread.join().unwrap()).collect();

    let stories: Vec<_> = tables.iter().map(|table| audit::story(&database, table)).collect();
    let (mut lines, mut answers, mut drops) = (0, 0, 0);
    for (table, transcript) in &transcripts {
        lines += audit::check(transcript, &stories[*table]);
        answers += transcript.answers.len();
        drops += transcript.output.matches("Reconnecting").count();
    }
    assert!(drops >= kills, "the kills went unnoticed");
    println!("{kills} kills, {drops} dropped links, {answers} answers, {lines} lines checked");
}

fn seat_everyone(server: &TestServer) -> Vec<(usize, Player)> {
    let mut players = Vec::new();
    for (table, (opening, names)) in TABLES.into_iter().enumerate() {
        let mut command = opening.to_owned();
        for name in names {
            let mut terminal = server.player(name, &command);
            command = format!("join {}", terminal.table_code());
            players.push((table, Player { name, terminal }));
        }
    }
    players
}

/// It goes on for a random number of answers, so that a kill can fall at any point of a move.
fn wait_for_play_at_every_table(answers: &Receiver<usize>) {
    let next = || answers.recv_timeout(TIMEOUT).expect("play goes on");
    answers.try_iter().for_each(drop);
    let mut played = [false; TABLES.len()];
    while played.contains(&false) {
        played[next()] = true;
    }
    (0..rand::random_range(0..40)).for_each(|_| _ = next());
}

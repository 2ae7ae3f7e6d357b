//! The server is killed again and again in the middle of play, and nothing is lost or doubled.
//!
//! `PARLOR_KILLS` sets how often.

mod audit;
mod gambler;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use gambler::Gambler;
use parlor_tests::Room;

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
    let mut room = Room::open("--turn-seconds 3600");
    let closing_time = Arc::new(AtomicBool::new(false));
    let (report, answers) = mpsc::channel();
    let mut players = Vec::new();
    for (table, gambler) in seat_everyone(&room) {
        let (closing_time, report) = (Arc::clone(&closing_time), report.clone());
        players.push(thread::spawn(move || {
            (table, gambler.play(&closing_time, || _ = report.send(table)))
        }));
    }

    for _ in 0..kills {
        wait_for_play_at_every_table(&answers);
        room.restart();
    }
    let database = room.database();
    let tables = audit::open_tables(&database);
    closing_time.store(true, Ordering::Relaxed);
    let evenings: Vec<_> = players.into_iter().map(|player| player.join().unwrap()).collect();

    let stories: Vec<_> = tables.iter().map(|table| audit::story(&database, table)).collect();
    let (mut lines, mut answers, mut drops) = (0, 0, 0);
    for (table, evening) in &evenings {
        lines += audit::check(evening, &stories[*table]);
        answers += evening.answers.len();
        drops += evening.output.matches("Reconnecting").count();
    }
    assert!(drops >= kills, "the kills went unnoticed");
    println!("{kills} kills, {drops} dropped links, {answers} answers, {lines} lines checked");
}

fn seat_everyone(room: &Room) -> Vec<(usize, Gambler)> {
    let mut gamblers = Vec::new();
    for (table, (opening, names)) in TABLES.into_iter().enumerate() {
        let mut command = opening.to_owned();
        for name in names {
            let mut terminal = room.player(name, &command);
            command = format!("join {}", terminal.table_code());
            gamblers.push((table, Gambler { name, terminal }));
        }
    }
    gamblers
}

/// It goes on for a random number of answers, so that a kill can fall at any point of a move.
fn wait_for_play_at_every_table(answers: &Receiver<usize>) {
    let next = || answers.recv_timeout(Duration::from_secs(60)).expect("play goes on");
    answers.try_iter().for_each(drop);
    let mut played = [false; TABLES.len()];
    while played.contains(&false) {
        played[next()] = true;
    }
    (0..rand::random_range(0..40)).for_each(|_| _ = next());
}

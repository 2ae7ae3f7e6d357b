use std::time::Duration;

use crate::contender::Contender;

/// How large and how long each trial is.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) contenders: Vec<Contender>,
    /// How often each figure is taken.
    pub(crate) rounds: usize,
    /// Long enough for Node.js to compile what is hot.
    pub(crate) warm_up: Duration,
    /// How long one measurement lasts.
    pub(crate) window: Duration,
    /// A class, and a school.
    pub(crate) race_tables: [usize; 2],
    pub(crate) crowd_tables: usize,
    /// A class of ssh guests, and ten classes.
    pub(crate) guests: [usize; 2],
    /// A class at Greedy Pig, and the most that it takes.
    pub(crate) greedy_players: [usize; 2],
    pub(crate) ladder_entries: usize,
    /// A class on its first day, and a school after a year.
    pub(crate) rooms: [Room; 2],
    /// What is said to `cargo build`.
    pub(crate) first_build: &'static [&'static str],
    /// The smaller side of each comparison with ten times as much.
    pub(crate) scale: usize,
    pub(crate) churn: Duration,
    /// Otherwise a thread that gives way to all others might never run.
    pub(crate) has_idle_cores: bool,
}

/// Who plays in a room, and how much it has stored. A game has about 60 moves.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub(crate) students: usize,
    pub(crate) moves: usize,
}

impl Plan {
    pub(crate) fn full() -> Self {
        Self {
            contenders: Vec::new(),
            rounds: 3,
            warm_up: Duration::from_secs(2),
            window: Duration::from_secs(2),
            race_tables: [50, 1000],
            crowd_tables: 5000,
            guests: [30, 300],
            greedy_players: [30, 256],
            ladder_entries: 120,
            rooms: [
                Room { students: 30, moves: 10_000 },
                Room { students: 1000, moves: 3_000_000 },
            ],
            first_build: &["--bin", "parlor"],
            scale: 100,
            churn: Duration::from_secs(30 * 60),
            has_idle_cores: true,
        }
    }

    pub(crate) fn smoke() -> Self {
        Self {
            contenders: Vec::new(),
            rounds: 1,
            warm_up: Duration::ZERO,
            window: Duration::from_millis(200),
            race_tables: [1, 4],
            crowd_tables: 10,
            guests: [2, 4],
            greedy_players: [2, 4],
            ladder_entries: 2,
            rooms: [Room { students: 4, moves: 1000 }; 2],
            first_build: &["--package", "hex"],
            scale: 2,
            churn: Duration::from_secs(2),
            has_idle_cores: false,
        }
    }
}

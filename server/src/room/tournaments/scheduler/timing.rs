//! How long a tournament waits for its players.

use std::time::Duration;

use parlor_rules::RoomTime;

use crate::room::time::clock::RoomClock;
use crate::room::time::sleep::SleepCount;

/// Between rounds: time to read the last result and the standings.
pub(super) const BREAK: Duration = Duration::from_secs(10);
/// Time to finish a hand elsewhere or to unlock a phone, and no more than a class will wait.
pub(super) const TIME_TO_SHOW_UP: Duration = Duration::from_secs(60);
/// Between a timed tournament's games: time for the last roll to land, and to read the result.
pub(super) const TIME_TO_READ_A_RESULT: Duration = Duration::from_secs(4);
/// How long two who have just met wait for anyone else.
pub(super) const BEFORE_A_REMATCH: Duration = Duration::from_secs(10);
/// For the games that are under way when the time is up.
pub(super) const TIME_FOR_LAST_GAMES: Duration = Duration::from_secs(60);

/// The deadline of one stage of a tournament. It is not saved, so a restart or a sleep sets it afresh.
#[derive(Default)]
pub(super) struct Countdown(Option<(Stage, SleepCount, RoomTime)>);

/// A round of one tournament, or the break or the last games that follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stage {
    pub(super) tournament: u32,
    pub(super) round: usize,
    pub(super) is_after_it: bool,
}

impl Countdown {
    /// When `stage` ends, which is `length` after it was first asked about.
    pub(super) fn end_of(&mut self, stage: Stage, length: Duration, clock: &RoomClock) -> RoomTime {
        let sleeps = clock.sleeps();
        self.0.take_if(|known| (known.0, known.1) != (stage, sleeps));
        self.0.get_or_insert((stage, sleeps, clock.now() + length)).2
    }
}

//! How busy the server is, for the host to see.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use tokio::time::Instant;

/// A process has one log, however many rooms it serves.
pub(crate) static LOST_LOG_LINES: AtomicUsize = AtomicUsize::new(0);

/// A number that one part of the server keeps up to date for another to report. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gauge(Arc<AtomicUsize>);

impl Gauge {
    pub(crate) fn set(&self, value: usize) {
        self.0.store(value, Relaxed);
    }

    fn get(&self) -> usize {
        self.0.load(Relaxed)
    }
}

/// Counts the last minute's moves and saves, with no lock and no timer. Time is passed in.
///
/// Two threads that begin a second together can lose a count, which is too little to matter here.
#[derive(Debug)]
pub(crate) struct Metrics {
    connections: Gauge,
    started: Instant,
    seconds: [Second; SECONDS_KEPT as usize],
}

/// Long enough to hear a complaint and type `/status`.
const SECONDS_KEPT: u64 = 60;

#[derive(Debug, Default)]
struct Second {
    /// Counted from the start. It tells this second from the one a minute ago in the same slot.
    number: AtomicU64,
    moves: AtomicU64,
    saves: AtomicU64,
    saving_micros: AtomicU64,
    slowest_micros: AtomicU64,
}

/// The last minute, or as much of it as the server has run for.
#[derive(Debug, PartialEq)]
pub(crate) struct Activity {
    pub(crate) moves_a_second: f64,
    /// The mean and the slowest, if anything was saved.
    pub(crate) commit_time: Option<(Duration, Duration)>,
}

impl Metrics {
    pub(crate) fn new(connections: Gauge, now: Instant) -> Self {
        Self { connections, started: now, seconds: std::array::from_fn(|_| Second::default()) }
    }

    pub(crate) fn connections(&self) -> usize {
        self.connections.get()
    }

    /// Counts a save that a table waited for from `began` until `now`.
    pub(crate) fn record_save(&self, is_move: bool, began: Instant, now: Instant) {
        let number = (now - self.started).as_secs();
        let second = &self.seconds[(number % SECONDS_KEPT) as usize];
        let Second { moves, saves, saving_micros, slowest_micros, .. } = second;
        if second.number.load(Relaxed) != number {
            second.number.store(number, Relaxed);
            for count in [moves, saves, saving_micros, slowest_micros] {
                count.store(0, Relaxed);
            }
        }
        let micros = (now - began).as_micros() as u64;
        moves.fetch_add(is_move.into(), Relaxed);
        saves.fetch_add(1, Relaxed);
        saving_micros.fetch_add(micros, Relaxed);
        slowest_micros.fetch_max(micros, Relaxed);
    }

    pub(crate) fn last_minute(&self, now: Instant) -> Activity {
        let age = (now - self.started).as_secs();
        let recent = |count: fn(&Second) -> &AtomicU64| {
            let kept =
                self.seconds.iter().filter(|it| it.number.load(Relaxed) + SECONDS_KEPT > age);
            kept.map(move |second| count(second).load(Relaxed))
        };
        let moves: u64 = recent(|it| &it.moves).sum();
        let saving: u64 = recent(|it| &it.saving_micros).sum();
        let mean = saving.checked_div(recent(|it| &it.saves).sum()).map(Duration::from_micros);
        let slowest = recent(|it| &it.slowest_micros).max().map(Duration::from_micros);
        Activity {
            moves_a_second: moves as f64 / age.clamp(1, SECONDS_KEPT) as f64,
            commit_time: mean.zip(slowest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn only_the_last_minute_counts() {
        let start = Instant::now();
        let at = |seconds: u32| start + seconds * 1000 * MS;
        let metrics = Metrics::new(Gauge::default(), start);
        metrics.record_save(true, at(1), at(1) + 90 * MS);
        metrics.record_save(true, at(2), at(2) + 10 * MS);
        let both = Activity { moves_a_second: 0.5, commit_time: Some((50 * MS, 90 * MS)) };
        assert_eq!(metrics.last_minute(at(4)), both);

        (0..6).for_each(|_| metrics.record_save(true, at(61), at(61) + 2 * MS));
        metrics.record_save(false, at(62), at(62) + 9 * MS);
        let later = Activity { moves_a_second: 0.1, commit_time: Some((3 * MS, 9 * MS)) };
        assert_eq!(metrics.last_minute(at(70)), later);
        assert_eq!(
            metrics.last_minute(at(200)),
            Activity { moves_a_second: 0.0, commit_time: None }
        );
    }
}

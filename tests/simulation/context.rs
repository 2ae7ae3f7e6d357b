use std::ops::Range;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::time::Instant;

use crate::trace::{CoveragePoint, Detail, Trace};

/// What every part of a run shares: its seeded random numbers, its faults and its trace.
pub(crate) struct Context {
    pub(crate) rng: StdRng,
    pub(crate) trace: Trace,
    /// Each seed has its own few, since a common fault would otherwise always hide a rare one.
    faults: Vec<Fault>,
    severity: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    DroppedLink,
    /// Both ends stay open, and nothing arrives at either.
    HalfOpenLink,
    /// Requests arrive, and nothing comes back.
    OneWayLink,
    SlowLink,
    ClientRestart,
    RepeatedMove,
    LateMove,
    IdlePlayer,
    SlowDisk,
    /// Every call fails for some seconds.
    DiskOutage,
    ErrorBeforeCommit,
    ErrorAfterCommit,
    CrashBeforeCommit,
    CrashAfterCommit,
    /// A crash that closes no connection.
    PowerCut,
    /// The host's lid is closed, for seconds or for days.
    PausedServer,
    /// The host's date changes, either way.
    JumpingClock,
    /// The host stops the class to explain something.
    PausedRoom,
    /// The host takes two players for one.
    Merge,
}

impl Fault {
    pub(crate) const ALL: [Self; 19] = [
        Self::DroppedLink,
        Self::HalfOpenLink,
        Self::OneWayLink,
        Self::SlowLink,
        Self::ClientRestart,
        Self::RepeatedMove,
        Self::LateMove,
        Self::IdlePlayer,
        Self::SlowDisk,
        Self::DiskOutage,
        Self::ErrorBeforeCommit,
        Self::ErrorAfterCommit,
        Self::CrashBeforeCommit,
        Self::CrashAfterCommit,
        Self::PowerCut,
        Self::PausedServer,
        Self::JumpingClock,
        Self::PausedRoom,
        Self::Merge,
    ];

    /// How likely it is each time that it could happen, in a run of ordinary severity.
    fn odds(self) -> f64 {
        match self {
            Self::PowerCut | Self::Merge => 0.1,
            Self::DroppedLink | Self::RepeatedMove | Self::LateMove => 0.04,
            Self::ErrorBeforeCommit
            | Self::ErrorAfterCommit
            | Self::ClientRestart
            | Self::PausedRoom => 0.02,
            Self::HalfOpenLink | Self::OneWayLink | Self::SlowLink => 0.01,
            Self::CrashBeforeCommit | Self::CrashAfterCommit | Self::IdlePlayer => 0.008,
            Self::SlowDisk | Self::DiskOutage | Self::JumpingClock => 0.004,
            Self::PausedServer => 0.003,
        }
    }
}

impl Context {
    pub(crate) fn new(seed: u64, detail: Detail) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let faults = Fault::ALL.into_iter().filter(|_| rng.random_bool(0.6)).collect();
        let severity = [0.5, 1.0, 1.0, 4.0][rng.random_range(0..4)];
        Self { rng, trace: Trace::new(detail), faults, severity }
    }

    /// Whether `fault` happens now. If so, the caller must bring it about.
    pub(crate) fn injects(&mut self, fault: Fault) -> bool {
        let injected = self.has(fault) && self.rng.random_bool(fault.odds() * self.severity);
        if injected {
            self.trace.note(format_args!("fault: {fault:?}"));
            self.trace.count(CoveragePoint::Fault(fault));
        }
        injected
    }

    pub(crate) fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    pub(crate) fn stop_faults(&mut self) {
        self.trace.note(format_args!("faults stop"));
        self.faults.clear();
    }

    pub(crate) fn one_in(&mut self, count: u32) -> bool {
        self.rng.random_ratio(1, count)
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(..choices.len())].clone()
    }

    /// A moment that is some number of `millis` from now.
    pub(crate) fn after(&mut self, millis: Range<u64>) -> Instant {
        Instant::now() + Duration::from_millis(self.rng.random_range(millis))
    }
}

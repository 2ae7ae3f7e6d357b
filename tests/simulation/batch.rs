use std::cell::Cell;
use std::ops::Range;
use std::sync::Once;
use std::{fmt, panic};

use crate::simulator;
use crate::trace::{Detail, Tally};

/// What came of a range of seeds.
pub(crate) struct Batch {
    seeds: Range<u64>,
    pub(crate) failed: Vec<u64>,
    /// All that the passing seeds met.
    pub(crate) tally: Tally,
}

const PROGRESS_EVERY: u64 = 5000;

thread_local! {
    static PANICKED: Cell<bool> = const { Cell::new(false) };
}

impl Batch {
    pub(crate) fn run(seeds: Range<u64>) -> Self {
        watch_for_panics();
        let detail = if seeds.start + 1 == seeds.end { Detail::Printed } else { Detail::None };
        let (mut failed, mut tally) = (Vec::new(), Tally::new());
        for (done, seed) in (1..).zip(seeds.clone()) {
            match (panic::catch_unwind(|| simulator::run(seed, detail)), PANICKED.take()) {
                (Ok(trace), false) => {
                    for (point, count) in trace.tally {
                        *tally.entry(point).or_default() += count;
                    }
                }
                _ => {
                    println!("seed {seed} fails");
                    failed.push(seed);
                }
            }
            if done % PROGRESS_EVERY == 0 {
                println!("{done} seeds run, {} failed", failed.len());
            }
        }
        Self { seeds, failed, tally }
    }
}

/// Tokio swallows a task's panic, and the link would mend the damage before any check saw it.
fn watch_for_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            PANICKED.set(true);
            report(panic);
        }));
    });
}

impl fmt::Display for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "seeds {:?}: {} failed", self.seeds, self.failed.len())?;
        self.tally.iter().try_for_each(|(point, count)| writeln!(f, "{count:>12} {point:?}"))
    }
}

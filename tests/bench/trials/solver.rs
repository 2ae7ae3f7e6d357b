//! How long Pig takes to solve, and how much memory the solution takes.

use std::hint::black_box;
use std::time::Instant;

use parlor_protocol::Target;
use parlor_rules::odds::PigOdds;

use crate::figure::{Figure, rounded};
use crate::plan::Plan;
use crate::report::{self, Report};

/// Less than a person notices.
const MILLISECONDS_FOR_100: f64 = 100.0;
const MEBIBYTES_FOR_200: f64 = 40.0;

pub(super) fn run(plan: &Plan, report: &mut Report) {
    let [usual, highest] = [100, 200].map(|target| {
        let samples: Vec<_> = (0..plan.rounds).map(|_| solve(Target::clamped(target))).collect();
        (target, Figure::of(&samples, |it| it.0), Figure::of(&samples, |it| it.1).median)
    });
    let rows = [usual, highest]
        .map(|(target, time, size)| vec![target.to_string(), time.to_string(), rounded(size)]);
    report.table("Solving Pig", &["Target", "ms", "MiB"], &rows);
    for (what, measured, against) in [
        ("Solving Pig to 100, ms", usual.1.median, MILLISECONDS_FOR_100),
        ("The solution to 200, MiB", highest.2, MEBIBYTES_FOR_200),
    ] {
        report.hold_to(report::Target { what: what.to_owned(), measured, against, at_most: 1.0 });
    }
}

/// Gives the milliseconds and the mebibytes.
fn solve(target: Target) -> (f64, f64) {
    let start = Instant::now();
    let odds = black_box(PigOdds::solve(black_box(target)));
    (1e3 * start.elapsed().as_secs_f64(), odds.bytes() as f64 / f64::from(1 << 20))
}

//! A move waits for the sync that is under way, and then for its own, however many tables there are.

use std::time::Duration;

use super::observe;
use crate::Failure;
use crate::contender::{Contender, Launcher};
use crate::figure::{Figure, rounded};
use crate::load::{Load, Sample};
use crate::plan::Plan;
use crate::process::Process;
use crate::report::{Report, Target};
use crate::tables::Endpoint;

const SLOW_SYNC_MS: f64 = 20.0;

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    // Ten moves come during each sync, so tables that queued for syncs would never catch up.
    let tables = 5 * plan.scale;
    // Long enough for SQLite to empty its log, which is the worst that a move can meet.
    let longer = Plan { window: 3 * plan.window, ..plan.clone() };
    // At a class's pace there are gaps between commits, and the log takes longer to fill.
    let (few, longest) =
        (plan.scale.div_ceil(5), Plan { window: 20 * plan.window, ..plan.clone() });
    let play_on = async |server: Process, tables, plan| -> Result<Vec<Sample>, Failure> {
        let load = Load::of(tables, &Endpoint::of(Contender::Tls, &server).await?).await?;
        observe(load, &server, plan).await
    };
    // Both run under strace, so that its own cost is not blamed on the disk.
    let on_disk = |ms| launcher.start_parlor_on_slow_disk(Duration::from_secs_f64(ms / 1e3));
    let usual = play_on(on_disk(0.0)?, tables, plan).await?;
    let slow = play_on(on_disk(SLOW_SYNC_MS)?, tables, &longer).await?;
    let class = play_on(on_disk(SLOW_SYNC_MS)?, few, &longest).await?;
    let row = |disk: String, samples: &[Sample]| {
        let figures = [
            Figure::of(samples, |it| it.moves_a_second),
            Figure::of(samples, |it| it.p50_ms),
            Figure::of(samples, |it| it.p99_ms),
        ];
        let slowest = rounded(samples.iter().map(|it| it.worst_ms).fold(0.0, f64::max));
        [disk].into_iter().chain(figures.map(|it| it.to_string())).chain([slowest]).collect()
    };
    report.table(
        &format!("A slow disk, with a move a second at each of {tables} tables"),
        &["A sync takes", "Moves a second", "p50, ms", "p99, ms", "Slowest, ms"],
        &[
            row("its usual time".into(), &usual),
            row(format!("{SLOW_SYNC_MS} ms more"), &slow),
            row(format!("The same, with {few} tables"), &class),
        ],
    );
    let p99 = |samples| Figure::of(samples, |it: &Sample| it.p99_ms).median;
    report.hold_to(Target {
        what: "What a slow disk adds to p99, ms / one of its syncs".to_owned(),
        measured: p99(&slow) - p99(&usual),
        against: SLOW_SYNC_MS + launcher.machine.sync_ms.median,
        at_most: 3.0,
    });
    Ok(())
}

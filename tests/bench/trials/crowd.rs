//! A whole school at once, at a person's pace.

use super::observe;
use crate::Failure;
use crate::contender::{Contender, Launcher};
use crate::figure::Figure;
use crate::load::{Load, Sample};
use crate::plan::Plan;
use crate::report::{Report, Target};
use crate::tables::Endpoint;

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let gather = async |contender| -> Result<Vec<Sample>, Failure> {
        let server = launcher.start(contender)?;
        let load = Load::of(plan.crowd_tables, &Endpoint::of(contender, &server).await?).await?;
        observe(load, &server, plan).await
    };
    let (ours, theirs) = (gather(Contender::Tls).await?, gather(Contender::Colyseus).await?);
    let row = |contender: Contender, samples: &[Sample]| {
        let figures = [
            Figure::of(samples, |it| it.moves_a_second),
            Figure::of(samples, |it| it.cpu_us_a_move),
            Figure::of(samples, |it| it.p50_ms),
            Figure::of(samples, |it| it.p99_ms),
            Figure::of(samples, |it| it.resident_kib / 1024.0),
        ];
        [contender.to_string()].into_iter().chain(figures.map(|it| it.to_string())).collect()
    };
    let players = 2 * plan.crowd_tables;
    report.table(
        &format!("{players} players, a move a second at each table, with no error"),
        &["Server", "Moves a second", "CPU a move, µs", "p50, ms", "p99, ms", "Memory, MiB"],
        &[row(Contender::Tls, &ours), row(Contender::Colyseus, &theirs)],
    );
    let p99 = |samples| Figure::of(samples, |it: &Sample| it.p99_ms).median;
    let what =
        format!("p99, ms, with {players} players: {} / Colyseus and two syncs", Contender::Tls);
    let against = p99(&theirs) + 2.0 * launcher.machine.sync_ms.median;
    report.hold_to(Target::for_a_wait(what, p99(&ours), against, 1.0));
    Ok(())
}

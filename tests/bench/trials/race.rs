//! Every contender flat out, each round in a fresh process, and the rounds interleaved.

use std::collections::BTreeMap;

use tokio::time::sleep;

use crate::Failure;
use crate::contender::{Contender, Stable};
use crate::figure::Figure;
use crate::load::{Load, Pace, Sample};
use crate::plan::Plan;
use crate::report::{Report, Target};
use crate::tables::Venue;

struct Heat {
    start_ms: f64,
    idle_mib: f64,
    kib_a_player: f64,
    play: Sample,
}

/// The heats of one size of room.
type Results = BTreeMap<Contender, Vec<Heat>>;
type Column = (&'static str, fn(&Heat) -> f64);

const CPU: Column = ("CPU a move, µs", |heat| heat.play.cpu_us_a_move);
const MOVES: Column = ("Moves a second", |heat| heat.play.moves_a_second);
const P50: Column = ("p50, ms", |heat| heat.play.p50_ms);
const P99: Column = ("p99, ms", |heat| heat.play.p99_ms);
const BYTES: Column = ("Bytes a move", |heat| heat.play.bytes_a_move);
const MEMORY: Column = ("Memory a player, KiB", |heat| heat.kib_a_player);
const IDLE: Column = ("Idle memory, MiB", |heat| heat.idle_mib);
const START: Column = ("Time to listening, ms", |heat| heat.start_ms);

pub(super) async fn run(stable: &Stable, plan: &Plan, report: &mut Report) -> Result<(), Failure> {
    let mut results = [Results::new(), Results::new()];
    for _ in 0..plan.rounds {
        for (results, tables) in results.iter_mut().zip(plan.race_tables) {
            for &contender in &plan.contenders {
                let heat = heat(stable, plan, contender, tables).await;
                let heat = heat.map_err(|cause| format!("{contender}: {cause}"))?;
                results.entry(contender).or_default().push(heat);
            }
        }
    }
    let ([small, large], [few, many]) = (&results, plan.race_tables);
    print(report, &format!("{few} tables, flat out"), small, &[CPU, MOVES, P50, P99, BYTES]);
    print(report, &format!("{many} tables, flat out"), large, &[CPU, MOVES, P50, P99, BYTES]);
    print(report, "Memory and start-up", large, &[MEMORY, IDLE, START]);
    targets(&results, plan).into_iter().flatten().for_each(|target| report.hold_to(target));
    Ok(())
}

async fn heat(
    stable: &Stable,
    plan: &Plan,
    contender: Contender,
    tables: usize,
) -> Result<Heat, Failure> {
    let server = stable.start(contender)?;
    let idle_kib = server.resident_kib()?;
    let load = Load::of(tables, &Venue::of(contender, &server).await?).await?;
    load.go(Pace::FlatOut);
    sleep(plan.warm_up).await;
    let play = load.sample(&server, plan.window).await?;
    load.finish().await?;
    Ok(Heat {
        start_ms: server.time_to_listen.as_secs_f64() * 1e3,
        idle_mib: idle_kib / 1024.0,
        kib_a_player: (play.resident_kib - idle_kib) / (2 * tables) as f64,
        play,
    })
}

fn print(report: &Report, title: &str, results: &Results, columns: &[Column]) {
    let row = |(contender, heats): (&Contender, &Vec<Heat>)| {
        let figures = columns.iter().map(|(_, value)| Figure::of(heats, value).to_string());
        [contender.to_string()].into_iter().chain(figures).collect()
    };
    let names: Vec<&str> = ["Server"].into_iter().chain(columns.iter().map(|it| it.0)).collect();
    report.table(title, &names, &results.iter().map(row).collect::<Vec<_>>());
}

/// A target is left out if one of its sides did not race.
fn targets([small, large]: &[Results; 2], plan: &Plan) -> Vec<Option<Target>> {
    use Contender::{Boardgame, Colyseus, Floor, Memory, Stored, Tls};

    let median = |results: &Results, (_, value): Column, contender| {
        Some(Figure::of(results.get(&contender)?, value).median)
    };
    let compare = |results, column: Column, size: &str, [ours, theirs]: [Contender; 2], at_most| {
        let what = format!("{}{size}: {ours} / {theirs}", column.0);
        let (measured, against) =
            (median(results, column, ours)?, median(results, column, theirs)?);
        Some(Target { what, measured, against, at_most })
    };
    let [few, many] = plan.race_tables.map(|tables| format!(", at {tables} tables"));
    vec![
        compare(small, CPU, &few, [Memory, Floor], 1.5),
        compare(large, CPU, &many, [Memory, Floor], 1.75),
        compare(small, CPU, &few, [Tls, Colyseus], 1.0),
        compare(large, CPU, &many, [Tls, Colyseus], 1.0),
        compare(small, CPU, &few, [Tls, Boardgame], 1.0 / 6.0),
        compare(large, CPU, &many, [Tls, Boardgame], 1.0 / 6.0),
        // In memory, the history of every finished game would count as the players' too.
        median(large, MEMORY, Stored).map(|measured| {
            let what = format!("{}: {Stored} / 8 KiB", MEMORY.0);
            Target { what, measured, against: 8.0, at_most: 1.0 }
        }),
        compare(large, MEMORY, "", [Tls, Colyseus], 1.0 / 3.0),
        compare(large, IDLE, "", [Tls, Colyseus], 0.2),
        compare(large, START, "", [Tls, Colyseus], 0.2),
    ]
}

//! Every contender flat out, each round in a fresh process, and the rounds interleaved.

use std::collections::BTreeMap;

use tokio::task::yield_now;
use tokio::time::sleep;

use crate::Failure;
use crate::contender::{Contender, Launcher};
use crate::figure::{Figure, rounded};
use crate::load::{Load, Pace, Sample};
use crate::plan::Plan;
use crate::report::{Report, Target};
use crate::tables::{Endpoint, Table};

struct Measurement {
    start_ms: f64,
    idle_mib: f64,
    kib_a_player: f64,
    play: Sample,
}

/// The measurements at one size of room.
type Results = BTreeMap<Contender, Vec<Measurement>>;
type Column = (&'static str, fn(&Measurement) -> f64);

const KIB_A_PLAYER: f64 = 16.0;

const CPU: Column = ("CPU a move, µs", |measurement| measurement.play.cpu_us_a_move);
const MOVES: Column = ("Moves a second", |measurement| measurement.play.moves_a_second);
const P50: Column = ("p50, ms", |measurement| measurement.play.p50_ms);
const P99: Column = ("p99, ms", |measurement| measurement.play.p99_ms);
const BYTES: Column = ("Bytes a move", |measurement| measurement.play.bytes_a_move);
const MEMORY: Column = ("Memory a player, KiB", |measurement| measurement.kib_a_player);
const IDLE: Column = ("Idle memory, MiB", |measurement| measurement.idle_mib);
const START: Column = ("Time to listening, ms", |measurement| measurement.start_ms);

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let mut results = [Results::new(), Results::new()];
    for _ in 0..plan.rounds {
        for (results, tables) in results.iter_mut().zip(plan.race_tables) {
            for &contender in &plan.contenders {
                let measurement = measure(launcher, plan, contender, tables).await;
                let measurement = measurement.map_err(|cause| format!("{contender}: {cause}"))?;
                results.entry(contender).or_default().push(measurement);
            }
        }
    }
    let ([small, large], [few, many]) = (&results, plan.race_tables);
    print(report, &format!("{few} tables, flat out"), small, &[CPU, MOVES, P50, P99, BYTES]);
    print(report, &format!("{many} tables, flat out"), large, &[CPU, MOVES, P50, P99, BYTES]);
    print(report, "Memory and start-up", large, &[MEMORY, IDLE, START]);
    print_beside_the_floor(report, &results, plan);
    targets(&results, plan).into_iter().flatten().for_each(|target| report.hold_to(target));
    if plan.contenders.contains(&Contender::Web) {
        let (what, measured) =
            ("Bytes to a phone a move / 400".to_owned(), bytes_to_a_phone(launcher).await?);
        report.hold_to(Target { what, measured, against: 400.0, at_most: 1.0 });
    }
    Ok(())
}

/// The mean over some thirty games, for two players with names of 14 letters.
async fn bytes_to_a_phone(launcher: &Launcher) -> Result<f64, Failure> {
    const MOVES: usize = 2000;
    let server = launcher.start(Contender::Web)?;
    let mut table = Endpoint::of(Contender::Web, &server).await?.open_table().await?;
    for _ in 0..MOVES {
        table.make_a_move().await?;
    }
    let Table::Browser(table) = table else { return Err("that is no browser's table".into()) };
    Ok(table.most_received() as f64 / MOVES as f64)
}

async fn measure(
    launcher: &Launcher,
    plan: &Plan,
    contender: Contender,
    tables: usize,
) -> Result<Measurement, Failure> {
    let server = launcher.start(contender)?;
    let idle_kib = server.resident_kib()?;
    let load = Load::of(tables, &Endpoint::of(contender, &server).await?).await?;
    load.go(Pace::FlatOut);
    let awake = tokio::spawn(stay_awake());
    sleep(plan.warm_up).await;
    let play = load.sample(&server, plan.window).await;
    awake.abort();
    let play = play?;
    load.finish().await?;
    Ok(Measurement {
        start_ms: server.time_to_listen.as_secs_f64() * 1e3,
        idle_mib: idle_kib / 1024.0,
        kib_a_player: (play.resident_kib - idle_kib) / (2 * tables) as f64,
        play,
    })
}

/// Over loopback, a server pays for waking a load that has gone to sleep, as it never would over a
/// network. The slower the server, the more often it would pay.
async fn stay_awake() {
    loop {
        yield_now().await;
    }
}

fn print(report: &Report, title: &str, results: &Results, columns: &[Column]) {
    let row = |(contender, measurements): (&Contender, &Vec<Measurement>)| {
        let figures = columns.iter().map(|(_, value)| Figure::of(measurements, value).to_string());
        [contender.to_string()].into_iter().chain(figures).collect()
    };
    let names: Vec<&str> = ["Server"].into_iter().chain(columns.iter().map(|it| it.0)).collect();
    report.table(title, &names, &results.iter().map(row).collect::<Vec<_>>());
}

/// No server that keeps a game can match the floor, so these are figures and not targets.
fn print_beside_the_floor(report: &Report, results: &[Results; 2], plan: &Plan) {
    let row = |&contender: &Contender| {
        let ratio = |results| {
            Some(median(results, CPU, contender)? / median(results, CPU, Contender::Floor)?)
        };
        let [few, many] = results.each_ref().map(|it| ratio(it).map(rounded));
        Some(vec![contender.to_string(), few?, many?])
    };
    let [few, many] = plan.race_tables.map(|tables| format!("At {tables} tables"));
    let rows = Vec::from_iter(plan.contenders.iter().filter_map(row));
    report.table("CPU a move, as a multiple of the floor's", &["Server", &few, &many], &rows);
}

fn median(results: &Results, (_, value): Column, contender: Contender) -> Option<f64> {
    Some(Figure::of(results.get(&contender)?, value).median)
}

/// A target is left out if one of its sides did not race.
fn targets([small, large]: &[Results; 2], plan: &Plan) -> Vec<Option<Target>> {
    use Contender::{Colyseus, ColyseusTls, Tls, Web};

    let compare = |results, column: Column, size: &str, [ours, theirs]: [Contender; 2], at_most| {
        let what = format!("{}{size}: {ours} / {theirs}", column.0);
        let (measured, against) =
            (median(results, column, ours)?, median(results, column, theirs)?);
        Some(Target { what, measured, against, at_most })
    };
    let [few, many] = plan.race_tables.map(|tables| format!(", at {tables} tables"));
    let memory = |contender| {
        let what = format!("{}: {contender} / {KIB_A_PLAYER} KiB", MEMORY.0);
        let measured = median(large, MEMORY, contender)?;
        Some(Target { what, measured, against: KIB_A_PLAYER, at_most: 1.0 })
    };
    vec![
        compare(small, CPU, &few, [Tls, ColyseusTls], 0.7),
        compare(large, CPU, &many, [Tls, ColyseusTls], 0.5),
        compare(small, CPU, &few, [Web, ColyseusTls], 1.0),
        compare(large, CPU, &many, [Web, ColyseusTls], 0.7),
        memory(Tls),
        memory(Web),
        compare(large, IDLE, "", [Tls, Colyseus], 0.2),
        compare(large, START, "", [Tls, Colyseus], 0.2),
    ]
}

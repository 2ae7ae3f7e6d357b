//! What guests cost the server, which draws all their screens.

use std::cell::RefCell;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use futures_util::future::select_all;
use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use parlor_tests::SshClient;
use tokio::time::{sleep, timeout};

use crate::Failure;
use crate::contender::Launcher;
use crate::figure::{Figure, percentile};
use crate::plan::Plan;
use crate::process::Process;
use crate::report::{Report, Target};

/// That of a new Windows Terminal, which is larger than most.
const USUAL_WINDOW: (u16, u16) = (120, 30);
const LARGEST_WINDOW: (u16, u16) = (220, 60);
const TIME_TO_THINK: Duration = Duration::from_secs(1);
const ARRIVING_AT_ONCE: usize = 15;

/// Who is in the room.
#[derive(Clone, Copy)]
struct Class {
    players: usize,
    window: (u16, u16),
    /// With one of each kind besides.
    has_pests: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pest {
    Types,
    Resizes,
    /// It resizes too, so that there is much to read.
    NeverReads,
}

struct Sample {
    kib_each: f64,
    cores: f64,
    moves_a_second: f64,
    /// From a key to the first of the picture that it brings.
    p50_ms: f64,
    slowest_ms: f64,
}

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let [class, school] =
        plan.guests.map(|players| Class { players, window: USUAL_WINDOW, has_pests: false });
    let others = [Class { window: LARGEST_WINDOW, ..class }, Class { has_pests: true, ..class }];
    let mut rows = Vec::new();
    for (place, who) in [class, school].into_iter().chain(others).enumerate() {
        let samples = observe(who, &launcher.start_with_the_usual_limits()?, plan).await?;
        let figures = [
            Figure::of(&samples, |it| it.kib_each),
            Figure::of(&samples, |it| 100.0 * it.cores),
            Figure::of(&samples, |it| it.moves_a_second),
            Figure::of(&samples, |it| it.p50_ms),
            Figure::of(&samples, |it| it.slowest_ms),
        ];
        let (Class { players, window: (columns, lines), .. }, [memory, cpu, ..]) = (who, figures);
        let label = format!(
            "{players} at {columns}x{lines}{}",
            if who.has_pests { ", and 3 pests" } else { "" }
        );
        let targets =
            [("Memory, KiB, for each of", memory, 1024.0), ("CPU, % of a core, for", cpu, 10.0)];
        for &(what, figure, against) in targets.iter().take(2_usize.saturating_sub(place)) {
            let what = format!("{what} {players} ssh players");
            report.hold_to(Target { what, measured: figure.median, against, at_most: 1.0 });
        }
        rows.push([label].into_iter().chain(figures.map(|it| it.to_string())).collect());
    }
    let columns = [
        "Players",
        "Memory each, KiB",
        "CPU, % of a core",
        "Moves a second",
        "Key to picture, ms",
        "Slowest, ms",
    ];
    report.table("Guests by ssh, in pairs at Pig, who think for 0.6 to 1 s", &columns, &rows);
    Ok(())
}

async fn observe(class: Class, host: &Process, plan: &Plan) -> Result<Vec<Sample>, Failure> {
    sleep(plan.warm_up).await;
    let (empty_kib, address) = (host.resident_kib()?, &host.address.to_string());
    let waits = &RefCell::new(Vec::new());
    let tables =
        stream::iter(0..class.players / 2).map(|table| sit_down(address, table, class.window));
    let pairs: Vec<_> = tables.buffer_unordered(ARRIVING_AT_ONCE).try_collect().await?;
    let mut guests: Vec<_> =
        pairs.into_iter().flatten().map(|it| play(it, waits).boxed_local()).collect();
    if class.has_pests {
        let pests = [Pest::Types, Pest::Resizes, Pest::NeverReads];
        guests.extend(pests.map(|pest| pester(address, pest).boxed_local()));
    }
    let sampling = async {
        sleep(2 * plan.warm_up).await;
        let mut samples = Vec::new();
        for _ in 0..plan.rounds {
            let (cpu, start) = (host.cpu_time()?, Instant::now());
            waits.take();
            sleep(5 * plan.window).await;
            let (mut waits, seconds) = (waits.take(), start.elapsed().as_secs_f64());
            waits.sort_by(f64::total_cmp);
            samples.push(Sample {
                kib_each: (host.resident_kib()? - empty_kib) / class.players as f64,
                cores: (host.cpu_time()? - cpu).as_secs_f64() / seconds,
                moves_a_second: waits.len() as f64 / seconds,
                p50_ms: percentile(&waits, 0.5),
                slowest_ms: percentile(&waits, 1.0),
            });
        }
        Ok(samples)
    };
    tokio::select! {
        samples = sampling => samples,
        (Err(failure), ..) = select_all(guests) => Err(failure),
    }
}

async fn sit_down(
    address: &str,
    table: usize,
    window: (u16, u16),
) -> Result<[SshClient; 2], Failure> {
    let mut first =
        SshClient::start(address, &format!("A{table}"), "pig --target 100", window).await?;
    let code: String = first.sees("or type: /join ").await?.chars().take(4).collect();
    let mut second =
        SshClient::start(address, &format!("B{table}"), &format!("join {code}"), window).await?;
    second.sees("Game 1").await?;
    Ok([first, second])
}

/// Waits to be asked, thinks, and answers.
async fn play(mut guest: SshClient, waits: &RefCell<Vec<f64>>) -> Result<Infallible, Failure> {
    loop {
        let screen = guest.screen();
        let key = match () {
            () if screen.contains("r roll") && rand::random_bool(0.75) => "r",
            () if screen.contains("h hold") => "h",
            () if screen.contains("Play again?") => "y",
            () => {
                guest.read().await?;
                continue;
            }
        };
        // The screen would take a much quicker key for part of the one before.
        guest.watches(TIME_TO_THINK.mul_f64(rand::random_range(0.6..1.0))).await?;
        let pressed = Instant::now();
        guest.presses(key).await?;
        guest.read().await?;
        waits.borrow_mut().push(pressed.elapsed().as_secs_f64() * 1000.0);
    }
}

/// Does its worst in the largest window, and comes back whenever it is sent away.
async fn pester(address: &str, pest: Pest) -> Result<Infallible, Failure> {
    const BREATH: Duration = Duration::from_millis(1);
    let keys = "?\x1b[B\x1b[6~?".repeat(100);
    let round = async |guest: &mut SshClient, turn: u16| {
        let (columns, rows) = (LARGEST_WINDOW.0 - turn % 2, LARGEST_WINDOW.1);
        let sending = async {
            match pest {
                Pest::Types => guest.presses(&keys).await,
                _ => guest.channel.window_change(columns.into(), rows.into(), 0, 0).await,
            }
        };
        timeout(BREATH, sending).await.unwrap_or(Ok(()))?;
        if pest == Pest::NeverReads {
            sleep(BREATH).await;
            return Ok(());
        }
        guest.watches(BREATH).await
    };
    loop {
        let command = format!("play --name Pest{}", rand::random::<u32>());
        let (mut guest, mut turn) =
            (SshClient::start(address, "pest", &command, LARGEST_WINDOW).await?, 0);
        while round(&mut guest, turn).await.is_ok() {
            turn = turn.wrapping_add(1);
        }
    }
}

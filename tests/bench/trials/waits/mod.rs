//! All that someone waits for, in a class on its first day and in a school after a year.

mod commands;
mod pages;
mod stopwatch;

use commands::Commands;
use futures_util::future::try_join_all;
use parlor_protocol::{Minutes, Order, Request, Target as PigTarget};
use serde_json::json;
use stopwatch::Stopwatch;
use tokio::time::sleep;

use crate::Failure;
use crate::contender::Launcher;
use crate::load::{A_SECOND, Load, Pace};
use crate::plan::{Plan, Room};
use crate::report::{Report, Target};
use crate::tables::Endpoint;
use crate::tables::parlor::{Connector, Player, Table};

/// People take what is quicker than this to be instant.
const INSTANT_MS: f64 = 100.0;
const MOST_ENTRANTS: usize = 256;

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let [class, school] = plan.rooms;
    let small = time_everything(launcher, plan, class).await?;
    let large = time_everything(launcher, plan, school).await?;
    let rows = small.figures().zip(large.figures());
    let rows = rows
        .map(|((what, one), (_, other))| vec![what.to_owned(), one.to_string(), other.to_string()]);
    let [class, school] = plan.rooms.map(|it| format!("{} and {} moves", it.students, it.moves));
    report.table("Waits, in ms", &["With students", &class, &school], &Vec::from_iter(rows));
    let longest = small.figures().map(|(_, it)| it.median).fold(f64::NAN, f64::max);
    let what = format!("The longest wait, in ms, with {class}");
    report.hold_to(Target { what, measured: longest, against: INSTANT_MS, at_most: 1.0 });
    Ok(())
}

/// Everyone plays on at a move a second, so each wait is one in a busy room.
async fn time_everything(
    launcher: &Launcher,
    plan: &Plan,
    Room { students, moves }: Room,
) -> Result<Stopwatch, Failure> {
    let (folder, mut watch) = (launcher.folder()?, Stopwatch::new(plan));
    let server = launcher.start_parlor_in(&folder)?;
    let connector = Connector::Plain(server.address);
    let load = Load::of(students / 2 - 1, &Endpoint::Parlor(connector.clone())).await?;
    load.go(Pace::FlatOut);
    load.until(moves).await?;
    load.go(Pace::Every(A_SECOND));
    // These two have as long a past as the others, and are the ones who look things up.
    let mut table = Table::open(&connector).await?;
    for _ in 0..moves / (students / 2) {
        table.make_a_move().await?;
    }
    let [student, rival] = table.into_tokens();
    // Playing that fast has used up their share of the server.
    sleep(2 * plan.warm_up).await;

    pages::student(&mut watch, &server, student).await?;
    pages::board(&mut watch, &server).await?;
    let commands = Commands { program: launcher.client(), folder: &folder };
    commands.with_a_server(&mut watch, &server, student).await?;
    let mut host = pages::host(&mut watch, &server, &folder, students).await?;
    tournament(&mut watch, &connector, &mut host, students.min(MOST_ENTRANTS)).await?;
    host.remove(&mut watch, student, rival).await?;
    load.finish().await?;
    drop(server);
    watch.once("Starting again after a kill", async { launcher.start_parlor_in(&folder) }).await?;
    commands.with_no_server(&mut watch).await?;
    Ok(watch)
}

async fn tournament(
    watch: &mut Stopwatch,
    connector: &Connector,
    host: &mut pages::HostPage,
    entrants: usize,
) -> Result<(), Failure> {
    let arrivals = try_join_all((0..entrants).map(|_| Player::register(connector)));
    let mut players = watch.once("Up to 256 students arrive at once", arrivals).await?;
    let (target, minutes) = (PigTarget::clamped(50), Minutes::clamped(10));
    host.ask(json!({"order": Order::OpenTimedTournament { target, minutes }})).await?;
    let sign_ups = try_join_all(players.iter_mut().map(|it| it.request(Request::SignUp(true))));
    watch.once("They all sign up for a tournament", sign_ups).await?;
    let seating = async {
        host.ask(json!({"order": Order::StartTournament})).await?;
        try_join_all(players.iter_mut().map(Player::until_seated)).await
    };
    watch.once("It starts, and all are seated", seating).await.map(drop)
}

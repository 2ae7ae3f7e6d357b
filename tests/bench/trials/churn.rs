//! People who come, play a little and go must leave nothing behind in memory.

use std::convert::Infallible;
use std::time::Duration;

use tokio::time::{Instant, interval_at, timeout};

use crate::Failure;
use crate::contender::{Contender, Launcher};
use crate::figure::Figure;
use crate::load::{A_SECOND, Load, TIMEOUT};
use crate::plan::Plan;
use crate::report::{Report, Target};
use crate::tables::parlor::{Connector, Player, Table};

/// This many visits begin each second, with three new people in each.
const VISITS_A_SECOND: usize = 10;
const PARTS: u32 = 6;
const SAMPLES_IN_A_PART: u32 = 5;

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let server = launcher.start(Contender::Tls)?;
    let (connector, mut load) = (Connector::tls(&server).await?, Load::new());
    (0..VISITS_A_SECOND).for_each(|_| load.add_background(come_and_go(connector.clone())));
    let (part, mut memory) = (plan.churn / PARTS, Vec::new());
    for _ in 0..PARTS {
        let mut samples = Vec::new();
        for _ in 0..SAMPLES_IN_A_PART {
            samples.push(load.sample(&server, part / SAMPLES_IN_A_PART).await?);
        }
        memory.push(Figure::of(&samples, |it| it.resident_kib / 1024.0));
    }
    load.finish().await?;
    let minutes = |time: Duration| format!("{:.0}", time.as_secs_f64() / 60.0);
    let row = |(number, figure): (u32, &Figure)| vec![minutes(part * number), figure.to_string()];
    report.table(
        &format!("{} new people a second, coming and going", 3 * VISITS_A_SECOND),
        &["Up to minute", "Memory, MiB"],
        &(1..).zip(&memory).map(row).collect::<Vec<_>>(),
    );
    report.hold_to(Target {
        // SQLite's cache fills in the first.
        what: "Memory, MiB: the last sixth of the churn / the second".to_owned(),
        measured: memory[memory.len() - 1].median,
        against: memory[1].median,
        at_most: 1.05,
    });
    Ok(())
}

/// Makes a visit every second.
pub(super) async fn come_and_go(connector: Connector) -> Result<Infallible, Failure> {
    let mut second = interval_at(Instant::now() + A_SECOND.mul_f64(rand::random()), A_SECOND);
    loop {
        second.tick().await;
        timeout(TIMEOUT, visit(&connector)).await.map_err(|_| "a visit was never answered")??;
    }
}

/// Two newcomers play while a third watches. One drops and returns, and then they all go.
async fn visit(connector: &Connector) -> Result<(), Failure> {
    let mut table = Table::open(connector).await?;
    let _watcher = Player::watching(connector, table.code).await?;
    for _ in 0..3 {
        table.make_a_move().await?;
    }
    let mut table = table.drop_and_return(connector).await?;
    table.make_a_move().await?;
    table.close().await
}

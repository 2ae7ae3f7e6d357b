//! Ten times as much of anything must cost no more than ten times the CPU, at a steady pace.

use super::churn::come_and_go;
use super::observe;
use crate::Failure;
use crate::contender::{Contender, Launcher};
use crate::figure::Figure;
use crate::load::{A_SECOND, Load, Pace};
use crate::plan::Plan;
use crate::process::Process;
use crate::report::{Report, Target};
use crate::tables::parlor::{self, Connector, Player};
use crate::tables::{Endpoint, Table};

const CPU: &str = "CPU, ms a second";

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let workloads = Workloads { launcher, plan };
    let (one, ten) = (plan.scale, 10 * plan.scale);
    let (few_tables, many_tables) = (workloads.tables(one).await?, workloads.tables(ten).await?);
    let (few_watchers, many_watchers) =
        (workloads.watchers(one).await?, workloads.watchers(ten).await?);
    let (few_visitors, many_visitors) =
        (workloads.visitors(one).await?, workloads.visitors(ten).await?);
    let (short, long) = (one * one * 3, one * one * 30);
    let (young, old) = (workloads.history(short).await?, workloads.history(long).await?);
    let comparisons = [
        ("Tables", one, CPU, few_tables, many_tables),
        ("Watchers of one table", one, CPU, few_watchers, many_watchers),
        ("Lobby visitors", one, CPU, few_visitors, many_visitors),
        ("Stored moves", short, CPU, young.cpu, old.cpu),
        ("Stored moves", short, "Time to listening, ms", young.start_ms, old.start_ms),
    ];
    let rows = comparisons.map(|(what, count, cost, once, tenfold)| {
        vec![what.into(), count.to_string(), cost.into(), once.to_string(), tenfold.to_string()]
    });
    report.table("Ten times as much", &["Of", "From", "Cost", "Before", "After"], &rows);
    for (what, _, cost, once, tenfold) in comparisons {
        let what = format!("{cost}: ten times the {}", what.to_lowercase());
        report.hold_to(Target {
            what,
            measured: tenfold.median,
            against: once.median,
            at_most: 10.0,
        });
    }
    Ok(())
}

/// Parlor, stored and with TLS, under each kind of load.
struct Workloads<'a> {
    launcher: &'a Launcher,
    plan: &'a Plan,
}

struct CostOfHistory {
    cpu: Figure,
    start_ms: Figure,
}

impl Workloads<'_> {
    async fn tables(&self, count: usize) -> Result<Figure, Failure> {
        self.tables_on(self.launcher.start(Contender::Tls)?, count).await
    }

    async fn tables_on(&self, server: Process, count: usize) -> Result<Figure, Failure> {
        let load = Load::of(count, &Endpoint::of(Contender::Tls, &server).await?).await?;
        self.cpu(load, &server).await
    }

    async fn watchers(&self, count: usize) -> Result<Figure, Failure> {
        let server = self.launcher.start(Contender::Tls)?;
        let (connector, mut load) = (Connector::tls(&server).await?, Load::new());
        let table = parlor::Table::open(&connector).await?;
        let code = table.code;
        load.add(Table::Parlor(table.into()));
        for _ in 0..count {
            load.add_background(Player::watching(&connector, code).await?.watch());
        }
        load.go(Pace::Every(A_SECOND / 10));
        self.cpu(load, &server).await
    }

    /// The changes grow with the visitors, so telling everyone of each would show as a square.
    async fn visitors(&self, count: usize) -> Result<Figure, Failure> {
        let server = self.launcher.start(Contender::Tls)?;
        let connector = Connector::tls(&server).await?;
        // These fill the first page of the list on both sides.
        let mut load = Load::of(self.plan.scale, &Endpoint::Parlor(connector.clone())).await?;
        for _ in 0..count {
            load.add_background(Player::register(&connector).await?.browse());
        }
        (0..count / 50).for_each(|_| load.add_background(come_and_go(connector.clone())));
        self.cpu(load, &server).await
    }

    /// Stores at least `moves`, and then restarts the server on them.
    async fn history(&self, moves: usize) -> Result<CostOfHistory, Failure> {
        let folder = self.launcher.folder()?;
        let server = self.launcher.start_parlor_in(&folder)?;
        let load =
            Load::of(self.plan.scale, &Endpoint::of(Contender::Stored, &server).await?).await?;
        load.go(Pace::FlatOut);
        load.until(moves).await?;
        load.finish().await?;
        drop(server);
        let restart = || self.launcher.start_parlor_in(&folder);
        let starts = (0..self.plan.rounds).map(|_| Ok(restart()?.time_to_listen));
        let starts = starts.collect::<Result<Vec<_>, Failure>>()?;
        let start_ms = Figure::of(&starts, |time| time.as_secs_f64() * 1e3);
        Ok(CostOfHistory { cpu: self.tables_on(restart()?, self.plan.scale).await?, start_ms })
    }

    async fn cpu(&self, load: Load, server: &Process) -> Result<Figure, Failure> {
        Ok(Figure::of(&observe(load, server, self.plan).await?, |it| it.cpu_ms_a_second))
    }
}

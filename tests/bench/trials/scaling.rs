//! Ten times as much of anything must cost no more than ten times the CPU, at a steady pace.

use super::churn::come_and_go;
use super::observe;
use crate::Failure;
use crate::contender::{Contender, Stable};
use crate::figure::Figure;
use crate::load::{A_SECOND, Load, Pace};
use crate::plan::Plan;
use crate::process::Process;
use crate::report::{Report, Target};
use crate::tables::parlor::{self, Door, Player};
use crate::tables::{Table, Venue};

const CPU: &str = "CPU, ms a second";

pub(super) async fn run(stable: &Stable, plan: &Plan, report: &mut Report) -> Result<(), Failure> {
    let room = Room { stable, plan };
    let (one, ten) = (plan.scale, 10 * plan.scale);
    let (few_tables, many_tables) = (room.tables(one).await?, room.tables(ten).await?);
    let (few_watchers, many_watchers) = (room.watchers(one).await?, room.watchers(ten).await?);
    let (few_visitors, many_visitors) = (room.visitors(one).await?, room.visitors(ten).await?);
    let (short, long) = (one * one * 3, one * one * 30);
    let (young, old) = (room.history(short).await?, room.history(long).await?);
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
struct Room<'a> {
    stable: &'a Stable,
    plan: &'a Plan,
}

struct CostOfHistory {
    cpu: Figure,
    start_ms: Figure,
}

impl Room<'_> {
    async fn tables(&self, count: usize) -> Result<Figure, Failure> {
        self.tables_on(self.stable.start(Contender::Tls)?, count).await
    }

    async fn tables_on(&self, server: Process, count: usize) -> Result<Figure, Failure> {
        let load = Load::of(count, &Venue::of(Contender::Tls, &server).await?).await?;
        self.cpu(load, &server).await
    }

    async fn watchers(&self, count: usize) -> Result<Figure, Failure> {
        let server = self.stable.start(Contender::Tls)?;
        let (door, mut load) = (Door::tls(&server).await?, Load::new());
        let table = parlor::Table::open(&door).await?;
        let code = table.code;
        load.add(Table::Parlor(table.into()));
        for _ in 0..count {
            load.add_bystander(Player::watching(&door, code).await?.look_on());
        }
        load.go(Pace::Every(A_SECOND / 10));
        self.cpu(load, &server).await
    }

    /// The changes grow with the visitors, so telling everyone of each would show as a square.
    async fn visitors(&self, count: usize) -> Result<Figure, Failure> {
        let server = self.stable.start(Contender::Tls)?;
        let door = Door::tls(&server).await?;
        // These fill the first page of the list on both sides.
        let mut load = Load::of(self.plan.scale, &Venue::Parlor(door.clone())).await?;
        for _ in 0..count {
            load.add_bystander(Player::newcomer(&door).await?.browse());
        }
        (0..count / 50).for_each(|_| load.add_bystander(come_and_go(door.clone())));
        self.cpu(load, &server).await
    }

    /// Stores at least `moves`, and then restarts the server on them.
    async fn history(&self, moves: usize) -> Result<CostOfHistory, Failure> {
        let folder = self.stable.folder()?;
        let server = self.stable.start_parlor_in(&folder)?;
        let load = Load::of(self.plan.scale, &Venue::of(Contender::Stored, &server).await?).await?;
        load.go(Pace::FlatOut);
        load.until(moves).await?;
        load.finish().await?;
        drop(server);
        let restart = || self.stable.start_parlor_in(&folder);
        let starts = (0..self.plan.rounds).map(|_| Ok(restart()?.time_to_listen));
        let starts = starts.collect::<Result<Vec<_>, Failure>>()?;
        let start_ms = Figure::of(&starts, |time| time.as_secs_f64() * 1e3);
        Ok(CostOfHistory { cpu: self.tables_on(restart()?, self.plan.scale).await?, start_ms })
    }

    async fn cpu(&self, load: Load, server: &Process) -> Result<Figure, Failure> {
        Ok(Figure::of(&observe(load, server, self.plan).await?, |it| it.cpu_ms_a_second))
    }
}

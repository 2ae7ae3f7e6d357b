//! One client that asks as fast as it can must get little of the core, and delay others little.

use std::convert::Infallible;
use std::{io, thread};

use futures_util::{StreamExt, TryStreamExt, stream};
use parlor_protocol::{Answer, Reply, Request, Secret};
use parlor_tests::games::craps;
use parlor_view::read_answer;
use tokio::runtime;
use tokio::sync::oneshot;

use super::observe;
use crate::Failure;
use crate::contender::{Contender, Launcher};
use crate::figure::Figure;
use crate::load::{A_SECOND, Load, Pace};
use crate::machine::give_way;
use crate::plan::Plan;
use crate::process::Process;
use crate::report::{Report, Target};
use crate::tables::Endpoint;
use crate::tables::parlor::{Connector, Player, Table};

#[derive(Clone, Copy)]
enum Flood {
    Standings,
    Review,
    Tables,
    Reconnecting,
    Pin,
    HangingUp,
}

const FLOODS: [(Flood, &str); 6] = [
    (Flood::Standings, "asks for the standings"),
    (Flood::Review, "asks for a long review"),
    (Flood::Tables, "opens and leaves tables"),
    (Flood::Reconnecting, "reconnects"),
    (Flood::Pin, "signs in by PIN"),
    (Flood::HangingUp, "hangs up after the handshake"),
];

const PERCENT_OF_A_CORE: f64 = 10.0;

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let players = 30 * plan.scale;
    let (server, connector) = room_of(players, launcher).await?;
    let mut rows = Vec::new();
    for (flood, what) in FLOODS {
        let mut alone = Load::new();
        alone.add_background(flood.start(&connector, plan).await);
        let cpu = Figure::of(&observe(alone, &server, plan).await?, |it| it.cpu_ms_a_second / 10.0);
        let quiet = p99_beside(None, &server, &connector, plan).await?;
        let flooded = p99_beside(Some(flood), &server, &connector, plan).await?;
        rows.push(vec![what.to_owned(), cpu.to_string(), quiet.to_string(), flooded.to_string()]);
        report.hold_to(Target {
            what: format!("% of a core while one client {what}"),
            measured: cpu.median,
            against: PERCENT_OF_A_CORE,
            at_most: 1.0,
        });
        let what = format!("Others' p99, ms, while one client {what} / twice that without it");
        report.hold_to(Target::for_a_wait(what, flooded.median, quiet.median, 2.0));
    }
    report.table(
        &format!("One client, flat out, in a room with {players} players in the standings"),
        &["It", "% of a core", "Others' p99 without it, ms", "With it"],
        &rows,
    );

    let (smaller, its_connector) = room_of(players / 10, launcher).await?;
    let few = cost_of_paging(&smaller, &its_connector, plan).await?;
    report.hold_to(Target {
        what: format!(
            "CPU, ms, to page through the standings: {players} players / a tenth of them"
        ),
        measured: cost_of_paging(&server, &connector, plan).await?.median,
        against: few.median,
        // There is a sort in it, and next to no fixed cost. A square would be a hundred times.
        at_most: 15.0,
    });
    Ok(())
}

/// A server on which this many have each finished a game.
async fn room_of(players: usize, launcher: &Launcher) -> Result<(Process, Connector), Failure> {
    let server = launcher.start(Contender::Tls)?;
    let connector = Connector::tls(&server).await?;
    let forfeit = async |_| Table::open(&connector).await?.close().await;
    stream::iter(0..players / 2).map(forfeit).buffer_unordered(32).try_collect::<()>().await?;
    Ok((server, connector))
}

async fn p99_beside(
    flood: Option<Flood>,
    server: &Process,
    connector: &Connector,
    plan: &Plan,
) -> Result<Figure, Failure> {
    let mut load = Load::of(plan.scale, &Endpoint::Parlor(connector.clone())).await?;
    load.go(Pace::Every(A_SECOND / 5));
    if let Some(flood) = flood {
        load.add_background(flood.start(connector, plan).await);
    }
    Ok(Figure::of(&observe(load, server, plan).await?, |it| it.p99_ms))
}

async fn cost_of_paging(
    server: &Process,
    connector: &Connector,
    plan: &Plan,
) -> Result<Figure, Failure> {
    let mut samples = Vec::new();
    for _ in 0..3 * plan.rounds {
        let (mut reader, mut skip) = (Player::register(connector).await?, 0);
        let before = server.cpu_time()?;
        while let Reply::Standings(page) =
            reader.ask(Request::Standings { since: None, skip }).await?
            && page.more
        {
            skip += page.items.len() as u32;
        }
        samples.push(server.cpu_time()? - before);
    }
    Ok(Figure::of(&samples, |time| time.as_secs_f64() * 1e3))
}

impl Flood {
    /// Waits until a new player is flooding, which they do until the result is dropped.
    ///
    /// It has a thread that gives way to the others, or its own handshakes would count as their waits.
    async fn start(
        self,
        connector: &Connector,
        plan: &Plan,
    ) -> impl Future<Output = Result<Infallible, Failure>> + use<> {
        let ((ready, is_ready), (mut failed, failure)) = (oneshot::channel(), oneshot::channel());
        let (connector, plan) = (connector.clone(), plan.clone());
        thread::spawn(move || -> io::Result<()> {
            plan.has_idle_cores.then(give_way).transpose()?;
            runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                tokio::select! {
                    Err(cause) = self.run(&connector, &plan, ready) => drop(failed.send(cause.to_string())),
                    () = failed.closed() => {}
                }
            });
            Ok(())
        });
        // If it never is, the failure says why.
        let _ = is_ready.await;
        async { Err(failure.await?.into()) }
    }

    async fn run(
        self,
        connector: &Connector,
        plan: &Plan,
        ready: oneshot::Sender<()>,
    ) -> Result<Infallible, Failure> {
        let mut player = Player::register(connector).await?;
        match self {
            Self::Review => {
                player.request(Request::Open(craps(1).into())).await?;
                for _ in 0..10 * plan.scale {
                    player
                        .answer_with(|question| read_answer(question, "1").unwrap_or(Answer::Yes))
                        .await?;
                }
            }
            Self::Pin => player.request(Request::SetPin(pin())).await?,
            _ => {}
        }
        let _ = ready.send(());
        loop {
            self.once(&mut player, connector).await?;
        }
    }

    async fn once(self, player: &mut Player, connector: &Connector) -> Result<(), Failure> {
        match self {
            Self::Standings => player.request(Request::Standings { since: None, skip: 0 }).await,
            Self::Review => player.request(Request::Review).await,
            Self::Tables => {
                player.request(Request::Open(craps(2).into())).await?;
                player.request(Request::Leave(player.table().ok_or("no table")?)).await
            }
            Self::Reconnecting => player.come_again(connector, None).await,
            Self::Pin => player.come_again(connector, Some(pin())).await,
            Self::HangingUp => connector.connect().await.map(drop),
        }
    }
}

fn pin() -> Secret {
    "2468".to_owned().into()
}

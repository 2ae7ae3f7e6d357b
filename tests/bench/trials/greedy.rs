//! A roll of Greedy Pig must cost no more for each player in a large class than in a small one.

use parlor_protocol::{GreedyOrder, Order, Request, Rounds};
use parlor_server::host::HostKey;

use crate::Failure;
use crate::contender::Launcher;
use crate::figure::Figure;
use crate::plan::Plan;
use crate::report::{Report, Target};
use crate::tables::greedy::Class;
use crate::tables::parlor::{Connector, Player};

const ROLLS_A_SAMPLE: usize = 3;
const COLUMNS: [&str; 4] = [
    "CPU a player and roll, µs",
    "Bytes to a player a roll",
    "Last choice to everyone's reveal, ms",
    "To everyone's roll, ms",
];

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let [few, many] = plan.greedy_players;
    let (small, large) =
        (measure(launcher, plan, few).await?, measure(launcher, plan, many).await?);
    let row = |size: usize, figures: [Figure; 4]| {
        [size.to_string()].into_iter().chain(figures.map(|it| it.to_string())).collect()
    };
    report.table(
        "Greedy Pig in browsers, where the reveal is shown for 1,200 ms before the roll",
        &[&["Players"], &COLUMNS[..]].concat(),
        &[row(few, small), row(many, large)],
    );
    for column in [0, 1] {
        report.hold_to(Target {
            what: format!("{}: {many} at Greedy Pig / {few}", COLUMNS[column]),
            measured: large[column].median,
            against: small[column].median,
            at_most: 2.0,
        });
    }
    Ok(())
}

async fn measure(launcher: &Launcher, plan: &Plan, size: usize) -> Result<[Figure; 4], Failure> {
    let (folder, draws) = (launcher.folder()?, vec!["2"; plan.rounds * ROLLS_A_SAMPLE + 1]);
    let server = launcher.start_rehearsal_in(&folder, &draws.join(","))?;
    let key = HostKey::read(&HostKey::path_in(&folder.join("server")))?.secret;
    let mut host = Player::hosting(&Connector::tls(&server).await?, key).await?;
    let order = |order| Request::Order(Order::Greedy(order));
    // It is paced until everyone is in.
    host.request(order(GreedyOrder::Start { rounds: Rounds::MIN, is_paced: true, plays: false }))
        .await?;
    let mut class = Class::join(&server, size).await?;
    host.request(order(GreedyOrder::Next)).await?;
    host.request(order(GreedyOrder::Pace(false))).await?;
    drop(host);
    class.await_a_question().await?;

    let (mut costs, mut waits) = (Vec::new(), Vec::new());
    for _ in 0..plan.rounds {
        let (cpu, bytes) = (server.cpu_time()?, class.bytes());
        for _ in 0..ROLLS_A_SAMPLE {
            waits.push(class.play_a_roll().await?);
        }
        let spent =
            [(server.cpu_time()? - cpu).as_secs_f64() * 1e6, (class.bytes() - bytes) as f64];
        costs.push(spent.map(|it| it / (size * ROLLS_A_SAMPLE) as f64));
    }
    let [cpu, bytes] = [0, 1].map(|column| Figure::of(&costs, |it| it[column]));
    let [reveal, roll] =
        [0, 1].map(|column| Figure::of(&waits, |it| it[column].as_secs_f64() * 1e3));
    Ok([cpu, bytes, reveal, roll])
}

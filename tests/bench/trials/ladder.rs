//! A new bot on a full class's ladder must be ranked in a moment, and delay no move.

use std::convert::Infallible;

use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_protocol::{Answer, Request};
use parlor_rules::odds::{Policy, Spot};
use tokio::time::Instant;

use super::observe;
use crate::Failure;
use crate::contender::{Contender, Launcher};
use crate::figure::Figure;
use crate::load::{A_SECOND, Load, Pace};
use crate::plan::Plan;
use crate::report::{Report, Target};
use crate::tables::Endpoint;
use crate::tables::parlor::{Connector, Player};

const MILLISECONDS_OF_A_CORE: f64 = 5000.0;
/// Less than a frame of a screen.
const MILLISECONDS_FOR_A_MOVE: f64 = 15.0;

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let server = launcher.start(Contender::Tls)?;
    let (connector, entries) = (Connector::tls(&server).await?, plan.ladder_entries);
    let mut samples = Vec::new();
    for number in 0..entries + plan.rounds {
        let (bot, cpu, start) = (bot(number), server.cpu_time()?, Instant::now());
        submit(&connector, &bot).await?;
        samples.push([start.elapsed(), server.cpu_time()? - cpu].map(|it| it.as_secs_f64() * 1e3));
    }
    let [wait, cpu] = [0, 1].map(|column| Figure::of(&samples[entries..], |it| it[column]));

    let mut p99 = Vec::new();
    for is_ranking in [false, true] {
        let mut load = Load::of(plan.scale, &Endpoint::Parlor(connector.clone())).await?;
        load.go(Pace::Every(A_SECOND / 5));
        if is_ranking {
            load.add_background(keep_submitting(connector.clone(), bot(0)));
        }
        p99.push(Figure::of(&observe(load, &server, plan).await?, |it| it.p99_ms));
    }
    report.table(
        &format!("A ladder of {entries} bots that all play differently"),
        &["To a new one's place, ms", "CPU, ms", "Moves' p99, ms", "While bots are being ranked"],
        &[[wait, cpu, p99[0], p99[1]].map(|it| it.to_string()).into()],
    );
    for (what, measured, against) in [
        ("CPU, ms, to rank a bot on the ladder", cpu.median, MILLISECONDS_OF_A_CORE),
        ("Moves' p99, ms, while bots are being ranked", p99[1].median, MILLISECONDS_FOR_A_MOVE),
    ] {
        report.hold_to(Target { what: what.to_owned(), measured, against, at_most: 1.0 });
    }
    Ok(())
}

/// It holds later, the further it is behind.
fn bot(number: usize) -> Policy {
    let (base, chase) = (12.0 + (number % 20) as f64, 3.0 + number as f64 / 3.0);
    let answer = |Spot { mine, theirs, turn, .. }| {
        let behind = f64::from(theirs) - f64::from(mine);
        if f64::from(turn) >= base + behind / chase { Answer::Hold } else { Answer::Roll }
    };
    Policy::answering(USUAL_TARGET, Policy::spots(USUAL_TARGET).map(answer))
}

/// A new student enters it, and reads their place.
async fn submit(connector: &Connector, bot: &Policy) -> Result<(), Failure> {
    let mut student = Player::register(connector).await?;
    for part in Request::sending_answers(bot.bits()) {
        student.request(part).await?;
    }
    student.request(Request::Submit).await?;
    student.request(Request::Ladder).await
}

async fn keep_submitting(connector: Connector, bot: Policy) -> Result<Infallible, Failure> {
    loop {
        submit(&connector, &bot).await?;
    }
}

//! A class that sets its PINs all at once must not swell the server.

use futures_util::future::try_join_all;
use parlor_protocol::Request;

use crate::Failure;
use crate::contender::{Contender, Launcher};
use crate::figure::Figure;
use crate::plan::Plan;
use crate::report::{Report, Target};
use crate::tables::parlor::{Connector, Player};

const CLASS: usize = 30;
const MEBIBYTES: f64 = 80.0;

pub(super) async fn run(
    launcher: &Launcher,
    plan: &Plan,
    report: &mut Report,
) -> Result<(), Failure> {
    let mut samples = Vec::new();
    for _ in 0..plan.rounds {
        let server = launcher.start(Contender::Tls)?;
        let connector = Connector::tls(&server).await?;
        let mut class = try_join_all((0..CLASS).map(|_| Player::register(&connector))).await?;
        let before = server.resident_kib()?;
        let set_pin = || Request::SetPin("2468".to_owned().into());
        try_join_all(class.iter_mut().map(|student| student.request(set_pin()))).await?;
        samples.push([before, server.peak_kib()?, server.resident_kib()?]);
    }
    let figures = [0, 1, 2].map(|column| Figure::of(&samples, |it| it[column] / 1024.0));
    report.table(
        &format!("{CLASS} players set a PIN at once"),
        &["Memory before, MiB", "At the peak", "Afterwards"],
        &[figures.map(|it| it.to_string()).into()],
    );
    report.hold_to(Target {
        what: format!("Peak memory, MiB, as {CLASS} set a PIN / {MEBIBYTES} MiB"),
        measured: figures[1].median,
        against: MEBIBYTES,
        at_most: 1.0,
    });
    Ok(())
}

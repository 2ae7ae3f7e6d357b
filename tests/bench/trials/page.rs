//! What a phone downloads on its first visit, and how long the server takes over that.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::Failure;
use crate::contender::{Contender, Launcher};
use crate::figure::{Figure, rounded};
use crate::process::Process;
use crate::report::{Report, Target};

const KIB: f64 = 70.0;
const VISITS: usize = 30;

pub(super) async fn run(launcher: &Launcher, report: &mut Report) -> Result<(), Failure> {
    let server = launcher.start(Contender::Web)?;
    let html = String::from_utf8(get(&server, "/", "identity").await?)?;
    let files = html.split('"').filter(|it| it.starts_with("/page/"));
    let paths = Vec::from_iter(["/"].into_iter().chain(files));
    let mut visits = Vec::new();
    for _ in 0..VISITS {
        let (cpu, mut bytes) = (server.cpu_time()?, 0);
        for path in &paths {
            bytes += get(&server, path, "gzip").await?.len();
        }
        visits.push((bytes as f64 / 1024.0, (server.cpu_time()? - cpu).as_secs_f64() * 1e3));
    }
    let (kib, cpu) = (Figure::of(&visits, |it| it.0).median, Figure::of(&visits, |it| it.1));
    report.table(
        "A first visit to the page",
        &["Requests", "KiB", "CPU, ms"],
        &[vec![paths.len().to_string(), rounded(kib), cpu.to_string()]],
    );
    let what = "KiB for a first visit to the page".to_owned();
    report.hold_to(Target { what, measured: kib, against: KIB, at_most: 1.0 });
    Ok(())
}

/// Gives the whole response, with its headers.
async fn get(server: &Process, path: &str, encoding: &str) -> Result<Vec<u8>, Failure> {
    let (address, mut response) = (server.address, Vec::new());
    let mut socket = TcpStream::connect(address).await?;
    let headers = format!("Host: {address}\r\nAccept-Encoding: {encoding}\r\nConnection: close");
    socket.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).await?;
    socket.read_to_end(&mut response).await?;
    let is_there = response.starts_with(b"HTTP/1.1 200");
    Ok(is_there.then_some(response).ok_or(format!("{path} is not served"))?)
}

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::Failure;
use crate::figure::percentile;
use crate::machine::loopback_bytes;
use crate::process::Process;
use crate::tables::{Endpoint, Table};

/// Tables that play on one server, each waiting for one move's update before it makes the next.
pub(crate) struct Load {
    pace: watch::Sender<Pace>,
    /// For each move of this window, the milliseconds until both players had received it.
    waits: Rc<RefCell<Vec<f64>>>,
    tables: JoinSet<Result<(), Failure>>,
    background: JoinSet<Result<Infallible, Failure>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Pace {
    FlatOut,
    Every(Duration),
    Stop,
}

/// What was seen in one window of time.
pub(crate) struct Sample {
    pub(crate) moves_a_second: f64,
    pub(crate) cpu_us_a_move: f64,
    pub(crate) cpu_ms_a_second: f64,
    pub(crate) bytes_a_move: f64,
    pub(crate) p50_ms: f64,
    pub(crate) p99_ms: f64,
    pub(crate) worst_ms: f64,
    pub(crate) resident_kib: f64,
}

/// A brisk person's pace.
pub(crate) const A_SECOND: Duration = Duration::from_secs(1);
/// A server that takes this long over one thing has lost it.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);
const OPENED_AT_ONCE: usize = 32;

impl Load {
    pub(crate) fn new() -> Self {
        let (waits, tables, background) = Default::default();
        Self { pace: watch::Sender::new(Pace::Every(A_SECOND)), waits, tables, background }
    }

    /// Opens `count` tables. Each starts at once on a move a second, which keeps its links alive.
    pub(crate) async fn of(count: usize, endpoint: &Endpoint) -> Result<Self, Failure> {
        let mut load = Self::new();
        let openings = stream::iter(0..count).map(|_| timeout(TIMEOUT, endpoint.open_table()));
        let mut openings = openings.buffer_unordered(OPENED_AT_ONCE);
        while let Some(table) = openings.next().await {
            load.add(table.map_err(|_| "a table took too long to open")??);
        }
        Ok(load)
    }

    pub(crate) fn add(&mut self, table: Table) {
        self.tables.spawn_local(play(table, self.pace.subscribe(), Rc::clone(&self.waits)));
    }

    /// Adds a client whose requests cost the server, but are not moves.
    pub(crate) fn add_background(
        &mut self,
        client: impl Future<Output = Result<Infallible, Failure>> + 'static,
    ) {
        self.background.spawn_local(client);
    }

    pub(crate) fn go(&self, pace: Pace) {
        self.pace.send_replace(pace);
    }

    /// Waits until this many moves have been made.
    pub(crate) async fn until(&self, moves: usize) -> Result<(), Failure> {
        let give_up = Instant::now() + 10 * TIMEOUT;
        while self.waits.borrow().len() < moves {
            if Instant::now() > give_up {
                return Err("the tables have stopped playing".into());
            }
            sleep(Duration::from_millis(10)).await;
        }
        Ok(())
    }

    pub(crate) async fn sample(&self, server: &Process, time: Duration) -> Result<Sample, Failure> {
        let (start, cpu, bytes) = (Instant::now(), server.cpu_time()?, loopback_bytes()?);
        self.waits.borrow_mut().clear();
        sleep(time).await;
        let (cpu, bytes) = ((server.cpu_time()? - cpu).as_secs_f64(), loopback_bytes()? - bytes);
        let (seconds, mut waits) = (start.elapsed().as_secs_f64(), self.waits.take());
        waits.sort_by(f64::total_cmp);
        let moves = waits.len() as f64;
        Ok(Sample {
            moves_a_second: moves / seconds,
            cpu_us_a_move: 1e6 * cpu / moves,
            cpu_ms_a_second: 1e3 * cpu / seconds,
            bytes_a_move: bytes / moves,
            p50_ms: percentile(&waits, 0.5),
            p99_ms: percentile(&waits, 0.99),
            worst_ms: percentile(&waits, 1.0),
            resident_kib: server.resident_kib()?,
        })
    }

    /// Stops, and fails if anyone met an error or any move went unanswered.
    pub(crate) async fn finish(mut self) -> Result<(), Failure> {
        if let Some(ended) = self.background.try_join_next() {
            let Err(reason) = ended?;
            return Err(reason);
        }
        self.go(Pace::Stop);
        let ends = timeout(TIMEOUT, self.tables.join_all()).await;
        ends.map_err(|_| "a move was never answered")?.into_iter().collect()
    }
}

async fn play(
    mut table: Table,
    mut pace: watch::Receiver<Pace>,
    waits: Rc<RefCell<Vec<f64>>>,
) -> Result<(), Failure> {
    let mut due = None;
    loop {
        let present_pace = *pace.borrow_and_update();
        match present_pace {
            Pace::Stop => return Ok(()),
            Pace::FlatOut => {}
            Pace::Every(gap) => {
                // Tables keep their own time, so that their moves do not come in waves.
                let when =
                    due.take().unwrap_or_else(|| Instant::now() + gap.mul_f64(rand::random()));
                if timeout_at(when, pace.changed()).await.is_ok() {
                    continue;
                }
                due = Some(when + gap);
            }
        }
        let sent = Instant::now();
        table.make_a_move().await?;
        waits.borrow_mut().push(sent.elapsed().as_secs_f64() * 1e3);
    }
}

use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::Failure;
use crate::figure::Figure;
use crate::plan::Plan;

/// The milliseconds that each thing took, in the order in which they were timed.
pub(super) struct Stopwatch {
    rounds: usize,
    /// Before each. Someone who never stopped to read would be slowed as a flood is.
    rest: Duration,
    times: Vec<(String, f64)>,
}

impl Stopwatch {
    pub(super) fn new(plan: &Plan) -> Self {
        Self { rounds: plan.rounds, rest: plan.warm_up / 4, times: Vec::new() }
    }

    /// For what cannot be done twice, or would be quicker the second time.
    pub(super) async fn once<T>(
        &mut self,
        what: &str,
        work: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        sleep(self.rest).await;
        let start = Instant::now();
        let done = work.await.map_err(|cause| format!("{what}: {cause}"))?;
        self.times.push((what.to_owned(), start.elapsed().as_secs_f64() * 1e3));
        Ok(done)
    }

    pub(super) async fn time<T>(
        &mut self,
        what: &str,
        mut work: impl AsyncFnMut() -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        for _ in 1..self.rounds {
            self.once(what, work()).await?;
        }
        self.once(what, work()).await
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = (&str, Figure)> {
        let of_each = self.times.chunk_by(|one, other| one.0 == other.0);
        of_each.map(|times| (times[0].0.as_str(), Figure::of(times, |it| it.1)))
    }
}

//! The task that moves a tournament on: it collects results, and then pairs and seats.

pub(super) mod results;
mod seating;
mod swiss;
mod timed;
mod timing;

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{Refusal, TournamentPhase};
use tokio::time::{sleep, timeout};
use tracing::debug;

use self::results::collect_results;
use self::swiss::Swiss;
use self::timed::Timed;
use super::service::Tournaments;
use crate::room::shutdown::Shutdown;

/// Tables tell no one of their results, so the scheduler polls for them.
const POLL_EVERY: Duration = Duration::from_millis(500);

pub(crate) struct Scheduler {
    tournaments: Arc<Tournaments>,
    swiss: Swiss,
    timed: Timed,
}

impl Scheduler {
    pub(crate) fn new(tournaments: Arc<Tournaments>) -> Self {
        Self { tournaments, swiss: Swiss::default(), timed: Timed::default() }
    }

    /// Polls whenever a tournament is open, until the server stops.
    pub(crate) async fn run(mut self, shutdown: Shutdown) {
        while shutdown.interrupting(self.next_poll()).await.is_some() {
            if let Err(refusal) = self.advance().await {
                debug!(%refusal, "the tournament waits");
            }
            self.tournaments.publish();
        }
    }

    /// When the host starts the tournament, the first games do not wait for the next poll.
    async fn next_poll(&self) {
        use TournamentPhase::{Playing, SigningUp};
        self.tournaments.wait_for_phase(|it| matches!(it, Some(SigningUp | Playing))).await;
        if self.tournaments.unfinished().is_ok_and(|it| it.setup.phase == SigningUp) {
            let started = self.tournaments.wait_for_phase(|it| it == Some(Playing));
            let _ = timeout(POLL_EVERY, started).await;
        } else {
            sleep(POLL_EVERY).await;
        }
    }

    /// Does whatever is due. What fails is tried again at the next poll.
    async fn advance(&mut self) -> Result<(), Refusal> {
        let _games = self.tournaments.lock_games().await;
        let setup = self.tournaments.unfinished()?.setup;
        if setup.phase != TournamentPhase::Playing {
            return Ok(());
        }
        collect_results(&self.tournaments).await?;
        match setup.game.is_timed() {
            true => self.timed.advance(&self.tournaments).await,
            false => self.swiss.advance(&self.tournaments).await,
        }
    }
}

//! The task that moves a tournament on: it collects results, gives up on no-shows, pairs and seats.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use parlor_protocol::{PlayerId, Refusal, TournamentPhase};
use parlor_rules::RoomTime;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::{debug, info};

use super::pairing::pair;
use super::report::Wait;
use super::results::{collect_results, give_up_on_absentees};
use super::seating::{available, awaited, seat, unseat_if_idle};
use super::service::Tournaments;
use super::standings::performances;
use super::timing::{BREAK, TIME_TO_SHOW_UP};
use crate::room::lobby::directory::Lobby;
use crate::room::shutdown::Shutdown;
use crate::room::tables::Tables;
use crate::room::time::clock::RoomClock;
use crate::room::time::sleep::SleepCount;
use crate::storage::Store;
use crate::storage::records::swiss::{Game, Status, Swiss};

/// Tables tell no one of their results, so the scheduler polls for them.
const POLL_EVERY: Duration = Duration::from_millis(500);

pub(crate) struct Scheduler {
    tournaments: Arc<Tournaments>,
    tables: Tables,
    lobby: Arc<Lobby>,
    store: Store,
    clock: Arc<RoomClock>,
    /// The period under way, and when it was first seen. After a restart, its time starts afresh.
    period: Option<(Period, RoomTime)>,
}

/// One round of one tournament, or the break after it. A sleep of the server begins a new one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Period {
    tournament: u32,
    round: usize,
    is_break: bool,
    sleeps: SleepCount,
}

impl Scheduler {
    pub(crate) fn new(
        tournaments: Arc<Tournaments>,
        tables: Tables,
        lobby: Arc<Lobby>,
        store: Store,
        clock: Arc<RoomClock>,
    ) -> Self {
        Self { tournaments, tables, lobby, store, clock, period: None }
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

    async fn next_poll(&self) {
        self.tournaments.wait_until_open().await;
        sleep(POLL_EVERY).await;
    }

    /// Does whatever is due. What fails is tried again at the next poll.
    async fn advance(&mut self) -> Result<(), Refusal> {
        if self.latest()?.setup.phase != TournamentPhase::Playing {
            return Ok(());
        }
        self.settle_games(&*self.latest()?).await?;
        if let Some(wait) = self.between_rounds(self.latest()?).await? {
            self.tournaments.set_wait(wait);
            return Ok(());
        }
        let swiss = self.latest()?;
        let is_paused = self.clock.is_stopped();
        let called = swiss.unseated().flat_map(Game::undecided).filter(|_| !is_paused);
        join_all(called.map(|it| unseat_if_idle(&self.lobby, it))).await;
        let deadline = self.period_began(&swiss) + TIME_TO_SHOW_UP;
        self.tournaments.set_wait(Wait::Players(awaited(&self.lobby, &swiss, deadline).await));
        // Each is told whom they play before the table comes.
        self.tournaments.publish();
        if is_paused { Ok(()) } else { self.open_tables(&swiss).await }
    }

    fn latest(&self) -> Result<Arc<Swiss>, Refusal> {
        self.tournaments.unfinished()
    }

    /// When the round under way, or the break after it, began.
    fn period_began(&mut self, swiss: &Swiss) -> RoomTime {
        let period = Period {
            tournament: swiss.id,
            round: swiss.rounds.len(),
            is_break: swiss.undecided().next().is_none(),
            sleeps: self.clock.sleeps(),
        };
        self.period.take_if(|(former, _)| *former != period);
        self.period.get_or_insert((period, self.clock.now())).1
    }

    /// Saves the results that have come in, and the forfeits that are due.
    async fn settle_games(&mut self, seen: &Swiss) -> Result<(), Refusal> {
        let deadline = self.period_began(seen) + TIME_TO_SHOW_UP;
        let is_overdue = self.clock.has_reached(deadline);
        let mut changes = Vec::new();
        for (number, game) in seen.latest_round().iter().enumerate() {
            let mut settled = game.clone();
            collect_results(&self.store, &self.lobby, &mut settled).await?;
            if settled.table.is_none() {
                give_up_on_absentees(&self.lobby, seen, &mut settled, is_overdue);
            }
            changes.extend((settled != *game).then_some((number, game, settled)));
        }
        let apply = |swiss: &mut Swiss| {
            let Some(round) = swiss.rounds.last_mut() else { return };
            for (number, as_seen, settled) in changes {
                // Otherwise the host has taken someone out of it meanwhile.
                if round[number] == *as_seen {
                    round[number] = settled;
                }
            }
        };
        self.tournaments.update_round(seen, apply).await
    }

    /// Ends the tournament, waits, or pairs the next round. Gives nothing if a round is under way.
    async fn between_rounds(&mut self, seen: Arc<Swiss>) -> Result<Option<Wait>, Refusal> {
        if seen.undecided().next().is_some() {
            return Ok(None);
        }
        if !seen.info().has_rounds_to_pair() || seen.remaining().count() < 2 {
            // The last results are told before the end is.
            self.tournaments.publish();
            let finish = |swiss: &mut Swiss| swiss.setup.phase = TournamentPhase::Finished;
            return self
                .tournaments
                .update_round(&seen, finish)
                .await
                .map(|()| Some(Wait::Nothing));
        }
        let is_connected = |player| self.lobby.client(player).is_some();
        let (is_first, performances) = (seen.rounds.is_empty(), performances(&seen));
        let is_paired = |id: &PlayerId| is_connected(*id) || !performances[id].forfeited_last;
        let field: Vec<_> = seen.remaining().map(|it| it.player.id).filter(is_paired).collect();
        if !is_first && field.iter().filter(|&&player| is_connected(player)).count() < 2 {
            // A whole break follows, in which the others can come back too.
            self.period = None;
            return Ok(Some(Wait::Connections));
        }
        let until = self.period_began(&seen) + BREAK;
        if self.clock.is_stopped() || !(is_first || self.clock.has_reached(until)) {
            return Ok(Some(Wait::Break { until }));
        }
        self.begin_round(seen, field).await.map(|()| None)
    }

    async fn begin_round(&self, seen: Arc<Swiss>, field: Vec<PlayerId>) -> Result<(), Refusal> {
        info!(players = field.len(), "a tournament round begins");
        let paired = Arc::clone(&seen);
        let round =
            spawn_blocking(move || pair(&paired, field)).await.map_err(|_| Refusal::Fault)?;
        // Only the host's word sends it back to be paired again, or a player could hold it up.
        let add = |swiss: &mut Swiss| {
            let is_removed =
                |id| swiss.entrants.get(&id).is_some_and(|it| it.status == Status::Removed);
            if !round.iter().flat_map(|game| &game.sides).any(|side| is_removed(side.player)) {
                swiss.rounds.push(round);
            }
        };
        self.tournaments.update_round(&seen, add).await
    }

    /// Opens a table for each game whose players are all free.
    async fn open_tables(&self, seen: &Swiss) -> Result<(), Refusal> {
        let (kind, mut ready) = (seen.setup.game, Vec::new());
        for game in seen.unseated() {
            let clients = game.undecided().map(|player| available(&self.lobby, player));
            if let Ok(clients) = clients.collect::<Result<Vec<_>, _>>() {
                ready.push((game, self.tables.reserve()?, clients));
            }
        }
        let reserve = |swiss: &mut Swiss| {
            ready.retain(|(as_seen, reservation, _)| {
                let game = swiss.rounds.last_mut().into_iter().flatten().find(|it| it == as_seen);
                game.map(|game| game.table = Some(reservation.id)).is_some()
            });
        };
        self.tournaments.update_round(seen, reserve).await?;
        let seatings = ready.iter().map(|(_, reservation, clients)| {
            seat(&self.tables, &self.lobby, *reservation, kind, clients)
        });
        join_all(seatings).await.into_iter().collect()
    }
}

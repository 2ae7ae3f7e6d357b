//! The room's latest tournament: how it is changed, saved and made known, and signing up for it.

use std::sync::Arc;

use parlor_protocol::{
    Player, PlayerId, Reaction, Refusal, Rounds, TableId, TournamentGame, TournamentPhase,
    TournamentReport,
};
use parlor_rules::{RoomTime, whole_seconds};
use rand::RngExt;
use tokio::sync::{Mutex, MutexGuard, watch};
use tokio::time::Instant;

use super::broadcast;
use super::report::{Wait, report};
use super::spotlight::{Highlights, Spotlight};
use crate::limits::{ENTRANTS, PODIUM_ON_SHOW_FOR};
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::outbox::Outgoing;
use crate::room::lobby::table_handle::Control;
use crate::room::tables::{TableContext, Tables};
use crate::storage::records::tournament::{Entrant, Game, Setup, Status, Tournament};

pub(crate) struct Tournaments {
    /// The latest tournament, as it was last saved.
    saved: watch::Sender<Option<Arc<Tournament>>>,
    /// Held from reading the tournament until its change is saved. Readers do not need it.
    write_lock: Mutex<()>,
    games_lock: Mutex<()>,
    wait: parking_lot::Mutex<Wait>,
    /// The report that was last sent out, and when it was made.
    published: parking_lot::Mutex<Option<(Arc<TournamentReport>, RoomTime)>>,
    /// When the tournament last changed, if that was since the server started.
    changed: parking_lot::Mutex<Option<Instant>>,
    spotlight: Mutex<Spotlight>,
    tables: Tables,
}

impl Tournaments {
    pub(crate) fn new(saved: Option<Tournament>, tables: Tables) -> Self {
        let saved = watch::Sender::new(saved.map(Arc::new));
        let (write_lock, games_lock, wait, published, changed, spotlight) = Default::default();
        let tournaments =
            Self { saved, write_lock, games_lock, wait, published, changed, spotlight, tables };
        tournaments.publish();
        tournaments
    }

    pub(super) fn tables(&self) -> &Tables {
        &self.tables
    }

    pub(super) fn context(&self) -> &TableContext {
        self.tables.context()
    }

    pub(crate) fn report(&self) -> Option<TournamentReport> {
        self.report_as_of(self.context().clock.now())
    }

    pub(crate) fn greet(&self, client: &ClientHandle, has_missed_a_table: bool) {
        // Held so that no later report is queued for the client before this one.
        let _published = self.published.lock();
        if let Some(report) = self.report() {
            broadcast::greet(client, &Arc::new(report), has_missed_a_table, self.is_recent());
        }
    }

    /// What the board is to make of the tournament, unless that is long over.
    pub(crate) async fn highlights(&self) -> Option<Highlights> {
        let tournament = self.saved.borrow().clone().filter(|_| self.is_recent())?;
        Some(self.spotlight.lock().await.highlights(&tournament, self.context()).await)
    }

    /// Passes a reaction on to the board, if that shows the table.
    pub(crate) async fn cheer(&self, table: TableId, from: PlayerId, reaction: Reaction) {
        self.spotlight.lock().await.cheer(table, from, reaction);
    }

    /// Whether a game is waiting for this player to be free.
    pub(crate) fn calls(&self, player: PlayerId) -> bool {
        self.unfinished().is_ok_and(|it| match it.game_of(player) {
            Some(game) => game.table.is_none(),
            None => {
                let is_pairing = it.is_timed() && !it.rounds.is_empty() && it.has_games_to_pair();
                is_pairing && it.remaining().any(|entrant| entrant.player.id == player)
            }
        })
    }

    /// Someone who withdraws keeps their results, and may come back.
    ///
    /// The scheduler makes it known, so that no one can have reports sent at their own pace.
    pub(crate) async fn sign_up(
        &self,
        client: &ClientHandle,
        entering: bool,
    ) -> Result<(), Refusal> {
        self.update(|tournament| match entering {
            true => enter(tournament, client, self.context().rng.fork().random()),
            false => {
                withdraw(tournament, client.id());
                Ok(())
            }
        })
        .await?
    }

    /// Takes in a new name, which storage has already.
    pub(crate) async fn rename(&self, player: Player) {
        let _writing = self.write_lock.lock().await;
        self.saved.send_modify(|saved| {
            let entrants = saved.as_mut().map(|tournament| &mut Arc::make_mut(tournament).entrants);
            if let Some(entrant) = entrants.and_then(|all| all.get_mut(&player.id)) {
                entrant.player = player;
            }
        });
        self.publish();
    }

    pub(crate) fn unfinished(&self) -> Result<Arc<Tournament>, Refusal> {
        self.saved
            .borrow()
            .clone()
            .filter(|tournament| !tournament.is_finished())
            .ok_or(Refusal::NoTournament)
    }

    /// Waits until the latest tournament's phase, or its having none, is as wanted.
    pub(super) async fn wait_for_phase(&self, is_wanted: impl Fn(Option<TournamentPhase>) -> bool) {
        let mut saved = self.saved.subscribe();
        let _ = saved.wait_for(|saved| is_wanted(saved.as_ref().map(|it| it.setup.phase))).await;
    }

    pub(super) async fn open(&self, game: TournamentGame, length: Rounds) -> Result<(), Refusal> {
        let _writing = self.write_lock.lock().await;
        let id = match &*self.saved.borrow() {
            Some(last) if !last.is_finished() => return Err(Refusal::TournamentUnderWay),
            last => last.as_ref().map_or(1, |last| last.id + 1),
        };
        self.set_wait(Wait::default());
        self.save(None, Tournament::new(id, Setup::new(game, length, self.context().clock.date())))
            .await
    }

    /// Held while games are decided, paired or seated, so that the host and the scheduler take turns.
    pub(super) async fn lock_games(&self) -> MutexGuard<'_, ()> {
        self.games_lock.lock().await
    }

    /// Does something to a game's table, if it has one that is still open.
    pub(super) async fn control(&self, game: &Game, control: Control) -> Result<(), Refusal> {
        let table = game.table.and_then(|id| self.context().lobby.public_table(id));
        let Some(table) = table else { return Ok(()) };
        table.control_if_open(control).await
    }

    /// Edits a copy of the unfinished tournament, which takes its place once it is saved.
    pub(super) async fn update<T>(
        &self,
        edit: impl FnOnce(&mut Tournament) -> T,
    ) -> Result<T, Refusal> {
        let _writing = self.write_lock.lock().await;
        let saved = self.unfinished()?;
        let mut tournament = Tournament::clone(&saved);
        let outcome = edit(&mut tournament);
        if tournament != *saved {
            self.save(Some(saved), tournament).await?;
        }
        Ok(outcome)
    }

    pub(super) async fn finish(&self) -> Result<(), Refusal> {
        // The last results are told before the end is.
        self.publish();
        self.update(Tournament::finish).await
    }

    pub(super) fn set_wait(&self, wait: Wait) {
        *self.wait.lock() = wait;
    }

    /// Sends the report out, if more than the time has changed since it last was.
    pub(super) fn publish(&self) {
        let mut published = self.published.lock();
        let before = published.as_ref().map(|(report, made)| (&**report, *made));
        if before.is_some_and(|(report, made)| self.report_as_of(made).as_ref() == Some(report)) {
            return;
        }
        let now = self.context().clock.now();
        if let Some(report) = self.report_as_of(now).map(Arc::new) {
            broadcast::announce(&self.context().lobby, before.map(|(report, _)| report), &report);
            *published = Some((report, now));
        }
    }

    /// Sends everyone the report again, since the room's clock has stopped or gone on.
    pub(crate) fn publish_countdowns(&self) {
        self.publish();
        let _published = self.published.lock();
        if let Some(report) = self.unfinished().ok().and(self.report()).map(Arc::new) {
            for client in self.context().lobby.clients() {
                client.send(Outgoing::Tournament(Arc::clone(&report)));
            }
        }
    }

    fn report_as_of(&self, now: RoomTime) -> Option<TournamentReport> {
        let (tournament, wait) = (self.saved.borrow().clone()?, self.wait.lock().clone());
        let TableContext { lobby, clock, .. } = self.context();
        Some(report(&tournament, &wait, lobby, |end| {
            whole_seconds(clock.allowing_for_stops(end) - now)
        }))
    }

    /// Whether the tournament is under way, or has not been over for long.
    fn is_recent(&self) -> bool {
        let changed = *self.changed.lock();
        self.unfinished().is_ok() || changed.is_some_and(|at| at.elapsed() < PODIUM_ON_SHOW_FOR)
    }

    async fn save(
        &self,
        saved: Option<Arc<Tournament>>,
        tournament: Tournament,
    ) -> Result<(), Refusal> {
        let tournament = Arc::new(tournament);
        self.context().store.save_tournament(saved, Arc::clone(&tournament)).await?;
        *self.changed.lock() = Some(Instant::now());
        self.saved.send_replace(Some(tournament));
        Ok(())
    }
}

fn enter(tournament: &mut Tournament, client: &ClientHandle, lot: u32) -> Result<(), Refusal> {
    let (count, has_games_to_pair) = (tournament.entrants.len(), tournament.has_games_to_pair());
    match tournament.entrants.get_mut(&client.id()) {
        Some(Entrant { status: Status::In, .. }) => {}
        Some(Entrant { status: Status::Removed, .. }) => {
            return Err(Refusal::RemovedFromTournament);
        }
        _ if !has_games_to_pair => return Err(Refusal::TooLateToEnter),
        Some(entrant) => entrant.status = Status::In,
        None if count >= ENTRANTS => return Err(Refusal::TournamentFull),
        None => {
            let entrant = Entrant { player: client.player(), lot, status: Status::In };
            tournament.entrants.insert(client.id(), entrant);
        }
    }
    Ok(())
}

fn withdraw(tournament: &mut Tournament, player: PlayerId) {
    let has_been_paired =
        tournament.games().flat_map(|game| &game.sides).any(|it| it.player == player);
    match tournament.entrants.get_mut(&player).filter(|entrant| entrant.status == Status::In) {
        Some(entrant) if has_been_paired => entrant.status = Status::Withdrawn,
        Some(_) => _ = tournament.entrants.remove(&player),
        None => {}
    }
}

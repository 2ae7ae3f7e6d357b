//! The room's latest tournament: how it is changed, saved and made known, and signing up for it.

use std::sync::Arc;

use parlor_protocol::{
    Player, PlayerId, Refusal, Rounds, TournamentGame, TournamentPhase, TournamentReport,
};
use parlor_rules::RoomTime;
use rand::RngExt;
use tokio::sync::watch;

use super::broadcast;
use super::report::{Wait, report};
use crate::limits::ENTRANTS;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::outbox::Outgoing;
use crate::room::rng::RngSource;
use crate::room::time::clock::RoomClock;
use crate::storage::Store;
use crate::storage::records::swiss::{Entrant, Game, Setup, Status, Swiss};

pub(crate) struct Tournaments {
    /// The latest tournament, as it was last saved.
    saved: watch::Sender<Option<Arc<Swiss>>>,
    /// Held from reading the tournament until its change is saved. Readers do not need it.
    write_lock: tokio::sync::Mutex<()>,
    wait: parking_lot::Mutex<Wait>,
    /// The report that was last sent out, and when it was made.
    published: parking_lot::Mutex<Option<(Arc<TournamentReport>, RoomTime)>>,
    store: Store,
    lobby: Arc<Lobby>,
    rng: RngSource,
    clock: Arc<RoomClock>,
}

impl Tournaments {
    pub(crate) fn new(
        saved: Option<Swiss>,
        store: Store,
        lobby: Arc<Lobby>,
        rng: RngSource,
        clock: Arc<RoomClock>,
    ) -> Self {
        let (saved, (write_lock, wait, published)) =
            (watch::Sender::new(saved.map(Arc::new)), Default::default());
        let tournaments = Self { saved, write_lock, wait, published, store, lobby, rng, clock };
        tournaments.publish();
        tournaments
    }

    pub(crate) fn report(&self) -> Option<TournamentReport> {
        self.report_as_of(self.clock.now())
    }

    pub(crate) fn greet(&self, client: &ClientHandle, has_missed_a_table: bool) {
        // Held so that no later report is queued for the client before this one.
        let _published = self.published.lock();
        if let Some(report) = self.report() {
            broadcast::greet(client, &Arc::new(report), has_missed_a_table);
        }
    }

    /// Whether a game is waiting for this player to be free.
    pub(crate) fn calls(&self, player: PlayerId) -> bool {
        self.unfinished()
            .is_ok_and(|swiss| swiss.unseated().flat_map(Game::undecided).any(|it| it == player))
    }

    /// A latecomer is paired from the next round. Someone who withdraws keeps their results.
    ///
    /// The scheduler makes it known, so that no one can have reports sent at their own pace.
    pub(crate) async fn sign_up(
        &self,
        client: &ClientHandle,
        entering: bool,
    ) -> Result<(), Refusal> {
        self.update(|swiss| match entering {
            true => enter(swiss, client, self.rng.fork().random()),
            false => {
                withdraw(swiss, client.id());
                Ok(())
            }
        })
        .await
    }

    /// Takes in a new name, which storage has already.
    pub(crate) async fn rename(&self, player: Player) {
        let _writing = self.write_lock.lock().await;
        self.saved.send_modify(|saved| {
            let entrants = saved.as_mut().map(|swiss| &mut Arc::make_mut(swiss).entrants);
            if let Some(entrant) = entrants.and_then(|all| all.get_mut(&player.id)) {
                entrant.player = player;
            }
        });
        self.publish();
    }

    pub(crate) fn unfinished(&self) -> Result<Arc<Swiss>, Refusal> {
        self.saved
            .borrow()
            .clone()
            .filter(|swiss| !swiss.is_finished())
            .ok_or(Refusal::NoTournament)
    }

    pub(super) async fn wait_until_open(&self) {
        let mut saved = self.saved.subscribe();
        let _ = saved.wait_for(|saved| saved.as_ref().is_some_and(|it| !it.is_finished())).await;
    }

    pub(super) async fn open(&self, game: TournamentGame, length: Rounds) -> Result<(), Refusal> {
        let _writing = self.write_lock.lock().await;
        let id = match &*self.saved.borrow() {
            Some(last) if !last.is_finished() => return Err(Refusal::TournamentUnderWay),
            last => last.as_ref().map_or(1, |last| last.id + 1),
        };
        let (opened_at, phase) = (Some(self.clock.date()), TournamentPhase::SigningUp);
        self.save(None, Swiss::new(id, Setup { opened_at, game, length, phase })).await
    }

    /// Edits a copy of the unfinished tournament, which takes its place once it is saved.
    pub(super) async fn update<T>(
        &self,
        edit: impl FnOnce(&mut Swiss) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let _writing = self.write_lock.lock().await;
        let saved = self.unfinished()?;
        let mut swiss = Swiss::clone(&saved);
        let outcome = edit(&mut swiss)?;
        if swiss != *saved {
            self.save(Some(saved), swiss).await?;
        }
        Ok(outcome)
    }

    /// The same, unless the tournament or its round is no longer that of `seen`.
    pub(super) async fn update_round(
        &self,
        seen: &Swiss,
        edit: impl FnOnce(&mut Swiss),
    ) -> Result<(), Refusal> {
        let is_current =
            |swiss: &Swiss| (swiss.id, swiss.rounds.len()) == (seen.id, seen.rounds.len());
        self.update(|swiss| is_current(swiss).then(|| edit(swiss)).ok_or(Refusal::Stale)).await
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
        let now = self.clock.now();
        if let Some(report) = self.report_as_of(now).map(Arc::new) {
            broadcast::announce(&self.lobby, before.map(|(report, _)| report), &report);
            *published = Some((report, now));
        }
    }

    /// Sends everyone the report again, since the room's clock has stopped or gone on.
    pub(crate) fn publish_countdowns(&self) {
        self.publish();
        let _published = self.published.lock();
        if let Some(report) = self.unfinished().ok().and(self.report()).map(Arc::new) {
            for client in self.lobby.clients() {
                client.send(Outgoing::Tournament(Arc::clone(&report)));
            }
        }
    }

    fn report_as_of(&self, now: RoomTime) -> Option<TournamentReport> {
        let (swiss, mut wait) = (self.saved.borrow().clone()?, self.wait.lock().clone());
        wait.move_deadlines(|deadline| self.clock.allowing_for_stops(deadline));
        Some(report(&swiss, &wait, &self.lobby, now))
    }

    async fn save(&self, saved: Option<Arc<Swiss>>, swiss: Swiss) -> Result<(), Refusal> {
        let swiss = Arc::new(swiss);
        self.store.save_tournament(saved, Arc::clone(&swiss)).await?;
        self.saved.send_replace(Some(swiss));
        Ok(())
    }
}

fn enter(swiss: &mut Swiss, client: &ClientHandle, lot: u32) -> Result<(), Refusal> {
    let (count, has_rounds_to_pair) = (swiss.entrants.len(), swiss.info().has_rounds_to_pair());
    match swiss.entrants.get_mut(&client.id()) {
        Some(Entrant { status: Status::In, .. }) => {}
        Some(Entrant { status: Status::Removed, .. }) => {
            return Err(Refusal::RemovedFromTournament);
        }
        _ if !has_rounds_to_pair => return Err(Refusal::TooLateToEnter),
        Some(entrant) => entrant.status = Status::In,
        None if count >= ENTRANTS => return Err(Refusal::TournamentFull),
        None => {
            let entrant = Entrant { player: client.player(), lot, status: Status::In };
            swiss.entrants.insert(client.id(), entrant);
        }
    }
    Ok(())
}

fn withdraw(swiss: &mut Swiss, player: PlayerId) {
    let has_been_paired = swiss.games().flat_map(|game| &game.sides).any(|it| it.player == player);
    match swiss.entrants.get_mut(&player).filter(|entrant| entrant.status == Status::In) {
        Some(entrant) if has_been_paired => entrant.status = Status::Withdrawn,
        Some(_) => _ = swiss.entrants.remove(&player),
        None => {}
    }
}

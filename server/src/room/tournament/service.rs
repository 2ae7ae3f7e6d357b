//! The room's latest tournament, with the host's orders and the players' entries that change it.

use std::sync::Arc;

use parlor_protocol::TournamentPhase::{Finished, Playing, SigningUp};
use parlor_protocol::{Refusal, Rounds, Target, Tournament};
use rand::RngExt;
use tokio::sync::{Mutex, watch};

use super::notices;
use super::standings::standings;
use crate::limits::ENTRANTS;
use crate::room::client_handle::ClientHandle;
use crate::room::lobby::Lobby;
use crate::room::rng::RngSource;
use crate::storage::Store;
use crate::storage::records::swiss::{Entrant, Swiss};

pub(in crate::room) struct Tournaments {
    /// The latest tournament, as it was last saved.
    saved: watch::Sender<Option<Swiss>>,
    /// Held from reading the tournament until its change is saved. Readers do not need it.
    write_lock: Mutex<()>,
    store: Store,
    lobby: Arc<Lobby>,
    rng: RngSource,
}

impl Tournaments {
    pub(in crate::room) fn new(
        saved: Option<Swiss>,
        store: Store,
        lobby: Arc<Lobby>,
        rng: RngSource,
    ) -> Self {
        Self { saved: watch::Sender::new(saved), write_lock: Mutex::new(()), store, lobby, rng }
    }

    pub(in crate::room) fn standings(&self) -> Option<Tournament> {
        let code_of = |table| Some(self.lobby.listing(table)?.code);
        self.saved.borrow().as_ref().map(|swiss| standings(swiss, code_of))
    }

    /// Tells someone who has just come in that they could take part.
    pub(in crate::room) fn greet(&self, client: &ClientHandle) {
        if let Some(swiss) = self.saved.borrow().as_ref().filter(|swiss| swiss.phase != Finished) {
            notices::greet(swiss, client);
        }
    }

    /// Waits until a tournament is being played, and gives a copy of it.
    pub(super) async fn wait_for_play(&self) -> Option<Swiss> {
        let is_playing =
            |saved: &Option<Swiss>| saved.as_ref().is_some_and(|it| it.phase == Playing);
        self.saved.subscribe().wait_for(is_playing).await.ok()?.clone()
    }

    /// Opens a tournament for signing up. This and the next two give their report to the host.
    pub(in crate::room) async fn open(
        &self,
        target: Target,
        rounds: Rounds,
    ) -> Result<String, Refusal> {
        let _writing = self.write_lock.lock().await;
        let id = match &*self.saved.borrow() {
            Some(last) if last.phase != Finished => return Err(Refusal::TournamentUnderWay),
            last => last.as_ref().map_or(1, |last| last.id + 1),
        };
        self.save(Swiss::new(id, target, rounds)).await?;
        Ok("When enough have signed up, begin with /start-tournament.".to_owned())
    }

    pub(in crate::room) async fn start(&self) -> Result<String, Refusal> {
        self.update(|swiss| match swiss.phase {
            SigningUp if swiss.entrants.len() < 2 => Err(Refusal::TooFewEntrants),
            SigningUp => {
                swiss.phase = Playing;
                Ok(format!("The tournament begins, with {} players.", swiss.entrants.len()))
            }
            _ => Err(Refusal::TournamentUnderWay),
        })
        .await
    }

    pub(in crate::room) async fn end(&self) -> Result<String, Refusal> {
        self.update(|swiss| {
            swiss.phase = Finished;
            Ok("Any games under way go on, and no longer count for it.".to_owned())
        })
        .await
    }

    /// A latecomer is paired from the next round. Someone who withdraws keeps their results.
    pub(in crate::room) async fn sign_up(
        &self,
        client: &ClientHandle,
        entering: bool,
    ) -> Result<(), Refusal> {
        self.update(|swiss| {
            let (count, phase) = (swiss.entrants.len(), swiss.phase);
            match swiss.entrant_mut(client.id()) {
                Some(_) if !entering && phase == SigningUp => {
                    swiss.entrants.retain(|entrant| entrant.player.id != client.id())
                }
                Some(entrant) => entrant.withdrawn = !entering,
                None if !entering => {}
                None if count >= ENTRANTS => return Err(Refusal::TournamentFull),
                None => {
                    let entrant =
                        Entrant { player: client.player(), withdrawn: false, absent: false };
                    swiss.entrants.insert(self.rng.fork().random_range(..=count), entrant);
                }
            }
            Ok(())
        })
        .await
    }

    /// Edits a copy of the unfinished tournament, which takes its place once it is saved.
    pub(super) async fn update<T>(
        &self,
        edit: impl FnOnce(&mut Swiss) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let _writing = self.write_lock.lock().await;
        let unfinished = self.saved.borrow().clone().filter(|swiss| swiss.phase != Finished);
        let mut swiss = unfinished.ok_or(Refusal::NoTournament)?;
        let outcome = edit(&mut swiss)?;
        if self.saved.borrow().as_ref() != Some(&swiss) {
            self.save(swiss).await?;
        }
        Ok(outcome)
    }

    async fn save(&self, swiss: Swiss) -> Result<(), Refusal> {
        self.store.save_tournament(swiss.clone()).await?;
        let before = self.saved.send_replace(Some(swiss.clone()));
        let before = before.filter(|before| before.id == swiss.id);
        notices::announce_change(&self.lobby, before.as_ref(), &swiss);
        Ok(())
    }
}

//! A Swiss tournament of Pig, played at ordinary tables that know nothing of it.
//!
//! Every change is saved before anyone hears of it, and results are read from the stored games, so
//! a restart picks up wherever the last run stopped.

mod news;
mod pairing;
mod standings;
#[cfg(test)]
mod tests;
mod usher;

use parlor_protocol::TournamentPhase::{Finished, Playing, SigningUp};
use parlor_protocol::{Refusal, Rounds, Target, Tournament};
use rand::RngExt;
use tokio::sync::{Mutex, watch};
pub(crate) use usher::run;

use crate::connection::Guest;
use crate::limits::ENTRANTS;
use crate::room::Room;
use crate::storage::records::swiss::{Entrant, Swiss};

/// Keeps the room's latest tournament, and takes the host's orders and the players' entries.
pub(crate) struct Director {
    saved: watch::Sender<Option<Swiss>>,
    /// Held from reading the tournament until its change is saved. Readers do not need it.
    pen: Mutex<()>,
}

impl Director {
    pub(crate) fn new(saved: Option<Swiss>) -> Self {
        Self { saved: watch::Sender::new(saved), pen: Mutex::new(()) }
    }

    pub(crate) fn standings(&self, room: &Room) -> Option<Tournament> {
        self.saved
            .borrow()
            .as_ref()
            .map(|swiss| standings::standings(swiss, |table| Some(room.lobby.listing(table)?.code)))
    }

    /// Tells someone who has just come in that they could take part.
    pub(crate) fn greet(&self, guest: &Guest) {
        if let Some(swiss) = self.saved.borrow().as_ref().filter(|swiss| swiss.phase != Finished) {
            news::greet(swiss, guest);
        }
    }

    pub(crate) async fn open(
        &self,
        room: &Room,
        target: Target,
        rounds: Rounds,
    ) -> Result<String, Refusal> {
        let _pen = self.pen.lock().await;
        let id = match &*self.saved.borrow() {
            Some(last) if last.phase != Finished => return Err(Refusal::TournamentUnderWay),
            last => last.as_ref().map_or(1, |last| last.id + 1),
        };
        self.save(room, Swiss::new(id, target, rounds)).await?;
        Ok("When enough have signed up, begin with /start-tournament.".to_owned())
    }

    pub(crate) async fn start(&self, room: &Room) -> Result<String, Refusal> {
        self.change(room, |swiss| match swiss.phase {
            SigningUp if swiss.entrants.len() < 2 => Err(Refusal::TooFewEntrants),
            SigningUp => {
                swiss.phase = Playing;
                Ok(format!("The tournament begins, with {} players.", swiss.entrants.len()))
            }
            _ => Err(Refusal::TournamentUnderWay),
        })
        .await
    }

    pub(crate) async fn end(&self, room: &Room) -> Result<String, Refusal> {
        self.change(room, |swiss| {
            swiss.phase = Finished;
            Ok("Any games under way go on, and no longer count for it.".to_owned())
        })
        .await
    }

    /// A latecomer is paired from the next round. Someone who withdraws keeps their results.
    pub(crate) async fn sign_up(
        &self,
        room: &Room,
        guest: &Guest,
        entering: bool,
    ) -> Result<(), Refusal> {
        self.change(room, |swiss| {
            let (count, phase) = (swiss.entrants.len(), swiss.phase);
            match swiss.entrant_mut(guest.id()) {
                Some(_) if !entering && phase == SigningUp => {
                    swiss.entrants.retain(|entrant| entrant.player.id != guest.id())
                }
                Some(entrant) => entrant.withdrawn = !entering,
                None if !entering => {}
                None if count >= ENTRANTS => return Err(Refusal::TournamentFull),
                None => {
                    let entrant =
                        Entrant { player: guest.player(), withdrawn: false, absent: false };
                    swiss.entrants.insert(room.fork_rng().random_range(..=count), entrant);
                }
            }
            Ok(())
        })
        .await
    }

    /// Edits a copy of the unfinished tournament, which takes its place once it is saved.
    async fn change<T>(
        &self,
        room: &Room,
        edit: impl FnOnce(&mut Swiss) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let _pen = self.pen.lock().await;
        let unfinished = self.saved.borrow().clone().filter(|swiss| swiss.phase != Finished);
        let mut swiss = unfinished.ok_or(Refusal::NoTournament)?;
        let outcome = edit(&mut swiss)?;
        if self.saved.borrow().as_ref() != Some(&swiss) {
            self.save(room, swiss).await?;
        }
        Ok(outcome)
    }

    async fn save(&self, room: &Room, swiss: Swiss) -> Result<(), Refusal> {
        room.store.save_tournament(swiss.clone()).await?;
        let before = self.saved.send_replace(Some(swiss.clone()));
        news::tell_of_change(room, before.filter(|before| before.id == swiss.id).as_ref(), &swiss);
        Ok(())
    }
}

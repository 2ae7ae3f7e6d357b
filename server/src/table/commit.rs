//! The path of a move through its table: decide, save, apply, announce.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{Ask, Event, EventNumber, Notice, Refusal, Seat, ServerMessage, Update};
use tokio::time::{Instant, sleep};
use tracing::{debug, error, info};

use super::task::TableTask;
use crate::game::rules::{Action, Step};
use crate::limits::whole_seconds;

/// How often a table looks whether its storage works again.
const RETRY_EVERY: Duration = Duration::from_secs(1);

impl TableTask {
    pub(super) async fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        let step = self.decide_and_save(action).await?;
        self.announce(step);
        Ok(())
    }

    /// Works out a step and stores it. No one has heard of it yet, and the table is unchanged.
    pub(super) async fn decide_and_save(&mut self, action: &Action) -> Result<Box<Step>, Refusal> {
        let step = Box::new(self.ledger.now.step(action, &mut self.rng)?);
        if step.events.is_empty() {
            return Ok(step);
        }
        let began = Instant::now();
        if let Err(cause) = self.room.store.save(self.ledger.save_for(&step)).await {
            error!(%cause, "a save failed");
            if Box::pin(self.last_stored_event()).await? != step.end.table.last_event {
                self.stall();
                return Err(Refusal::NotSaved);
            }
        }
        self.room.meter.count(matches!(action, Action::Move(..)), began, Instant::now());
        self.resume();
        Ok(step)
    }

    /// Makes a saved step the table's present, and tells everyone.
    pub(super) fn announce(&mut self, step: Box<Step>) {
        let seating_changed = self.note_seating(&step);
        self.unfinished = step.unfinished;
        let events = self.ledger.enter(*step);
        if seating_changed {
            self.room.lobby.list(self.table(), self.audience.online(self.table()));
        }
        self.publish(events);
        if !self.unfinished {
            for leaver in std::mem::take(&mut self.leavers) {
                self.audience.dismiss(leaver);
            }
        }
    }

    /// Sends the latest events, with the questions and clocks as they now stand.
    pub(super) fn publish(&mut self, events: Vec<Event>) {
        if self.stalled_until.is_none() {
            let table = self.ledger.table();
            self.clocks.wind(table, self.audience.online(table), Instant::now());
        }
        self.audience.tell_all(&self.update(events));
    }

    pub(super) fn update(&self, events: Vec<Event>) -> ServerMessage {
        let (table, now) = (self.table(), Instant::now());
        let online = self.audience.online(table);
        let ask = |seat| {
            let question = table.question(seat).filter(|_| !self.unfinished)?;
            let seconds_left = self.clocks.time_left(seat, now).map(whole_seconds);
            Some(Ask { seat, id: table.asked_at[seat], question, seconds_left })
        };
        let asks = Seat::ALL.into_iter().filter_map(ask).collect();
        let after = EventNumber(table.last_event.0 - events.len() as u64);
        ServerMessage::Update(Arc::new(Update { after, events, asks, online }))
    }

    /// Keeps track of who came and went in `step`, and says whether the lobby's listing changes.
    fn note_seating(&mut self, step: &Step) -> bool {
        let table = self.ledger.table();
        let mut changed = false;
        for event in &step.events {
            debug!(?event);
            match *event {
                Event::SatDown { seat, ref player } => {
                    self.seated_since[seat] = Instant::now();
                    self.leavers.retain(|&leaver| leaver != player.id);
                }
                Event::Left { seat, .. } => {
                    let leaver = table.occupants[seat].as_ref().map(|occupant| occupant.player.id);
                    leaver.inspect(|&leaver| self.room.lobby.release_seat(leaver, table.code));
                    self.leavers.extend(leaver);
                }
                Event::Started | Event::Vacated { .. } | Event::Renamed { .. } => {}
                _ => continue,
            }
            changed = true;
        }
        changed
    }

    /// A failed save may have been stored all the same. Only storage knows, so wait for its word.
    async fn last_stored_event(&mut self) -> Result<EventNumber, Refusal> {
        while !self.room.stopping.is_cancelled() {
            match self.room.store.last_event(self.table().id).await {
                Ok(last) => return Ok(last),
                Err(_) => self.stall(),
            }
            sleep(RETRY_EVERY).await;
        }
        Err(Refusal::NotSaved)
    }

    /// Stops the clocks, since no one can answer while nothing can be saved.
    fn stall(&mut self) {
        if self.stalled_until.replace(Instant::now() + RETRY_EVERY).is_none() {
            self.clocks.stop();
            self.audience.tell_all(&ServerMessage::Notice(Notice::CannotSave));
        }
    }

    fn resume(&mut self) {
        if self.stalled_until.take().is_some() {
            info!("saving works again");
            self.audience.tell_all(&ServerMessage::Notice(Notice::SavingAgain));
        }
    }

    pub(super) async fn retry_storage(&mut self) {
        if self.room.store.try_writing().await.is_ok() {
            self.resume();
            self.publish(Vec::new());
        } else {
            self.stall();
        }
    }
}

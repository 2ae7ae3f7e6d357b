//! The path of a move through its table: decide, save, apply, announce.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{
    Ask, Departure, Event, EventNumber, Notice, PlayerId, Refusal, Seat, ServerMessage, Stage,
    Table, Update,
};
use parlor_rules::{Action, Alarm, Attendance, Clocks, RoomTime, Step, whole_seconds};
use rand::rngs::StdRng;
use tokio::time::{Instant, sleep};
use tracing::{debug, error, info};

use super::context::TableContext;
use super::invitations::Invitations;
use super::log::TableLog;
use super::parting::late_results;
use super::seating::Seating;
use super::subscribers::Subscribers;
use crate::limits::TIME_TO_RECONNECT;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::listing::changes_listing;
use crate::room::lobby::table_handle::Survey;
use crate::room::people::quota::Quota;
use crate::room::time::sleep::SleepCount;

/// How often a table checks whether its storage works again.
const RETRY_EVERY: Duration = Duration::from_secs(1);

/// A table at play. It keeps what is saved, what clients are told and the clocks in step.
pub(super) struct LiveTable {
    context: Arc<TableContext>,
    log: TableLog,
    subscribers: Subscribers,
    seating: Seating,
    invitations: Invitations,
    clocks: Clocks,
    /// The sleeps that the clocks have allowed for.
    sleeps: SleepCount,
    rng: StdRng,
    /// The house may have more to do, before anyone is asked anything.
    unfinished: bool,
    /// While saves fail: when to try again.
    stalled_until: Option<Instant>,
    /// Stored since the last command. What the house does is charged with the next.
    uncharged_bytes: u64,
}

impl LiveTable {
    pub(super) fn new(log: TableLog, invitations: Invitations, context: Arc<TableContext>) -> Self {
        let table = log.table();
        let turn_time = if table.is_in_a_tournament() {
            Some(context.tournament_time)
        } else {
            context.turn_time
        };
        let mut seating = Seating::new(context.clock.now());
        if !log.is_empty() {
            seating.restart_waits(context.clock.now());
        }
        Self {
            subscribers: Subscribers::new(table.code),
            seating,
            clocks: Clocks::new(turn_time),
            sleeps: context.clock.sleeps(),
            rng: context.rng.fork(),
            // A restart may have come between two steps of one long run.
            unfinished: !log.is_empty(),
            stalled_until: None,
            uncharged_bytes: 0,
            log,
            invitations,
            context,
        }
    }

    pub(super) fn table(&self) -> &Table {
        self.log.table()
    }

    pub(super) fn now(&self) -> RoomTime {
        self.context.clock.now()
    }

    pub(super) fn is_paused(&self) -> bool {
        self.context.clock.is_stopped()
    }

    pub(super) fn subscribers(&self) -> &Subscribers {
        &self.subscribers
    }

    pub(super) fn seating(&self) -> &Seating {
        &self.seating
    }

    pub(super) fn lobby(&self) -> &Lobby {
        &self.context.lobby
    }

    pub(super) fn quota(&self) -> &Quota {
        &self.context.quota
    }

    /// Counts what has been stored lately against a player's quota.
    pub(super) fn charge(&mut self, client: &ClientHandle) {
        self.context.quota.charge(client, std::mem::take(&mut self.uncharged_bytes));
    }

    pub(super) fn server_is_stopping(&self) -> bool {
        self.context.shutdown.has_begun()
    }

    pub(super) fn house_can_continue(&self) -> bool {
        self.unfinished && self.stalled_until.is_none()
    }

    /// Whether the table has closed, or its opener could not even be seated.
    pub(super) fn is_over(&self) -> bool {
        self.log.is_empty() || self.table().stage == Stage::Closed
    }

    pub(super) async fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        let step = self.decide_and_save(action).await?;
        self.announce(step);
        Ok(())
    }

    /// Does something that no one asked for, so that there is no one to refuse.
    pub(super) async fn act_for_the_house(&mut self, action: Action) {
        match self.act(&action).await {
            Ok(()) | Err(Refusal::NotSaved) => {}
            Err(refusal) => {
                error!(
                    ?action,
                    ?refusal,
                    "the rules cannot go on; the table waits for its players"
                );
                self.unfinished = false;
                self.clocks.stop();
            }
        }
    }

    /// Works out a step and stores it. No one has been told of it yet, and the table is unchanged.
    pub(super) async fn decide_and_save(&mut self, action: &Action) -> Result<Box<Step>, Refusal> {
        if matches!(action, Action::Move(..)) && self.is_paused() {
            return Err(Refusal::Paused);
        }
        let (seating, clock) = (&self.seating, &self.context.clock);
        // Phones fall asleep in a pause.
        let awaits_reconnections = || {
            seating.awaits_reconnections(clock.now()) || clock.was_stopped_within(TIME_TO_RECONNECT)
        };
        let is_online = |player| {
            let is_arriving = matches!(action, Action::Sit(it) if it.id == player);
            is_arriving || self.subscribers.contains(player) || awaits_reconnections()
        };
        let step = Box::new(self.log.position().step(action, is_online, &mut self.rng)?);
        if step.events.is_empty() {
            return Ok(step);
        }
        let began = Instant::now();
        let save = self.log.save_for(action, &step, self.context.clock.date());
        match self.context.store.save(save).await {
            Ok(bytes) => self.uncharged_bytes += bytes as u64,
            Err(cause) => {
                error!(%cause, "a save failed");
                self.context.store.note_failure();
                if Box::pin(self.last_stored_event()).await? != step.end.table.last_event {
                    self.stall();
                    return Err(Refusal::NotSaved);
                }
            }
        }
        self.context.metrics.record_save(matches!(action, Action::Move(..)), began, Instant::now());
        self.resume();
        Ok(step)
    }

    /// Applies a step that has been saved, and tells everyone.
    pub(super) fn announce(&mut self, step: Box<Step>) {
        for event in &step.events {
            debug!(?event);
            self.seating.follow(event, self.log.table(), &self.context);
        }
        if !step.events.is_empty() {
            self.seating.note_activity(self.now());
        }
        self.tell_late_results(&step.events);
        self.unfinished = step.unfinished;
        let events = self.log.append(*step);
        if events.iter().any(changes_listing) || self.table().awaits_players() {
            self.update_listing();
            self.invitations.follow(self.log.table(), &self.context.lobby);
        }
        self.publish(events);
        if !self.unfinished {
            for leaver in self.seating.take_leavers() {
                self.dismiss(leaver);
            }
        }
    }

    /// Sends everyone the latest events, with the questions and clocks as they now stand.
    pub(super) fn publish(&mut self, events: Vec<Event>) {
        if self.stalled_until.is_none() {
            let table = self.log.table();
            let attendance = Attendance {
                online: self.subscribers.online(table),
                has_queue: self.subscribers.are_any_queued(table),
            };
            self.clocks.update(table, attendance, self.now());
        }
        self.subscribers.update_the_queue(self.log.table());
        self.subscribers.broadcast(&self.update_message(events));
    }

    pub(super) fn update_message(&self, events: Vec<Event>) -> ServerMessage {
        let table = self.table();
        let online = self.subscribers.online(table);
        let ask = |seat| {
            let question = table.question(seat).filter(|_| !self.unfinished)?;
            Some(Ask {
                seat,
                id: table.asked_at[seat],
                question,
                seconds_left: self.seconds_left(seat),
            })
        };
        let asks = Seat::ALL.into_iter().filter_map(ask).collect();
        let after = EventNumber(table.last_event.0 - events.len() as u64);
        ServerMessage::Update(Arc::new(Update { after, events, asks, online }))
    }

    pub(super) fn absentees(&self) -> Vec<(PlayerId, RoomTime)> {
        let until = |seat| self.clocks.awaited_until(self.table(), seat, self.now());
        let seats = self.table().occupants.taken();
        seats.filter_map(|(seat, it)| Some((it.player.id, until(seat)?))).collect()
    }

    pub(super) fn survey(&self) -> Survey {
        let (table, company) = (self.table().clone(), self.subscribers.players());
        Survey { table, company, quiet_for: self.seating.quiet_for(self.now()) }
    }

    pub(super) fn anonymise(&mut self, player: PlayerId) {
        self.log.anonymise(player);
    }

    pub(super) fn update_listing(&self) {
        self.lobby().update_listing(self.table(), self.subscribers.online(self.table()));
    }

    /// Sends a client the round so far, and from now on every update.
    pub(super) fn subscribe(&mut self, client: &ClientHandle) {
        self.subscribers.add(client, &self.log);
        let Table { code, settings, .. } = *self.table();
        if settings.game.target().is_none()
            && let Some(target) = self.context.groups.target_at(code)
        {
            self.subscribers.send_to(client.id(), ServerMessage::EarlierTarget(target));
        }
    }

    pub(super) fn decline(&mut self, guest: &ClientHandle) {
        if self.invitations.decline(guest.id()) {
            self.subscribers.notify_all(&Notice::Declined(guest.player()));
        }
    }

    /// Forgets a connection, and tells the others if that changes who is there or waiting.
    pub(super) fn unsubscribe(&mut self, client: &ClientHandle) {
        let before = self.subscribers.online(self.table());
        let is_queued = self.table().queue().iter().any(|player| player.id == client.id());
        self.subscribers.remove(client);
        if self.subscribers.online(self.table()) != before || is_queued {
            self.update_listing();
            self.publish(Vec::new());
        }
    }

    /// Sends someone who has no seat here back to the lobby.
    pub(super) fn dismiss(&mut self, player: PlayerId) {
        self.subscribers.dismiss(player);
    }

    /// When [`Self::on_deadline`] is next due.
    pub(super) fn next_deadline(&self) -> Option<Instant> {
        self.stalled_until.or_else(|| self.context.clock.instant_of(self.clocks.next()?.0))
    }

    pub(super) async fn on_deadline(&mut self) {
        if self.stalled_until.is_some() {
            return self.retry_storage().await;
        }
        if self.restart_clocks_after_a_sleep() {
            return;
        }
        // The room's clock may have been stopped since the timer was set.
        let action =
            match self.clocks.next().filter(|&(when, _)| self.context.clock.has_reached(when)) {
                None => return,
                Some((_, Alarm::Hurry(seat))) => return self.hurry(seat),
                Some((_, Alarm::TimeUp(seat))) => Action::TimeUp(seat),
                Some((_, Alarm::GoneTooLong(seat))) => Action::Leave(seat, Departure::Absent),
                Some((_, Alarm::Deserted)) => Action::Desert,
            };
        self.act_for_the_house(action).await;
    }

    /// Tells everyone how the clocks stand, now that the room's has been stopped, restarted or asleep.
    pub(super) fn wake(&mut self) {
        if !self.restart_clocks_after_a_sleep() {
            self.publish(Vec::new());
        }
    }

    /// Time in which the server did not run counts against no one. Says whether there was any.
    fn restart_clocks_after_a_sleep(&mut self) -> bool {
        let sleeps = self.context.clock.sleeps();
        let has_slept = std::mem::replace(&mut self.sleeps, sleeps) != sleeps;
        if has_slept {
            self.clocks.stop();
            self.seating.restart_waits(self.now());
            self.publish(Vec::new());
        }
        has_slept
    }

    /// Tells leavers what has become of their bets, wherever in the room they are by now.
    fn tell_late_results(&self, events: &[Event]) {
        for (player, parting) in late_results(self.table(), events) {
            let is_watching = self.subscribers.contains(player);
            if let Some(client) = self.lobby().client(player).filter(|_| !is_watching) {
                client.notify(Notice::Parting(parting));
            }
        }
    }

    /// Nothing, unless the seat's clock is running.
    fn seconds_left(&self, seat: Seat) -> Option<u32> {
        let (clock, now) = (&self.context.clock, self.now());
        let end = now + self.clocks.time_left(seat, now).filter(|_| !clock.is_stopped())?;
        Some(whole_seconds(clock.allowing_for_stops(end) - now))
    }

    fn hurry(&mut self, seat: Seat) {
        self.clocks.mark_warned(seat);
        let seconds = self.seconds_left(seat).unwrap_or_default();
        let warning = ServerMessage::Notice(Notice::Hurry { seconds });
        self.subscribers.send_to_seat(self.table(), seat, warning);
    }

    /// A failed save may have been stored all the same. Only storage knows, so ask until it answers.
    async fn last_stored_event(&mut self) -> Result<EventNumber, Refusal> {
        while !self.server_is_stopping() {
            match self.context.store.last_event(self.table().id).await {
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
            self.subscribers.broadcast(&ServerMessage::Notice(Notice::CannotSave));
        }
    }

    fn resume(&mut self) {
        if self.stalled_until.take().is_some() {
            info!("saving works again");
            self.subscribers.broadcast(&ServerMessage::Notice(Notice::SavingAgain));
        }
    }

    async fn retry_storage(&mut self) {
        if self.context.store.try_writing().await.is_ok() {
            self.resume();
            self.publish(Vec::new());
        } else {
            self.stall();
        }
    }
}

/// However the table's task ends, a panic included, its players are free to sit elsewhere.
impl Drop for LiveTable {
    fn drop(&mut self) {
        if !self.server_is_stopping() {
            self.lobby().remove(self.table());
            for watcher in self.subscribers.players() {
                self.context.groups.note_leaver(watcher, self.log.table().code, self.now());
            }
            self.subscribers.dismiss_all();
            self.invitations.end(self.log.table(), &self.context.lobby);
        }
    }
}

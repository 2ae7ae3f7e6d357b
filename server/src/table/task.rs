use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{
    BySeat, Departure, EventNumber, Notice, PlayerId, Refusal, Seat, ServerMessage, Stage, Table,
};
use rand::rngs::StdRng;
use tokio::time::{Instant, sleep_until};
use tracing::{Instrument, debug, error, info_span};

use super::audience::Audience;
use super::clocks::{Alarm, Clocks};
use super::{Command, Envelope, Inbox, Ledger, Mail, TableHandle};
use crate::game::rules::{self, Action};
use crate::limits::whole_seconds;
use crate::room::Room;

/// A table at work: it takes commands and alarms one at a time.
pub(super) struct TableTask {
    pub(super) room: Arc<Room>,
    pub(super) ledger: Ledger,
    pub(super) audience: Audience,
    pub(super) clocks: Clocks,
    pub(super) rng: StdRng,
    pub(super) seated_since: BySeat<Instant>,
    /// The house may have more to do, before anyone is asked anything.
    pub(super) unfinished: bool,
    /// Those who have left, and are still to hear the end of what that set off.
    pub(super) leavers: Vec<PlayerId>,
    /// Those whom the opener has removed, and who may not sit down again.
    pub(super) removed: Vec<PlayerId>,
    /// While saves fail: when to try again.
    pub(super) stalled_until: Option<Instant>,
}

/// Starts the task for a table that the lobby has just registered.
pub(crate) fn spawn(room: &Arc<Room>, ledger: Ledger, handle: TableHandle, inbox: Inbox) {
    let table = ledger.table();
    let span =
        info_span!(parent: None, "table", id = table.id.0, game = table.settings.game.name());
    let now = Instant::now();
    // A table that others are waiting for has clocks even in a room that has none.
    let forfeit_time = table.terms.forfeit_seconds.map(|it| Duration::from_secs(it.into()));
    let task = Box::new(TableTask {
        room: Arc::clone(room),
        audience: Audience::new(handle),
        clocks: Clocks::new(room.config.turn_time.or(forfeit_time)),
        rng: room.fork_rng(),
        seated_since: BySeat::from_fn(|_| now),
        // A restart may have come between two steps of one long run.
        unfinished: table.last_event != EventNumber::default(),
        leavers: Vec::new(),
        removed: Vec::new(),
        stalled_until: None,
        ledger,
    });
    room.tasks.spawn(task.run(inbox).instrument(span));
}

impl TableTask {
    pub(super) fn table(&self) -> &Table {
        self.ledger.table()
    }

    async fn run(mut self: Box<Self>, mut inbox: Inbox) {
        // The rules cannot wait for anything, so what they will need is made first.
        if rules::needs_odds(self.table()) {
            Box::pin(crate::solver::prepare_odds(self.table().settings.game)).await;
        }
        // A server that stops from now on finds this table in the lobby, and tells it.
        if self.room.stopping.is_cancelled() {
            return;
        }
        let timer = sleep_until(Instant::now());
        tokio::pin!(timer);
        loop {
            if self.unfinished && self.stalled_until.is_none() {
                Box::pin(self.act_for_the_house(Action::Continue)).await;
            } else {
                let wake = self.stalled_until.or(self.clocks.next().map(|(when, _)| when));
                if let Some(when) = wake.filter(|&when| when != timer.deadline()) {
                    timer.as_mut().reset(when);
                }
                // Only the waiting is raced. Once a save has begun, nothing cancels it.
                tokio::select! {
                    biased;
                    () = &mut timer, if wake.is_some() => Box::pin(self.wake()).await,
                    mail = inbox.recv() => match mail {
                        Some(Mail::FromGuest(envelope)) => self.open(envelope).await,
                        Some(Mail::Look(copy)) => _ = copy.send(Box::new(self.table().clone())),
                        Some(Mail::ServerStops) | None => return,
                    },
                }
            }
            let never_saved = self.table().last_event == EventNumber::default();
            if never_saved || self.table().stage == Stage::Closed {
                return debug!("closed");
            }
        }
    }

    async fn open(&mut self, envelope: Box<Envelope>) {
        let Envelope { from, command, reply } = *envelope;
        let answer = match (command, self.table().seat_of(from.id())) {
            (Command::Move(chosen), Some(seat)) => self.act(&Action::Move(seat, chosen)).await,
            // Boxed, so that a table keeps no room for the rare commands.
            (command, _) => Box::pin(self.obey(&from, command)).await,
        };
        // The connection may have ended meanwhile. What was done stands.
        let _ = reply.send(answer);
    }

    async fn wake(&mut self) {
        if self.stalled_until.is_some() {
            return self.retry_storage().await;
        }
        let action = match self.clocks.next() {
            None => return,
            Some((_, Alarm::Hurry(seat))) => return self.hurry(seat),
            Some((_, Alarm::TimeUp(seat))) => Action::TimeUp(seat),
            Some((_, Alarm::GoneTooLong(seat))) => Action::Leave(seat, Departure::Absent),
            Some((_, Alarm::Deserted)) => Action::Desert,
        };
        self.act_for_the_house(action).await;
    }

    fn hurry(&mut self, seat: Seat) {
        self.clocks.warned(seat);
        let seconds = self.clocks.time_left(seat, Instant::now()).map_or(0, whole_seconds);
        self.audience.tell_seat(
            self.table(),
            seat,
            ServerMessage::Notice(Notice::Hurry { seconds }),
        );
    }

    /// Does something that no one asked for, so that no one can be refused.
    async fn act_for_the_house(&mut self, action: Action) {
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
}

/// However the task ends, a panic included, its players are free to sit elsewhere.
impl Drop for TableTask {
    fn drop(&mut self) {
        if !self.room.stopping.is_cancelled() {
            self.room.lobby.remove(self.ledger.table());
            self.audience.dismiss_all();
        }
    }
}

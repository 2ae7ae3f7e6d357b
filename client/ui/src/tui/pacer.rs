//! Holds the server's news back for the pauses that the view gives.
//!
//! It waits in front of the model. So whatever is on the screen, no result can be ahead of it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parlor_core::link::LinkEvent;
use parlor_core::{Input, PersonId, Room, TableSession};
use parlor_protocol::{Notice, Request, ServerMessage, Stage, Update};
use parlor_view::{BEFORE_THE_LOBBY, Pause};
use tokio::time::Instant;

/// A key that was meant to skip the last card lands in this gap, and not on the question.
const BEFORE_THE_QUESTION: Duration = Duration::from_millis(350);

/// With this much news waiting, others are playing faster than the show, and it is cut.
const MOST_WAITING: usize = 12;

#[derive(Default)]
pub(super) struct Pacer {
    waiting: VecDeque<Queued>,
    held: Option<(Instant, Reason)>,
    skipping: bool,
    /// When the latest questions came, since their clocks run from then.
    asked: Option<Instant>,
    /// The same for the tournament's report.
    reported: Option<Instant>,
}

/// What the screen is holding still for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Suspense,
    Ending,
}

struct Queued {
    person: PersonId,
    event: LinkEvent,
    came: Instant,
    /// Why it has just been held.
    after: Option<Reason>,
}

impl Queued {
    fn is_a_report(&self) -> bool {
        matches!(
            self.event,
            LinkEvent::Message(ServerMessage::Tournament(_))
                | LinkEvent::Replied(Request::TournamentReport { number: None }, _)
        )
    }
}

impl Pacer {
    pub(super) fn push(&mut self, person: PersonId, event: LinkEvent, now: Instant) {
        // A pause is shown at once, since the host wants the class to look up.
        self.skipping |=
            matches!(event, LinkEvent::Message(ServerMessage::Notice(Notice::Paused(_))));
        self.waiting.push_back(Queued { person, event, came: now, after: None });
    }

    /// The next thing for the model, if it is time.
    pub(super) fn pop(&mut self, room: &Room, now: Instant) -> Option<Input> {
        let (session, is_invited) = (room.table(), !room.invitations().is_empty());
        // Neither a tournament's clock nor those who invite wait for the last table to be admired.
        let moves_on = |queued: &Queued| {
            use ServerMessage::{Notice as Told, Snapshot};
            matches!(
                queued.event,
                LinkEvent::Message(Snapshot(_) | Told(Notice::Invitation { .. }))
            )
        };
        let is_awaited = is_invited || self.waiting.iter().any(moves_on);
        self.held.take_if(|(_, reason)| *reason == Reason::Ending && is_awaited);
        let hurried = self.skipping || self.waiting.len() > MOST_WAITING;
        self.held.take_if(|(until, _)| hurried || *until <= now);
        let next = match self.pause() {
            Some(Reason::Suspense) => return None,
            // The result is on the screen by now, so the tournament's news gives nothing away.
            Some(Reason::Ending) => self.waiting.iter().position(Queued::is_a_report)?,
            None => 0,
        };
        let Some(mut queued) = self.waiting.remove(next) else {
            self.skipping = false;
            return None;
        };
        if let LinkEvent::Message(ServerMessage::Greedy(_)) = queued.event
            && session.is_none()
        {
            self.asked = Some(queued.came);
        }
        if queued.is_a_report() {
            self.reported = Some(queued.came);
        }
        match (&mut queued.event, session) {
            (LinkEvent::Message(ServerMessage::Update(update)), Some(session)) => {
                self.asked = Some(queued.came);
                if let Some((Pause { after, length }, reason)) =
                    next_pause(update, session, queued.after, hurried)
                {
                    let rest = ServerMessage::Update(split_off(update, after, session));
                    self.hold(
                        Queued { event: LinkEvent::Message(rest), ..queued },
                        now + length,
                        reason,
                    );
                }
            }
            // The table goes on, but without this keyboard.
            (LinkEvent::Message(ServerMessage::Departed(_)), Some(session))
                if queued.after.is_none()
                    && !is_awaited
                    && session.table().stage != Stage::Closed
                    && !session.is_ending_by_choice() =>
            {
                self.hold(queued, now + BEFORE_THE_LOBBY, Reason::Ending);
                return None;
            }
            _ => {}
        }
        Some(Input::Link(queued.person, queued.event))
    }

    /// Lets through all that is waiting.
    pub(super) fn skip(&mut self) {
        self.skipping = true;
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.held.map(|(until, _)| until)
    }

    pub(super) fn pause(&self) -> Option<Reason> {
        self.held.map(|(_, reason)| reason)
    }

    pub(super) fn since_asked(&self, now: Instant) -> Duration {
        self.asked.map_or(Duration::ZERO, |asked| now - asked)
    }

    pub(super) fn since_reported(&self, now: Instant) -> Duration {
        self.reported.map_or(Duration::ZERO, |reported| now - reported)
    }

    fn hold(&mut self, queued: Queued, until: Instant, reason: Reason) {
        self.waiting.push_front(Queued { after: Some(reason), ..queued });
        (self.held, self.skipping) = (Some((until, reason)), false);
    }
}

/// The first pause in an update, and why it is made.
fn next_pause(
    update: &Update,
    session: &TableSession,
    after: Option<Reason>,
    hurried: bool,
) -> Option<(Pause, Reason)> {
    if !session.is_up_to_date() || update.after != session.table().last_event {
        return None;
    }
    let asks_next = after.is_some() && !update.events.is_empty() && !update.asks.is_empty();
    let before_asking = Pause { after: update.events.len(), length: BEFORE_THE_QUESTION };
    let suspense = Pause::for_suspense(&update.events).or(asks_next.then_some(before_asking));
    match suspense.filter(|_| !hurried) {
        Some(pause) => Some((pause, Reason::Suspense)),
        None if after == Some(Reason::Ending) || session.is_ending_by_choice() => None,
        None => Some((Pause::at_the_end(&update.events)?, Reason::Ending)),
    }
}

/// Leaves `count` events in the update, and gives the others with all of the questions.
fn split_off(update: &mut Arc<Update>, count: usize, session: &TableSession) -> Arc<Update> {
    let first = Arc::make_mut(update);
    let (events, asks) = (first.events.split_off(count), first.asks.clone());
    // A question that was open already gives nothing away, and its answer may be half typed.
    first.asks.retain(|ask| {
        session
            .copy()
            .follower()
            .asks()
            .iter()
            .any(|open| (open.seat, open.id) == (ask.seat, ask.id))
    });
    // Those who are about to leave have not lost their links.
    let online = first.online;
    first.online = online.union(session.copy().follower().online());
    Arc::new(Update { after: first.after.plus(count), events, asks, online })
}

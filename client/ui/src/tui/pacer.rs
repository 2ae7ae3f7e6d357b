//! The server never waits for effect, so the dealer's cards are slowed down here, for the eye.
//!
//! Queued waits in front of the model. So whatever is on the screen, no result can be ahead of it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parlor_core::link::LinkEvent;
use parlor_core::{Input, PersonId, Room, TableSession};
use parlor_protocol::games::GameEvent;
use parlor_protocol::{Departure, Event, Notice, Request, ServerMessage, Stage, Update};
use parlor_view::Cue;
use tokio::time::Instant;

const BEFORE_A_DRAW: Duration = Duration::from_millis(750);
const BEFORE_A_RESULT: Duration = Duration::from_millis(500);
/// Time to take in the last hands of a match, before they are cleared away.
const BEFORE_THE_PODIUM: Duration = Duration::from_secs(2);
/// A key that was meant to skip the last card lands in this gap, and not on the question.
const BEFORE_THE_QUESTION: Duration = Duration::from_millis(350);
/// Time to see how a table ended, if no key is pressed sooner.
const BEFORE_THE_LOBBY: Duration = Duration::from_secs(8);
/// With this much news waiting, others are playing faster than the show, and it is cut.
const MOST_WAITING: usize = 12;

#[derive(Default)]
pub(super) struct Pacer {
    waiting: VecDeque<Queued>,
    held: Option<(Instant, Pause)>,
    skipping: bool,
    /// When the latest questions came, since their clocks run from then.
    asked: Option<Instant>,
    /// The same for the tournament's report.
    reported: Option<Instant>,
}

/// What the screen is holding still for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    Suspense,
    Ending,
}

struct Queued {
    person: PersonId,
    event: LinkEvent,
    came: Instant,
    /// The pause that it has just sat through.
    after: Option<Pause>,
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
        self.held.take_if(|(_, pause)| *pause == Pause::Ending && is_awaited);
        let hurried = self.skipping || self.waiting.len() > MOST_WAITING;
        self.held.take_if(|(until, _)| hurried || *until <= now);
        let next = match self.pause() {
            Some(Pause::Suspense) => return None,
            // The result is on the screen by now, so the tournament's news gives nothing away.
            Some(Pause::Ending) => self.waiting.iter().position(Queued::is_a_report)?,
            None => 0,
        };
        let Some(mut queued) = self.waiting.remove(next) else {
            self.skipping = false;
            return None;
        };
        if queued.is_a_report() {
            self.reported = Some(queued.came);
        }
        match (&mut queued.event, session) {
            (LinkEvent::Message(ServerMessage::Update(update)), Some(session)) => {
                self.asked = Some(queued.came);
                if let Some((count, wait, pause)) =
                    next_break(update, session, queued.after, hurried)
                {
                    let rest = ServerMessage::Update(split_off(update, count, session));
                    self.hold(
                        Queued { event: LinkEvent::Message(rest), ..queued },
                        now + wait,
                        pause,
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
                self.hold(queued, now + BEFORE_THE_LOBBY, Pause::Ending);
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

    pub(super) fn pause(&self) -> Option<Pause> {
        self.held.map(|(_, pause)| pause)
    }

    pub(super) fn since_asked(&self, now: Instant) -> Duration {
        self.asked.map_or(Duration::ZERO, |asked| now - asked)
    }

    pub(super) fn since_reported(&self, now: Instant) -> Duration {
        self.reported.map_or(Duration::ZERO, |reported| now - reported)
    }

    fn hold(&mut self, queued: Queued, until: Instant, pause: Pause) {
        self.waiting.push_front(Queued { after: Some(pause), ..queued });
        (self.held, self.skipping) = (Some((until, pause)), false);
    }
}

/// How many of an update's events to show now, and how long and why to wait before the rest.
fn next_break(
    update: &Update,
    session: &TableSession,
    after: Option<Pause>,
    hurried: bool,
) -> Option<(usize, Duration, Pause)> {
    if !session.is_up_to_date() || update.after != session.table().last_event {
        return None;
    }
    match first_scene(update, after.is_some()).filter(|_| !hurried) {
        Some((count, wait)) => Some((count, wait, Pause::Suspense)),
        None if after == Some(Pause::Ending) || session.is_ending_by_choice() => None,
        None => Some((last_scene(&update.events)?, BEFORE_THE_LOBBY, Pause::Ending)),
    }
}

/// If the table closes, how many events come before its seats are cleared.
fn last_scene(events: &[Event]) -> Option<usize> {
    let clears = |event: &Event| match *event {
        Event::Play(play) => matches!(Cue::of(play), Cue::CashOut(_)),
        Event::Left { why: Departure::Closing, .. } | Event::Vacated { .. } => true,
        _ => false,
    };
    events.iter().position(clears).filter(|_| events.contains(&Event::Closed))
}

fn first_scene(update: &Update, resumed: bool) -> Option<(usize, Duration)> {
    let plays = update.events.iter().enumerate().filter_map(|(index, event)| match event {
        Event::Play(play) => Some((index, *play)),
        _ => None,
    });
    // The first is what someone has just chosen, and that shows at once.
    let pause = plays.skip(1).find_map(|(index, play)| Some((index, wait_before(play)?)));
    let before_asking = resumed && !update.events.is_empty() && !update.asks.is_empty();
    pause.or(before_asking.then_some((update.events.len(), BEFORE_THE_QUESTION)))
}

fn wait_before(event: GameEvent) -> Option<Duration> {
    match Cue::of(event) {
        Cue::Suspense => Some(BEFORE_A_DRAW),
        Cue::Result => Some(BEFORE_A_RESULT),
        Cue::Finale => Some(BEFORE_THE_PODIUM),
        Cue::Routine | Cue::CashOut(_) => None,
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

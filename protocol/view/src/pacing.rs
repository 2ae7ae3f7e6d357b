//! How long each moment stays on a screen.
//!
//! The server never waits for effect. It sends all that a move sets off at once, and every screen
//! slows that down by the same pauses.

use std::iter;
use std::time::Duration;

use parlor_protocol::{Departure, Event, Seat};

const BEFORE_A_DRAW: Duration = Duration::from_millis(750);
const BEFORE_A_RESULT: Duration = Duration::from_millis(500);
/// Time to take in the last hands of a match, before they are cleared away.
const BEFORE_THE_PODIUM: Duration = Duration::from_secs(2);
/// Time to see the result that ends a table.
const AFTER_THE_LAST_RESULT: Duration = Duration::from_secs(5);
/// Time to see why one is going back to the lobby, where that is said again.
pub const BEFORE_THE_LOBBY: Duration = Duration::from_secs(2);

/// What an event is to someone who watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// Nothing to wait for.
    Routine,
    /// The dealer, the dice or the computer acts.
    Suspense,
    Result,
    /// A match ends, and its podium takes the place of the last cards.
    Finale,
    /// A leaver's place is cleared.
    CashOut(Seat),
}

/// A wait between two events. A press of any kind may cut it short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    /// How many of the events are shown before it.
    pub after: usize,
    pub length: Duration,
}

impl Pause {
    /// Every pause among `events`, in order, for a viewer who presses nothing.
    pub fn all(events: &[Event], leaves_by_choice: bool) -> impl Iterator<Item = Self> {
        let mut shown = Some(0);
        iter::from_fn(move || {
            let start = shown.take()?;
            let suspense = Self::for_suspense(&events[start..]);
            shown = suspense.map(|pause| start + pause.after);
            let ending = || Self::at_the_end(&events[start..]).filter(|_| !leaves_by_choice);
            suspense.or_else(ending).map(|pause| Self { after: start + pause.after, ..pause })
        })
    }

    /// The first among `events`, which have come together.
    pub fn for_suspense(events: &[Event]) -> Option<Self> {
        // The first play is what someone has just chosen, and that shows at once.
        cues(events).skip(1).find_map(|(after, cue)| {
            let length = match cue {
                Cue::Suspense => BEFORE_A_DRAW,
                Cue::Result => BEFORE_A_RESULT,
                Cue::Finale => BEFORE_THE_PODIUM,
                Cue::Routine | Cue::CashOut(_) => return None,
            };
            Some(Self { after, length })
        })
    }

    /// If `events` close the table, the last sight of it before its seats are cleared.
    ///
    /// Someone who has chosen to go is not kept waiting for it.
    pub fn at_the_end(events: &[Event]) -> Option<Self> {
        events.contains(&Event::Closed).then_some(())?;
        let clears = |event: &Event| match *event {
            Event::Play(play) => matches!(Cue::of(play), Cue::CashOut(_)),
            Event::Left { why: Departure::Closing, .. } | Event::Vacated { .. } => true,
            _ => false,
        };
        let has_a_result = cues(events).any(|(_, cue)| matches!(cue, Cue::Result | Cue::Finale));
        let length = if has_a_result { AFTER_THE_LAST_RESULT } else { BEFORE_THE_LOBBY };
        Some(Self { after: events.iter().position(clears)?, length })
    }
}

fn cues(events: &[Event]) -> impl Iterator<Item = (usize, Cue)> {
    events.iter().enumerate().filter_map(|(index, event)| match *event {
        Event::Play(play) => Some((index, Cue::of(play))),
        _ => None,
    })
}

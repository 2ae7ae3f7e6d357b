//! Checking each round's draws as it is played. There is no I/O here.

use std::collections::VecDeque;
use std::fmt;

use parlor_protocol::{
    Departure, Event, Fault, Record, Refusal, Reply, Request, Salt, Seat, Stage, Table,
};

use super::stored_round::{Fetched, MOST_EVENTS, add_page, next_page};
use crate::line::{Line, Tone};

/// Follows the rounds that a client sees, and judges each when its seed is shown.
#[derive(Debug, Default)]
pub struct Auditor {
    current: Option<SeenRound>,
    /// Rounds that had our randomness and went on out of sight. Their ends have to be fetched.
    missed: VecDeque<SeenRound>,
    fetching: Option<Request>,
}

/// What the client makes of a round. `Display` words it for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// Every draw follows from the promised seed and from randomness that this client added.
    Checked,
    Unchecked(Gap),
    Failed(Cheat),
}

/// Why a round proves nothing either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Gap {
    #[error("this is a rehearsal")]
    Rehearsal,
    #[error("this computer added no randomness to them")]
    NoPart,
    #[error("you did not see the round end")]
    Absent,
}

/// What no honest server does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cheat {
    #[error(transparent)]
    Draws(Fault),
    #[error("the server left out the randomness that you added")]
    DroppedSalt,
    #[error("the server took back moves that you saw, as one restored from a backup would")]
    Retold,
    #[error("the dice are not those that the server promised")]
    OtherDice,
}

/// One round, as far as it has been seen.
#[derive(Debug)]
struct SeenRound {
    seen: Record,
    /// Every salt that this client has sent in the round.
    salts: Vec<(Seat, Salt)>,
    /// The seats whose salts must be recorded before anything more is drawn.
    awaited: Vec<Seat>,
    /// The table has moved on, so the seed is due.
    is_over: bool,
}

impl Auditor {
    /// Notes a salt that is about to be sent.
    pub fn contribute(&mut self, seat: Seat, salt: Salt) {
        if let Some(round) = &mut self.current {
            round.salts.push((seat, salt));
            round.awaited.push(seat);
        }
    }

    /// The link has dropped. A salt on its way may be lost, and another window may answer instead.
    pub fn lose_link(&mut self) {
        self.current.iter_mut().for_each(|round| round.awaited.clear());
    }

    /// The client is no longer at the table.
    pub fn look_away(&mut self) {
        self.missed.extend(self.current.take().filter(|round| !round.salts.is_empty()));
    }

    /// Takes in the event that is about to be applied to `table`.
    pub fn see(&mut self, table: &Table, event: &Event) -> Option<Check> {
        let mut check = None;
        if let Some(round) = &mut self.current {
            let Record { start, events } = &round.seen;
            let index = table.last_event.0.checked_sub(start.last_event.0);
            match index.filter(|_| table.id == start.id).map(|index| index as usize) {
                None if table.id == start.id => return None,
                Some(index) if events.get(index) == Some(event) => return None,
                Some(index) if index < events.len() => check = Some(Check::Failed(Cheat::Retold)),
                Some(index) if index == events.len() && index < MOST_EVENTS => {
                    check = Some(round.see(table, event)?)
                }
                _ => {
                    let moved_on = table.stage != Stage::Playing
                        || table.round.map(|it| it.number) != Some(start.next_round());
                    round.is_over = table.id == start.id && moved_on;
                    self.look_away();
                }
            }
        }
        self.current =
            matches!(event, Event::RoundBegan { .. }).then(|| SeenRound::new(table, event));
        check
    }

    /// The next request for the rest of a missed round, unless one is on its way.
    pub fn next_request(&mut self) -> Option<Request> {
        let SeenRound { seen, .. } = self.missed.front().filter(|_| self.fetching.is_none())?;
        self.fetching = Some(next_page(seen.id(), &seen.events));
        self.fetching.clone()
    }

    /// Takes the reply to [`Self::next_request`].
    pub fn take_reply(&mut self, reply: Reply) -> Option<Check> {
        self.fetching = None;
        let mut round = self.missed.pop_front()?;
        match reply {
            Reply::Round { events, .. } => match add_page(&mut round.seen.events, events) {
                Fetched::Whole => {}
                Fetched::TooLong => return Some(Check::Unchecked(Gap::Absent)),
                Fetched::Part => {
                    self.missed.push_back(round);
                    return None;
                }
            },
            // A server whose disk is failing has refused nothing.
            Reply::Refused(Refusal::Fault) => round.is_over = false,
            _ => {}
        }
        let can_tell = round.is_over || round.seen.seed().is_some();
        Some(if can_tell { round.judge() } else { Check::Unchecked(Gap::Absent) })
    }
}

impl SeenRound {
    fn new(start: &Table, beginning: &Event) -> Self {
        let seen = Record { start: start.clone(), events: vec![beginning.clone()] };
        Self { seen, salts: Vec::new(), awaited: Vec::new(), is_over: false }
    }

    /// Takes in the next event, and gives the verdict if there now is one.
    fn see(&mut self, table: &Table, event: &Event) -> Option<Check> {
        self.seen.events.push(event.clone());
        // A player's own answer wipes out their time-outs first, so with any left it is the clock's.
        let can_answer = |&seat: &Seat| match (&table.occupants[seat], event) {
            (_, &Event::Salted { seat: by, salt }) if by == seat => {
                !self.salts.contains(&(seat, salt))
            }
            (Some(occupant), Event::Play(_)) => !occupant.gone && occupant.time_outs == 0,
            (occupant, _) => occupant.is_some(),
        };
        self.awaited.retain(can_answer);
        match event {
            _ if event.draws().next().is_some() && !self.awaited.is_empty() => {
                Some(Check::Failed(Cheat::DroppedSalt))
            }
            // `RoundEnded` shows the seed, and none of these other events can come before it.
            Event::RoundEnded { .. }
            | Event::RoundBegan { .. }
            | Event::Started
            | Event::Stayed { .. }
            | Event::Left { why: Departure::Finished, .. }
            | Event::Closing { .. }
            | Event::Closed => Some(self.judge()),
            _ => None,
        }
    }

    fn judge(&self) -> Check {
        let is_ours = |event: &Event| matches!(*event, Event::Salted { seat, salt } if self.salts.contains(&(seat, salt)));
        match self.seen.check_draws() {
            Err(flaw) => Check::Failed(Cheat::Draws(flaw.fault)),
            Ok(()) if self.seen.start.terms.rehearsal => Check::Unchecked(Gap::Rehearsal),
            Ok(()) if self.seen.events.iter().any(is_ours) => Check::Checked,
            Ok(()) => Check::Unchecked(Gap::NoPart),
        }
    }
}

/// No name holds a colon, so these cannot be taken for a player's lines.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checked => write!(f, "Draws: checked."),
            Self::Unchecked(gap) => write!(f, "Draws: unchecked, since {gap}."),
            Self::Failed(cheat) => {
                write!(f, "Draws: FAILED THE CHECK: {cheat}. Do not trust this server's dice.")
            }
        }
    }
}

impl From<&Check> for Line {
    fn from(check: &Check) -> Self {
        Self::new(if matches!(check, Check::Failed(_)) { Tone::Alert } else { Tone::Aside }, check)
    }
}

#[cfg(test)]
mod tests;

use parlor_protocol::{Event, Misfit, Refusal, Table};
use rand::CryptoRng;
use serde::{Deserialize, Serialize};

use super::{Action, Shoe, decide, next};
use crate::limits::EVENTS_IN_A_STEP;

/// A table with its secrets: all that is needed to play on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) table: Table,
    pub(crate) shoe: Shoe,
}

/// An action and all that follows from it, worked out on a copy. It counts once it is saved.
#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) events: Vec<Event>,
    pub(crate) end: Position,
    /// The position just after a round began, if one did. It holds the round's new seed.
    pub(crate) round_start: Option<Box<Position>>,
    /// The house has more to do than fits in one step.
    pub(crate) unfinished: bool,
}

impl Position {
    pub(crate) fn step(&self, action: &Action, rng: &mut impl CryptoRng) -> Result<Step, Refusal> {
        let mut end = self.clone();
        let decided = decide(&self.table, action, &mut end.shoe)?;
        let mut step = Step { events: Vec::new(), end, round_start: None, unfinished: false };
        for event in decided {
            step.push(event)?;
        }
        while !step.unfinished
            && let Some(event) = next(&step.end.table, &mut step.end.shoe, rng)
        {
            step.push(event)?;
            step.unfinished = step.events.len() >= EVENTS_IN_A_STEP;
        }
        Ok(step)
    }

    /// Folds in an event that was decided before, as on a restart.
    pub(crate) fn replay(&mut self, event: &Event) -> Result<(), Misfit> {
        self.shoe.pass_over(event);
        self.table.apply(event)
    }
}

impl Step {
    fn push(&mut self, event: Event) -> Result<(), Refusal> {
        self.end.table.apply(&event).map_err(|Misfit| Refusal::Fault)?;
        if matches!(event, Event::RoundBegan { .. }) {
            self.round_start = Some(Box::new(self.end.clone()));
        }
        self.events.push(event);
        Ok(())
    }
}

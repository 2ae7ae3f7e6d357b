use parlor_protocol::{
    Event, Misfit, Outcome, Player, PlayerId, Refusal, RoundId, RoundResult, Seat, Series, Table,
};
use rand::CryptoRng;
use serde::{Deserialize, Serialize};

use super::action::{Action, decide};
use super::house::next;
use super::shoe::Shoe;

/// The events in one save and one update. A longer run, such as a point at Craps, takes several.
pub const EVENTS_IN_A_STEP: usize = 64;

/// A table with its secrets: all that is needed to play on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub table: Table,
    pub shoe: Shoe,
    /// Only a table of Pig or of matches has one.
    #[serde(default, skip_serializing_if = "Series::is_empty")]
    pub series: Series,
}

/// An action and all that follows from it, worked out on a copy. It counts once it is saved.
#[derive(Debug)]
pub struct Step {
    pub events: Vec<Event>,
    pub end: Position,
    /// The position just before a round began, if one did. It holds the round's new seed.
    pub round_start: Option<Box<Position>>,
    /// What the events decided, and for whom.
    pub results: Vec<(Player, RoundResult)>,
    /// The house has more to do than fits in one step.
    pub unfinished: bool,
}

impl Position {
    /// A table at which no game has been finished.
    pub fn new(table: Table, shoe: Shoe) -> Self {
        Self { table, shoe, series: Series::default() }
    }

    /// `is_online` is asked of someone in a queue, as their turn comes.
    pub fn step(
        &self,
        action: &Action,
        is_online: impl Fn(PlayerId) -> bool,
        rng: &mut impl CryptoRng,
    ) -> Result<Step, Refusal> {
        let mut end = self.clone();
        let decided = decide(&self.table, action, &mut end.shoe)?;
        let (events, round_start, results) = Default::default();
        let mut step = Step { events, end, round_start, results, unfinished: false };
        for event in decided {
            step.push(event)?;
        }
        while !step.unfinished
            && let Some(event) = next(&step.end.table, &mut step.end.shoe, &is_online, rng)
        {
            step.push(event)?;
            step.unfinished = step.events.len() >= EVENTS_IN_A_STEP;
        }
        Ok(step)
    }

    /// Folds in an event that was decided before, as on a restart.
    pub fn replay(&mut self, event: &Event) -> Result<(), Misfit> {
        self.shoe.skip_draws(event);
        self.apply(event)
    }

    fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        self.series.follow(&self.table, event);
        self.table.apply(event)
    }
}

impl Step {
    fn push(&mut self, event: Event) -> Result<(), Refusal> {
        let table = &self.end.table;
        match event {
            Event::RoundBegan { .. } => self.round_start = Some(Box::new(self.end.clone())),
            Event::Play(play) => {
                let outcomes = table.game.outcomes(play).into_iter();
                self.results.extend(outcomes.filter_map(|(seat, it)| result(table, seat, it)));
            }
            _ => {}
        }
        self.end.apply(&event).map_err(|Misfit| Refusal::Fault)?;
        self.events.push(event);
        Ok(())
    }
}

fn result(table: &Table, seat: Seat, outcome: Outcome) -> Option<(Player, RoundResult)> {
    let player = table.occupants[seat].as_ref()?.player.clone();
    let result = RoundResult {
        round: RoundId { table: table.id, number: table.round?.number },
        game: table.settings.game,
        outcome,
        company: table.company_of(player.id),
        rehearsal: table.terms.rehearsal,
    };
    Some((player, result))
}

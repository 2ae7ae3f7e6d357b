use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::event::Event;
use super::state::Table;
use crate::games::round::Draw;
use crate::values::bytes::Seed;
use crate::values::id::{EventNumber, TableId};

/// One round at one table. At Pig, a round is a whole game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The table just before the round.
    pub start: Table,
    /// From `RoundBegan` through `RoundEnded`, or as far as the round has got. If it was cut
    /// short, the `Closing` that says why comes last.
    pub events: Vec<Event>,
}

/// A round, for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RoundId {
    pub table: TableId,
    /// Counted from 1 at each table.
    pub number: u32,
}

/// The first thing that is wrong with a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("event {}: {fault}", at.0)]
pub struct Flaw {
    pub at: EventNumber,
    pub fault: Fault,
}

/// What is wrong with one event.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the round does not begin with a commitment to a seed")]
    NoCommitment,
    #[error("the round's seed is never revealed")]
    NoSeed,
    #[error("the revealed seed is not the one that was promised before the round")]
    OtherSeed,
    #[error("the draw is {shown}, but the seed gives {due}")]
    OtherDraw { shown: u16, due: u16 },
    #[error("the rules do not allow this here")]
    AgainstTheRules,
}

impl Record {
    /// What the round can be fetched by.
    pub fn id(&self) -> RoundId {
        RoundId { table: self.start.id, number: self.start.next_round() }
    }

    /// The number of the event at `index`.
    pub fn number(&self, index: usize) -> EventNumber {
        self.start.last_event.plus(index + 1)
    }

    /// The round's seed, once it has ended.
    pub fn seed(&self) -> Option<Seed> {
        self.reveal().map(|(_, seed)| seed)
    }

    /// Checks that the seed is the promised one, and redoes every card and die from it.
    /// A rehearsal's draws come from a list, so they are taken as they are.
    pub fn check_draws(&self) -> Result<(), Flaw> {
        let flaw = |index, fault| Flaw { at: self.number(index), fault };
        let Some(Event::RoundBegan { commitment }) = self.events.first() else {
            return Err(flaw(0, Fault::NoCommitment));
        };
        let (end, seed) = self.reveal().ok_or(flaw(self.events.len() - 1, Fault::NoSeed))?;
        if seed.commitment() != *commitment {
            return Err(flaw(end, Fault::OtherSeed));
        }
        let mut round = crate::Round::new(self.id().number, *commitment);
        for (index, event) in self.events.iter().enumerate() {
            if let Event::Salted { salt, .. } = event {
                round.stir_in(salt);
            }
            for Draw { faces, value: shown } in event.draws() {
                let due = round.draw(&seed, faces);
                if shown != due && !self.start.terms.rehearsal {
                    return Err(flaw(index, Fault::OtherDraw { shown, due }));
                }
            }
        }
        Ok(())
    }

    fn reveal(&self) -> Option<(usize, Seed)> {
        self.events.iter().enumerate().find_map(|(index, event)| match event {
            Event::RoundEnded { seed } => Some((index, *seed)),
            _ => None,
        })
    }
}

use parlor_protocol::{
    Ask, BySeat, Event, Misfit, Net, Outcome, PlayerId, Seats, ServerMessage, Table,
};
use parlor_view::TableFollower;

use super::audit::Check;
use crate::line::Line;

/// The client's copy of a table, live or replayed, with what has been seen of its earlier rounds.
#[derive(Debug)]
pub struct TableCopy {
    follower: TableFollower,
    /// Each seat's running gain or loss, after each round that was seen.
    trails: BySeat<Vec<Net>>,
    /// The verdict on the latest round that ended in sight, or on any that failed.
    check: Option<Check>,
}

impl TableCopy {
    pub(crate) fn new(table: Table) -> Self {
        Self { follower: TableFollower::new(table), trails: BySeat::default(), check: None }
    }

    pub fn follower(&self) -> &TableFollower {
        &self.follower
    }

    pub fn table(&self) -> &Table {
        self.follower.table()
    }

    pub fn trails(&self) -> &BySeat<Vec<Net>> {
        &self.trails
    }

    pub fn check(&self) -> Option<&Check> {
        self.check.as_ref()
    }

    /// Goes on from a snapshot, after events that will never be seen.
    pub(crate) fn jump_to(&mut self, table: Table) {
        let online = self.follower.online();
        self.follower = TableFollower::new(table);
        self.follower.set_present(Vec::new(), online);
    }

    pub(crate) fn note(&mut self, message: &ServerMessage) {
        self.follower.note(message);
    }

    pub(crate) fn set_present(&mut self, asks: Vec<Ask>, online: Seats) {
        self.follower.set_present(asks, online);
    }

    pub(crate) fn note_check(&mut self, check: Check) {
        if !matches!(self.check, Some(Check::Failed(_))) {
            self.check = Some(check);
        }
    }

    /// Folds in the next event, and gives what `viewer` is told of it.
    pub(crate) fn apply(
        &mut self,
        event: &Event,
        viewer: &[PlayerId],
    ) -> Result<Vec<Line>, Misfit> {
        match *event {
            Event::SatDown { seat, .. } => self.trails[seat].clear(),
            Event::Play(play) => {
                for (seat, outcome) in self.follower.table().game.outcomes(play) {
                    extend_trail(&mut self.trails[seat], outcome);
                }
            }
            _ => {}
        }
        Ok(self.follower.apply(event, viewer)?.into_iter().map(Line::from).collect())
    }
}

fn extend_trail(trail: &mut Vec<Net>, outcome: Outcome) {
    let Outcome::Bet { verdict, bet } = outcome else { return };
    let so_far = trail.last().copied().unwrap_or_default();
    trail.extend(trail.is_empty().then_some(so_far));
    trail.push(so_far.plus(verdict.pays(bet)));
}

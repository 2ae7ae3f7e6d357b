use parlor_protocol::{
    Event, EventNumber, Misfit, Move, Player, PlayerId, Record, Renamer, RoundResult, Series,
    Stage, Table, UnixTime,
};
use parlor_rules::odds::Choices;
use parlor_rules::{Action, Position, Step};

use super::packed_record::PackedRecord;
use super::parting::partings;
use crate::limits::EVENTS_SINCE_CHECKPOINT;
use crate::storage::records::table::{Answered, Save, SavedTable};

/// What has been saved of a table: a checkpoint, the events since, and where they lead.
///
/// A checkpoint is taken just before each round, so neither this nor a restart grows with age.
#[derive(Debug)]
pub(crate) struct TableLog {
    record: PackedRecord,
    position: Position,
}

impl TableLog {
    pub(super) fn new(start: Position) -> Self {
        Self { record: PackedRecord::starting_at(&start.table, &start.series), position: start }
    }

    pub(crate) fn recover(SavedTable { checkpoint, events }: SavedTable) -> Result<Self, Misfit> {
        let mut log = Self::new(checkpoint);
        events.iter().try_for_each(|event| log.position.replay(event))?;
        log.record.extend(&events);
        Ok(log)
    }

    pub(super) fn table(&self) -> &Table {
        &self.position.table
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    /// Whether nothing has been saved yet.
    pub(super) fn is_empty(&self) -> bool {
        self.table().last_event == EventNumber::default()
    }

    /// The table and its series at the checkpoint, and the events since.
    pub(super) fn since_checkpoint(&self) -> (Table, Series, Vec<Event>) {
        self.record.unpack()
    }

    /// Changes only what is in memory. Storage is rewritten apart from this.
    pub(super) fn anonymise(&mut self, player: PlayerId) {
        let (mut start, series, mut events) = self.record.unpack();
        let mut renamer = Renamer::erasing(player);
        renamer.table(&mut start);
        events.iter_mut().for_each(|event| renamer.event(event));
        renamer.table(&mut self.position.table);
        self.record = PackedRecord::starting_at(&start, &series);
        self.record.extend(&events);
    }

    /// All that storage must hold for `step` to count.
    pub(super) fn save_for(&self, action: &Action, step: &Step, at: UnixTime) -> Save {
        let table = self.table();
        let checkpoint = self.checkpoint_in(step).or(self.is_empty().then_some(&self.position));
        Save {
            table: table.id,
            after: table.last_event,
            events: step.events.clone(),
            answered: answered(table, action),
            checkpoint: checkpoint.cloned().map(Box::new),
            round_start: step.round_start.as_ref().map(|start| Box::new(start.table.clone())),
            round_end: round_end(table, &step.events),
            at,
            results: self.with_choices(step),
            partings: partings(table, &step.events),
            closes: step.end.table.stage == Stage::Closed,
        }
    }

    /// Takes in a step that has been saved, and gives back its events.
    pub(super) fn append(&mut self, step: Step) -> Vec<Event> {
        let mut since = step.events.as_slice();
        if let Some(checkpoint) = self.checkpoint_in(&step) {
            let included = checkpoint.table.last_event.0 - self.table().last_event.0;
            since = &since[included as usize..];
            self.record = PackedRecord::starting_at(&checkpoint.table, &checkpoint.series);
        }
        self.record.extend(since);
        self.position = step.end;
        step.events
    }

    /// The results of a step, each with its player's moves in the round.
    fn with_choices(&self, step: &Step) -> Vec<(Player, RoundResult, Choices)> {
        if step.results.is_empty() {
            return Vec::new();
        }
        let (start, _, mut events) = self.record.unpack();
        events.extend_from_slice(&step.events);
        let players = Vec::from_iter(step.results.iter().map(|(player, _)| player.id));
        let choices = Choices::in_record(&Record { start, events }, &players);
        let results = step.results.iter().cloned().zip(choices);
        results.map(|((player, result), choices)| (player, result, choices)).collect()
    }

    /// The new checkpoint that `step` calls for, if any.
    fn checkpoint_in<'a>(&self, step: &'a Step) -> Option<&'a Position> {
        let overlong = self.record.event_count() + step.events.len() > EVENTS_SINCE_CHECKPOINT;
        step.round_start.as_deref().or(overlong.then_some(&step.end))
    }
}

fn answered(before: &Table, action: &Action) -> Option<Answered> {
    let &Action::Move(seat, Move { question, answer, .. }) = action else { return None };
    Some((before.occupants[seat].as_ref()?.player.id, question, answer))
}

/// If the round under way ends in `events`: its number, and the last event of its record.
fn round_end(before: &Table, events: &[Event]) -> Option<(u32, EventNumber)> {
    let end = events.iter().position(|event| matches!(event, Event::RoundEnded { .. }))?;
    let cut_short = events.get(end + 1).is_some_and(Event::voids_the_round);
    Some((before.round?.number, before.last_event.plus(end + 1 + usize::from(cut_short))))
}

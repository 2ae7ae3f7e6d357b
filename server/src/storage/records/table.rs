use parlor_protocol::{
    Answer, Event, EventNumber, Parting, Player, PlayerId, RoundResult, Table, TableId, UnixTime,
};
use parlor_rules::Position;
use parlor_rules::odds::Choices;

/// An open table as it is stored. Replaying the events on the checkpoint gives its present state.
#[derive(Debug)]
pub(crate) struct SavedTable {
    pub(crate) checkpoint: Position,
    pub(crate) events: Vec<Event>,
}

/// Who answered which question, and how.
pub(crate) type Answered = (PlayerId, EventNumber, Answer);

/// One step of one table. All of it is stored, or none.
#[derive(Debug)]
pub(crate) struct Save {
    pub(crate) table: TableId,
    /// The number of the event before the first of these.
    pub(crate) after: EventNumber,
    pub(crate) events: Vec<Event>,
    /// The move that set these off, if one did.
    pub(crate) answered: Option<Answered>,
    pub(crate) checkpoint: Option<Box<Position>>,
    /// The table just before a round that begins here.
    pub(crate) round_start: Option<Box<Table>>,
    /// The number of a round that ends here, and the last event of its record.
    pub(crate) round_end: Option<(u32, EventNumber)>,
    /// The date of the results.
    pub(crate) at: UnixTime,
    pub(crate) results: Vec<(Player, RoundResult, Choices)>,
    pub(crate) partings: Vec<(PlayerId, Parting)>,
    pub(crate) closes: bool,
}

impl Save {
    /// Whether it only adds events, as most moves do.
    pub(crate) fn is_only_events(&self) -> bool {
        // Every field is named, so that a new one cannot be forgotten here.
        let Self {
            table: _,
            after: _,
            events: _,
            answered: _,
            checkpoint,
            round_start,
            round_end,
            at: _,
            results,
            partings,
            closes,
        } = self;
        (checkpoint.is_none() && round_start.is_none() && round_end.is_none())
            && (results.is_empty() && partings.is_empty() && !closes)
    }
}

use parlor_protocol::{
    Answer, Ask, Event, EventNumber, Move, PlayerId, Question, Salt, Seat, ServerMessage,
    TableCode, Update,
};

/// Follows a table just closely enough to answer its questions.
///
/// It does no I/O, so the tests and the benchmark can each drive it over their own connection.
/// It does not apply events to a table, so that thousands of them are still a light load.
#[derive(Debug)]
pub struct ScriptedPlayer {
    id: PlayerId,
    table: Option<TableCode>,
    seat: Option<Seat>,
    last_event: EventNumber,
    asks: Vec<Ask>,
}

/// An update did not start where the one before it ended.
#[derive(Debug, thiserror::Error)]
#[error("an event was missed or repeated")]
pub struct OutOfSequence;

impl ScriptedPlayer {
    /// One who is at no table yet.
    pub fn new(id: PlayerId) -> Self {
        Self { id, table: None, seat: None, last_event: EventNumber::default(), asks: Vec::new() }
    }

    pub fn on_message(&mut self, message: &ServerMessage) -> Result<(), OutOfSequence> {
        match message {
            ServerMessage::Snapshot(snapshot) => {
                let table = &snapshot.table;
                (self.table, self.seat) = (Some(table.code), table.seat_of(self.id));
                self.last_event = table.last_event;
            }
            ServerMessage::Update(update) => return self.on_update(update),
            ServerMessage::Departed(_) => *self = Self::new(self.id),
            _ => {}
        }
        Ok(())
    }

    pub fn table(&self) -> Option<TableCode> {
        self.table
    }

    /// The question that is open to this player.
    pub fn ask(&self) -> Option<Ask> {
        self.asks.iter().copied().find(|ask| Some(ask.seat) == self.seat)
    }

    /// Whether more updates are on their way: those that `other` has had, or the rest of a move's.
    pub fn is_behind(&self, other: &Self) -> bool {
        // Only the last update of a move carries the questions that are then open.
        self.last_event < other.last_event || self.asks.is_empty()
    }

    /// The move that answers the open question, if there is one. It adds nothing to the draws.
    pub fn next_move(&self, choose: impl FnOnce(Question) -> Answer) -> Option<Move> {
        let (table, Ask { id, question, .. }) = self.table.zip(self.ask())?;
        Some(Move { table, question: id, answer: choose(question), salt: None })
    }

    /// The same, with a salt if the question takes one, as the real client sends.
    pub fn next_salted_move(
        &self,
        choose: impl FnOnce(Question) -> Answer,
        salt: impl FnOnce() -> Salt,
    ) -> Option<Move> {
        let salt = self.ask()?.question.takes_salt().then(salt);
        Some(Move { salt, ..self.next_move(choose)? })
    }

    fn on_update(&mut self, update: &Update) -> Result<(), OutOfSequence> {
        if update.after != self.last_event {
            return Err(OutOfSequence);
        }
        self.last_event = update.after.plus(update.events.len());
        self.asks.clone_from(&update.asks);
        for event in &update.events {
            match event {
                Event::SatDown { seat, player } if player.id == self.id => self.seat = Some(*seat),
                Event::Left { seat, .. } if self.seat == Some(*seat) => self.seat = None,
                _ => {}
            }
        }
        Ok(())
    }
}

use parlor_core::{Auditor, Check};
use parlor_protocol::{Ask, Seat, Seats, Snapshot, Table, Update};

use crate::oracle::Oracle;

/// A table as one client knows it. Everything is checked against storage as it arrives.
#[derive(Debug)]
pub(crate) struct View {
    pub(crate) table: Table,
    pub(crate) asks: Vec<Ask>,
    online: Seats,
}

impl View {
    pub(crate) fn new(Snapshot { table, present }: Snapshot, oracle: &Oracle) -> Self {
        assert!(table.last_event <= oracle.table_at(table.id, present).last_event);
        assert_eq!(&table, oracle.table_at(table.id, table.last_event), "a false snapshot");
        Self { table, asks: Vec::new(), online: Seats::NONE }
    }

    /// Folds in an update, and gives the auditor's verdicts on it.
    pub(crate) fn on_update(
        &mut self,
        update: &Update,
        oracle: &Oracle,
        auditor: &mut Auditor,
    ) -> Vec<Check> {
        assert_eq!(update.after, self.table.last_event, "an event was missed or sent twice");
        let (id, last) = (self.table.id, update.after.plus(update.events.len()));
        let stored = oracle.table_at(id, last);
        assert_eq!(update.events, oracle.events(id, update.after, last), "seen but not stored");
        let mut checks = Vec::new();
        for event in &update.events {
            checks.extend(auditor.see(&self.table, event));
            self.table.apply(event).expect("an announced event fits the client's table");
        }
        assert_eq!(&self.table, stored, "the client's table is not the server's");
        (self.asks, self.online) = (update.asks.clone(), update.online);
        assert!(
            self.asks.is_empty() || self.asks_the_open_questions(),
            "false questions: {self:?}"
        );
        checks
    }

    /// Whether this is all there is to know of `latest`, with every one of its players connected.
    pub(crate) fn is_up_to_date_with(&self, latest: &Table) -> bool {
        self.table == *latest && self.asks_the_open_questions() && self.online == latest.seated()
    }

    fn asks_the_open_questions(&self) -> bool {
        let open = |seat| Some((seat, self.table.asked_at[seat], self.table.question(seat)?));
        let asked = self.asks.iter().map(|ask| (ask.seat, ask.id, ask.question));
        asked.eq(Seat::ALL.into_iter().filter_map(open))
    }
}

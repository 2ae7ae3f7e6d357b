use std::collections::BTreeMap;
use std::sync::Arc;

use parlor_protocol::{PlayerId, Seat, Seats, ServerMessage, Snapshot, Table, Update};

use super::{Ledger, TableHandle};
use crate::connection::{Guest, Outgoing};
use crate::limits::EVENTS_IN_A_STEP;

/// The connections that hear what happens at a table.
#[derive(Debug)]
pub(super) struct Audience {
    table: TableHandle,
    listeners: BTreeMap<PlayerId, Guest>,
}

impl Audience {
    pub(super) fn new(table: TableHandle) -> Self {
        Self { table, listeners: BTreeMap::new() }
    }

    /// Adds a listener, and sends them the checkpoint and the record since.
    pub(super) fn admit(&mut self, guest: &Guest, ledger: &Ledger) {
        // A command from a connection that has since been replaced must not unseat its successor.
        if self.listeners.get(&guest.id()).is_some_and(|known| known.is_newer_than(guest)) {
            return;
        }
        self.listeners.insert(guest.id(), guest.clone());
        let (table, record) = ledger.record.play_back();
        let (mut after, present) = (table.last_event, ledger.table().last_event);
        guest.post(Outgoing::Arrival(self.table.clone(), Box::new(Snapshot { table, present })));
        let online = self.online(ledger.table());
        for page in record.chunks(EVENTS_IN_A_STEP) {
            let update = Update { after, events: page.to_vec(), asks: Vec::new(), online };
            self.send(guest, ServerMessage::Update(Arc::new(update)));
            after = after.plus(page.len());
        }
    }

    /// Forgets a connection that has ended or gone elsewhere.
    pub(super) fn detach(&mut self, guest: &Guest) {
        if self.listeners.get(&guest.id()).is_some_and(|known| !known.is_newer_than(guest)) {
            self.listeners.remove(&guest.id());
        }
    }

    /// Tells a listener that they are no longer at the table, and forgets them.
    pub(super) fn dismiss(&mut self, player: PlayerId) {
        if let Some(guest) = self.listeners.remove(&player) {
            self.send(&guest, ServerMessage::Departed(self.table.code));
        }
    }

    pub(super) fn dismiss_all(&mut self) {
        self.tell_all(&ServerMessage::Departed(self.table.code));
        self.listeners.clear();
    }

    pub(super) fn tell_all(&self, message: &ServerMessage) {
        self.listeners.values().for_each(|guest| self.send(guest, message.clone()));
    }

    pub(super) fn tell(&self, player: PlayerId, message: ServerMessage) {
        if let Some(guest) = self.listeners.get(&player) {
            self.send(guest, message);
        }
    }

    pub(super) fn tell_seat(&self, table: &Table, seat: Seat, message: ServerMessage) {
        if let Some(occupant) = &table.occupants[seat] {
            self.tell(occupant.player.id, message);
        }
    }

    pub(super) fn listeners(&self) -> impl Iterator<Item = &Guest> {
        self.listeners.values()
    }

    /// The seats whose players are listening.
    pub(super) fn online(&self, table: &Table) -> Seats {
        table.occupants.seats_where(|it| !it.gone && self.listeners.contains_key(&it.player.id))
    }

    fn send(&self, guest: &Guest, message: ServerMessage) {
        guest.post(Outgoing::FromTable(self.table.code, message));
    }
}

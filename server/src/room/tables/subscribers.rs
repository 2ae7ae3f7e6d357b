use std::collections::BTreeMap;
use std::sync::Arc;

use parlor_protocol::{
    Notice, PlayerId, Seat, Seats, ServerMessage, Snapshot, Table, TableCode, Update,
};
use parlor_rules::EVENTS_IN_A_STEP;

use super::log::TableLog;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::outbox::Outgoing;

/// The clients that are sent what happens at a table: its connected players, and those who watch.
#[derive(Debug)]
pub(super) struct Subscribers {
    table: TableCode,
    clients: BTreeMap<PlayerId, ClientHandle>,
    /// As the clients were last told.
    offline_in_queue: Vec<PlayerId>,
}

impl Subscribers {
    pub(super) fn new(table: TableCode) -> Self {
        Self { table, clients: BTreeMap::new(), offline_in_queue: Vec::new() }
    }

    /// Adds a client, and sends it the checkpoint and the events since.
    pub(super) fn add(&mut self, client: &ClientHandle, log: &TableLog) {
        if self.has_newer_than(client) {
            return;
        }
        self.clients.insert(client.id(), client.clone());
        let (table, series, events) = log.since_checkpoint();
        let has_series = table.settings.game.has_winners() && table.round.is_some();
        let (mut after, present) = (table.last_event, log.table().last_event);
        client.send(Outgoing::Arrival(Box::new(Snapshot { table, present })));
        if has_series {
            self.send(client, ServerMessage::Series { as_of: after, series });
        }
        if log.table().game.winner_stays().is_some() {
            self.send(client, ServerMessage::OfflineInQueue(self.offline_in_queue.clone()));
        }
        let online = self.online(log.table());
        for page in events.chunks(EVENTS_IN_A_STEP) {
            let update = Update { after, events: page.to_vec(), asks: Vec::new(), online };
            self.send(client, ServerMessage::Update(Arc::new(update)));
            after = after.plus(page.len());
        }
    }

    /// Forgets a connection that has ended or gone elsewhere.
    pub(super) fn remove(&mut self, client: &ClientHandle) {
        if !self.has_newer_than(client) {
            self.clients.remove(&client.id());
        }
    }

    /// Tells a player that they are no longer at the table, and forgets them.
    pub(super) fn dismiss(&mut self, player: PlayerId) {
        if let Some(client) = self.clients.remove(&player) {
            self.send(&client, ServerMessage::Departed(self.table));
        }
    }

    pub(super) fn dismiss_all(&mut self) {
        self.broadcast(&ServerMessage::Departed(self.table));
        self.clients.clear();
    }

    pub(super) fn contains(&self, player: PlayerId) -> bool {
        self.clients.contains_key(&player)
    }

    pub(super) fn players(&self) -> Vec<PlayerId> {
        self.clients.keys().copied().collect()
    }

    pub(super) fn broadcast(&self, message: &ServerMessage) {
        self.clients.values().for_each(|client| self.send(client, message.clone()));
    }

    /// Like [`Self::broadcast`], but a client that is behind goes without.
    pub(super) fn notify_all(&self, notice: &Notice) {
        self.clients.values().for_each(|client| client.notify(notice.clone()));
    }

    pub(super) fn send_to(&self, player: PlayerId, message: ServerMessage) {
        if let Some(client) = self.clients.get(&player) {
            self.send(client, message);
        }
    }

    pub(super) fn send_to_seat(&self, table: &Table, seat: Seat, message: ServerMessage) {
        if let Some(occupant) = &table.occupants[seat] {
            self.send_to(occupant.player.id, message);
        }
    }

    /// The seats whose players are connected.
    pub(super) fn online(&self, table: &Table) -> Seats {
        table.occupants.seats_where(|it| !it.gone && self.contains(it.player.id))
    }

    /// Tells everyone who in the queue is not connected, if that has changed.
    pub(super) fn update_the_queue(&mut self, table: &Table) {
        let queue = table.queue().iter().map(|player| player.id);
        let offline = Vec::from_iter(queue.filter(|&player| !self.contains(player)));
        if offline != self.offline_in_queue {
            self.broadcast(&ServerMessage::OfflineInQueue(offline.clone()));
            self.offline_in_queue = offline;
        }
    }

    /// Whether anyone who is connected waits in the queue.
    pub(super) fn are_any_queued(&self, table: &Table) -> bool {
        table.queue().iter().any(|player| self.contains(player.id))
    }

    /// A late command from a connection that has been replaced must not affect its successor.
    fn has_newer_than(&self, client: &ClientHandle) -> bool {
        self.clients.get(&client.id()).is_some_and(|known| known.is_newer_than(client))
    }

    fn send(&self, client: &ClientHandle, message: ServerMessage) {
        client.send(Outgoing::FromTable(self.table, message));
    }
}

//! A connection's own end of its place in the room.

use parlor_protocol::{Goodbye, Player, ServerMessage, Table, TableCode};

use super::ladder::Upload;
use super::lobby::client_handle::ClientHandle;
use super::lobby::directory::Lobby;
use super::lobby::outbox::{Outgoing, Overflow};
use super::lobby::table_handle::{Command, TableHandle};
use crate::storage::StorageError;

/// One admitted client in the room: which table it is at, and what it is to be sent next.
pub(crate) struct Participant<'a> {
    client: ClientHandle,
    lobby: &'a Lobby,
    /// The table that the client was last told it is at.
    table: Option<TableHandle>,
    pub(super) upload: Upload,
}

/// Why the room ends a connection. The player keeps any seat.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Disconnect {
    /// The client is to be sent this first.
    #[error("it was told: {0}")]
    Goodbye(Goodbye),
    #[error("it does not read what it is sent")]
    Overflow,
    #[error("it has to sign in again")]
    HungUp,
    #[error(transparent)]
    Storage(#[from] StorageError),
}

impl<'a> Participant<'a> {
    pub(super) fn new(client: ClientHandle, lobby: &'a Lobby) -> Self {
        Self { client, lobby, table: None, upload: Upload::None }
    }

    pub(crate) fn player(&self) -> Player {
        self.client.player()
    }

    pub(super) fn client(&self) -> &ClientHandle {
        &self.client
    }

    pub(super) fn table(&self) -> Option<&TableHandle> {
        self.table.as_ref()
    }

    /// Enters the lobby, and goes back to the player's seat. Gives its table, if they have one.
    pub(super) async fn enter(&self) -> Option<TableCode> {
        let table = self.lobby.enter(&self.client)?;
        table.execute(&self.client, Command::Return).await.ok().map(|()| table.code())
    }

    pub(super) fn exit(&mut self) {
        self.lobby.exit(&self.client);
        if self.client.only_looks() {
            return;
        }
        // The player may have a seat that the client has not been told of yet.
        for table in [self.table.take(), self.lobby.table_of(self.client.id())].iter().flatten() {
            table.detach(&self.client);
        }
    }

    /// Waits until [`Self::next_message`] is worth calling. It is safe to cancel.
    pub(crate) fn message_ready(&self) -> impl Future<Output = ()> {
        self.client.outbox().ready()
    }

    /// The next message for the client, if any is waiting.
    pub(crate) fn next_message(&mut self) -> Result<Option<ServerMessage>, Disconnect> {
        while let Some(item) =
            self.client.outbox().pop().map_err(|Overflow| Disconnect::Overflow)?
        {
            let message = match item {
                Outgoing::Goodbye(goodbye) => return Err(Disconnect::Goodbye(goodbye)),
                Outgoing::HangUp => return Err(Disconnect::HungUp),
                Outgoing::Notice(notice) => ServerMessage::Notice(notice),
                Outgoing::Tournament(report) => ServerMessage::Tournament(report),
                Outgoing::Greedy(update) => ServerMessage::Greedy(update),
                Outgoing::Arrival(snapshot) => {
                    self.arrive_at(&snapshot.table);
                    ServerMessage::Snapshot(snapshot)
                }
                Outgoing::FromTable(code, _) if !self.is_at(code) => continue,
                Outgoing::FromTable(_, message) => {
                    if let ServerMessage::Departed(_) = message {
                        self.return_to_lobby();
                    }
                    message
                }
            };
            return Ok(Some(message));
        }
        Ok(None)
    }

    fn is_at(&self, code: TableCode) -> bool {
        self.table.as_ref().is_some_and(|table| table.code() == code)
    }

    fn arrive_at(&mut self, table: &Table) {
        let former = self.table.replace(self.lobby.handle_for(table));
        if let Some(former) = former.filter(|former| former.id() != table.id) {
            former.detach(&self.client);
        }
        self.client.set_in_lobby(false);
    }

    fn return_to_lobby(&mut self) {
        self.table = None;
        self.client.set_in_lobby(true);
    }
}

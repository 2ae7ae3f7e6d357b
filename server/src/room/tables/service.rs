//! Opening tables, and bringing back those that were saved.

use std::sync::Arc;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Refusal, Settings, Table, TableCode, TableId, Target, Terms};
use parlor_rules::{Position, Rehearsal, Shoe};
use tracing::{Instrument, info, info_span};

use super::context::TableContext;
use super::invitations::Invitations;
use super::live::LiveTable;
use super::log::TableLog;
use super::task;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::table_handle::{Command, Inbox, TableHandle};

/// Starts the tasks of a room's tables. Clones serve the same room.
#[derive(Clone)]
pub(crate) struct Tables(Arc<TableContext>);

impl Tables {
    pub(crate) fn new(context: TableContext) -> Self {
        Self(Arc::new(context))
    }

    pub(crate) fn context(&self) -> &TableContext {
        &self.0
    }

    /// Takes back a table that was open when the server last stopped.
    pub(crate) fn restore(&self, log: TableLog) {
        let inbox = self.0.lobby.restore(log.table());
        self.spawn(log, Invitations::default(), inbox);
    }

    /// Opens a table, and seats its opener.
    pub(crate) async fn open(
        &self,
        opener: &ClientHandle,
        settings: Settings,
    ) -> Result<(), Refusal> {
        self.open_for(opener, settings, self.free_code(settings.private)?, &[], None).await
    }

    /// Opens a table under a code that its guests have been given, and seats its opener.
    pub(super) async fn open_for(
        &self,
        opener: &ClientHandle,
        settings: Settings,
        code: TableCode,
        guests: &[ClientHandle],
        earlier_target: Option<Target>,
    ) -> Result<(), Refusal> {
        self.0.groups.note_target(code, settings.game.target().or(earlier_target));
        self.create(opener, settings, Terms::default(), code, None, Invitations::to(guests)).await
    }

    /// Opens a public table under an id that the lobby has reserved, and seats the first of its players.
    pub(crate) async fn open_reserved(
        &self,
        id: TableId,
        first: &ClientHandle,
        game: GameSettings,
        terms: Terms,
    ) -> Result<TableHandle, Refusal> {
        let code = self.free_code(false)?;
        self.create(first, game.into(), terms, code, Some(id), Invitations::default()).await?;
        self.0.lobby.find(code)
    }

    pub(super) fn free_code(&self, private: bool) -> Result<TableCode, Refusal> {
        self.0.lobby.free_code(private, &mut self.0.rng.fork())
    }

    async fn create(
        &self,
        opener: &ClientHandle,
        settings: Settings,
        terms: Terms,
        code: TableCode,
        reserved_id: Option<TableId>,
        invitations: Invitations,
    ) -> Result<(), Refusal> {
        settings.game.check()?;
        let (handle, inbox) = self.0.lobby.register(opener, code, reserved_id)?;
        info!(table = handle.id().0, game = %settings.game, "opens a table");
        let rehearsal = self.0.rehearsal.as_ref();
        let terms = Terms { rehearsal: rehearsal.is_some(), ..terms };
        let table = Table::new(handle.id(), code, settings, terms);
        let shoe = rehearsal.map_or_else(|| Shoe::new(Arc::default()), Rehearsal::shoe);
        let seated = handle.execute(opener, Command::Join);
        self.spawn(TableLog::new(Position::new(table, shoe)), invitations, inbox);
        seated.await
    }

    fn spawn(&self, log: TableLog, invitations: Invitations, inbox: Inbox) {
        let (id, game) = (log.table().id.0, log.table().settings.game.name());
        let span = info_span!(parent: None, "table", id, game);
        // Boxed, since a future holds memory for a value in each place that it has been moved to.
        let live = Box::new(LiveTable::new(log, invitations, Arc::clone(&self.0)));
        self.0.shutdown.spawn(task::run(live, inbox).instrument(span));
    }
}

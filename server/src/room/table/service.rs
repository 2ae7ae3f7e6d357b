//! Opening tables, and bringing back those that were saved.

use std::collections::BTreeSet;
use std::sync::Arc;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{
    Notice, PlayerId, Refusal, SeatCount, Settings, Table, TableCode, TableId, Terms,
};
use tokio::time::Instant;
use tracing::{Instrument, info, info_span};

use super::context::TableContext;
use super::groups::Sequel;
use super::invitations::Invitations;
use super::live::LiveTable;
use super::log::TableLog;
use super::task;
use crate::game::rules::{Position, Rehearsal, Shoe};
use crate::room::client_handle::ClientHandle;
use crate::room::table_handle::{Command, Inbox, Invitation, TableHandle};

/// Starts the tasks of a room's tables. Clones serve the same room.
#[derive(Clone)]
pub(in crate::room) struct Tables(Arc<TableContext>);

/// The id and code of a public table that is yet to open, so that they can be saved beforehand.
#[derive(Clone, Copy)]
pub(in crate::room) struct Reservation {
    pub(in crate::room) id: TableId,
    pub(in crate::room) code: TableCode,
}

impl Tables {
    pub(in crate::room) fn new(context: TableContext) -> Self {
        Self(Arc::new(context))
    }

    /// Takes back a table that was open when the server last stopped.
    pub(in crate::room) fn restore(&self, log: TableLog) {
        let inbox = self.0.lobby.restore(log.table());
        self.spawn(log, Invitations::default(), inbox);
    }

    /// Opens a table, and seats its opener.
    pub(in crate::room) async fn open(
        &self,
        opener: &ClientHandle,
        settings: Settings,
    ) -> Result<(), Refusal> {
        let code = self.free_code(settings.private)?;
        self.create(opener, settings, Terms::default(), code, None, Invitations::default()).await
    }

    /// Moves the opener of the table `from` to a new one, and invites the others to follow.
    pub(in crate::room) async fn invite(
        &self,
        opener: &ClientHandle,
        from: &TableHandle,
        game: GameSettings,
    ) -> Result<(), Refusal> {
        let guests = self.guests(opener, from.code(), from.company().await);
        let (settings, code, invitation) = self.plan_sequel(opener, from.code(), game, guests)?;
        let invited = Invitations::to(&invitation.guests);
        from.execute(opener, Command::Invite(invitation)).await?;
        self.create(opener, settings, Terms::default(), code, None, invited).await
    }

    /// Opens a table for the people of `from`, where `caller` is or has just been, and invites them.
    pub(in crate::room) async fn regroup(
        &self,
        caller: &ClientHandle,
        from: TableCode,
        game: GameSettings,
    ) -> Result<(), Refusal> {
        let TableContext { lobby, groups, .. } = &*self.0;
        let (own_table, left_at) = match lobby.table_of(caller.id()) {
            Some(table) if table.code() == from => (Some(table), Some(Instant::now())),
            Some(table) => return Err(Refusal::AlreadySeated { code: table.code() }),
            None => (None, groups.left_at(caller.id(), from)),
        };
        let alone = Settings { game, private: from.is_private() };
        let Some(left_at) = left_at else { return self.open(caller, alone).await };
        // Two who choose the same game are to meet at one table.
        if let Some(sequel) = groups.sequel(from, game.kind()).and_then(|it| lobby.find(it).ok()) {
            if let Some(table) = &own_table {
                table.execute(caller, Command::LeaveIfIdle).await?;
            }
            return match sequel.execute(caller, Command::Join).await {
                Ok(()) => Ok(()),
                Err(_) => self.open(caller, alone).await,
            };
        }
        let mut company = groups.leavers_around(from, left_at);
        if let Ok(table) = lobby.find(from) {
            company.extend(table.company().await);
        }
        let guests = self.guests(caller, from, company);
        let (settings, code, invitation) = self.plan_sequel(caller, from, game, guests)?;
        if let Some(table) = &own_table {
            table.execute(caller, Command::Regroup(invitation.clone())).await?;
        }
        let invited = Invitations::to(&invitation.guests);
        self.create(caller, settings, Terms::default(), code, None, invited).await?;
        own_table.is_none().then(|| invitation.send());
        Ok(())
    }

    fn guests(
        &self,
        host: &ClientHandle,
        from: TableCode,
        company: Vec<PlayerId>,
    ) -> Vec<ClientHandle> {
        let others: BTreeSet<PlayerId> =
            company.into_iter().filter(|&it| it != host.id()).collect();
        self.0.lobby.free_to_follow(from, others.into_iter())
    }

    /// All is checked here, so that no one leaves a table for one that cannot open.
    fn plan_sequel(
        &self,
        host: &ClientHandle,
        from: TableCode,
        game: GameSettings,
        guests: Vec<ClientHandle>,
    ) -> Result<(Settings, TableCode, Invitation), Refusal> {
        game.check()?;
        let settings =
            Settings { game: with_room_for(host, &guests, game), private: from.is_private() };
        let code = self.free_code(settings.private)?;
        self.0.groups.note_sequel(Sequel { from, to: code, game: game.kind() });
        let notice = Notice::Invitation { from: host.player().name, code, game: settings.game };
        Ok((settings, code, Invitation { notice, guests }))
    }

    pub(in crate::room) fn reserve(&self) -> Result<Reservation, Refusal> {
        Ok(Reservation { id: self.0.lobby.reserve_id(), code: self.free_code(false)? })
    }

    /// Opens a table that was reserved, and seats the first of its players.
    pub(in crate::room) async fn open_reserved(
        &self,
        Reservation { id, code }: Reservation,
        first: &ClientHandle,
        game: GameSettings,
        terms: Terms,
    ) -> Result<(), Refusal> {
        self.create(first, game.into(), terms, code, Some(id), Invitations::default()).await
    }

    fn free_code(&self, private: bool) -> Result<TableCode, Refusal> {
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

/// The game with a place for everyone who could play it so. An older client gets what it asks for.
fn with_room_for(host: &ClientHandle, guests: &[ClientHandle], game: GameSettings) -> GameSettings {
    let roomiest = game.for_a_group_of(SeatCount::MAX);
    let coming = guests.iter().filter(|guest| guest.version().knows(&roomiest)).count();
    let people = SeatCount::clamped(u16::try_from(coming + 1).unwrap_or(u16::MAX));
    if host.version().has_matches() { game.for_a_group_of(people.max(game.seats())) } else { game }
}

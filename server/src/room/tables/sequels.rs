//! Taking the people of one table to another.

use std::collections::BTreeSet;
use std::sync::Arc;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Notice, PlayerId, Refusal, SeatCount, Settings, TableCode, Target};

use super::context::TableContext;
use super::groups::{Groups, Sequel};
use super::service::Tables;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::table_handle::{Command, Invitation, TableHandle};

pub(crate) struct Sequels {
    tables: Tables,
    lobby: Arc<Lobby>,
    groups: Arc<Groups>,
}

/// A table that is about to open, and who is to be told of it.
struct Plan {
    settings: Settings,
    code: TableCode,
    invitation: Invitation,
    /// What its people last played Pig to.
    earlier_target: Option<Target>,
}

impl Sequels {
    pub(crate) fn new(tables: Tables) -> Self {
        let TableContext { lobby, groups, .. } = tables.context();
        Self { lobby: lobby.clone(), groups: groups.clone(), tables }
    }

    /// Moves the opener of the table `from` to a new one, and invites all who are there to follow.
    pub(crate) async fn invite(
        &self,
        opener: &ClientHandle,
        from: &TableHandle,
        game: GameSettings,
    ) -> Result<(), Refusal> {
        let plan = self.plan(opener, from.code(), game, from.company().await)?;
        from.execute(opener, Command::Invite(plan.invitation.clone())).await?;
        self.open(opener, &plan).await
    }

    /// The same for anyone who is at `from` or has just left it, and for those who left with them.
    pub(crate) async fn regroup(
        &self,
        caller: &ClientHandle,
        from: TableCode,
        game: GameSettings,
    ) -> Result<(), Refusal> {
        let now = self.tables.context().clock.now();
        let (own_table, left_at) = match self.lobby.table_of(caller.id()) {
            Some(table) if table.code() == from => (Some(table), Some(now)),
            Some(table) => return Err(Refusal::AlreadySeated { code: table.code() }),
            None => (None, self.groups.left_at(caller.id(), from, now)),
        };
        let alone = Settings { game, private: from.is_private() };
        let Some(left_at) = left_at else { return self.tables.open(caller, alone).await };
        if own_table.is_none() && self.go_back(caller, from, game).await.is_some() {
            return Ok(());
        }
        // Two who choose the same game are to meet at one table.
        let sequel = self.groups.sequel(from, game.kind()).and_then(|it| self.lobby.find(it).ok());
        if let Some(sequel) = sequel {
            if let Some(table) = own_table {
                table.execute(caller, Command::LeaveIfIdle).await?;
            }
            return match sequel.execute(caller, Command::Join).await {
                Ok(()) => Ok(()),
                Err(_) => self.tables.open(caller, alone).await,
            };
        }
        let mut company = self.groups.leavers_around(from, left_at);
        if let Ok(table) = self.lobby.find(from) {
            company.extend(table.company().await);
        }
        let plan = self.plan(caller, from, game, company)?;
        match own_table {
            Some(table) => {
                table.execute(caller, Command::Regroup(plan.invitation.clone())).await?;
                self.open(caller, &plan).await
            }
            None => self.open(caller, &plan).await.map(|()| plan.invitation.send()),
        }
    }

    /// Takes a leaver back to table `from`, if the others still play `game` there and have room.
    async fn go_back(
        &self,
        caller: &ClientHandle,
        from: TableCode,
        game: GameSettings,
    ) -> Option<()> {
        let table = self.lobby.find(from).ok()?;
        let played = table.inspect().await.ok()?.settings.game;
        (played == game.for_a_group_of(played.seats())).then_some(())?;
        table.execute(caller, Command::Join).await.ok()
    }

    /// All is checked here, so that no one leaves a table for one that cannot open.
    fn plan(
        &self,
        caller: &ClientHandle,
        from: TableCode,
        game: GameSettings,
        company: Vec<PlayerId>,
    ) -> Result<Plan, Refusal> {
        game.check()?;
        let others: BTreeSet<_> = company.into_iter().filter(|&it| it != caller.id()).collect();
        let guests = self.lobby.free_to_follow(from, others.into_iter());
        let (game, private) = (with_room_for(&guests, game), from.is_private());
        let code = self.tables.free_code(private)?;
        let notice = Notice::Invitation { from: caller.player().name, code, game };
        self.groups.note_sequel(Sequel { from, to: code, game: game.kind() });
        Ok(Plan {
            settings: Settings { game, private },
            code,
            invitation: Invitation { notice, guests },
            earlier_target: self.groups.target_at(from),
        })
    }

    async fn open(&self, caller: &ClientHandle, plan: &Plan) -> Result<(), Refusal> {
        let &Plan { settings, code, ref invitation, earlier_target } = plan;
        self.tables.open_for(caller, settings, code, &invitation.guests, earlier_target).await
    }
}

/// The game with a place for every guest who could take it. A bot declines every invitation.
fn with_room_for(guests: &[ClientHandle], game: GameSettings) -> GameSettings {
    let could_come = |it: &&ClientHandle| !it.player().name.is_bot();
    let people = u16::try_from(1 + guests.iter().filter(could_come).count()).unwrap_or(u16::MAX);
    game.for_a_group_of(SeatCount::clamped(people).max(game.seats()))
}

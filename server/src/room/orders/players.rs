//! What the host can do about one player. Each method gives the report that the host is shown.

use parlor_protocol::{
    Goodbye, GreedyRequest, Name, Notice, Player, PlayerId, Refusal, TournamentReport,
};

use crate::room::greedy::Greedy;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::table_handle::Control;
use crate::room::people::operator::Operator;
use crate::room::services::Services;
use crate::room::tournaments::{Tournaments, orders};
use crate::storage::Store;
use crate::storage::records::account::{Account, Sanction};

#[derive(Clone, Copy)]
pub(super) struct Players<'a> {
    pub(super) store: &'a Store,
    pub(super) lobby: &'a Lobby,
    pub(super) tournaments: &'a Tournaments,
    pub(super) greedy: &'a Greedy,
}

impl<'a> Players<'a> {
    pub(super) fn of(Services { store, lobby, tournaments, greedy, .. }: &'a Services) -> Self {
        Self { store, lobby, tournaments, greedy }
    }

    pub(super) async fn mute(&self, name: &Name, muted: bool) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        self.store.set_sanction(player.id, Sanction::Muted, muted).await?;
        match self.lobby.client(player.id) {
            Some(client) => {
                client.set_muted(muted);
                client.notify(if muted { Notice::Muted } else { Notice::Unmuted });
            }
            // Someone who is muted is told so on every arrival.
            None if muted => {}
            None => self.store.tell_on_return(player.id, Notice::Unmuted).await?,
        }
        Ok(format!("{player} {}.", if muted { "is muted" } else { "can chat again" }))
    }

    /// Has the player's connection and games, and what they have said, go by a new name.
    pub(super) async fn show_name(&self, renamed: Player) -> Result<(), Refusal> {
        if let Some(client) = self.lobby.client(renamed.id) {
            client.set_name(renamed.name.clone());
            client.notify(Notice::Renamed(renamed.name.clone()));
        }
        self.lobby.notify_all(&Notice::NameChanged(renamed.clone()));
        self.tournaments.rename(renamed.clone()).await;
        self.greedy.rename(renamed.clone());
        self.control_table_of(renamed.id, Control::Rename(renamed)).await
    }

    pub(super) async fn kick(&self, by: Operator, name: &Name) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        self.check_is_not_the_host(by, player.id)?;
        // A sleeping phone can seem to be connected, and never see the goodbye.
        self.store.tell_on_return(player.id, Notice::WasKicked).await?;
        self.expel(by, &player, Goodbye::Kicked).await?;
        let tip = by.tip(" /ban keeps someone out.");
        Ok(format!("{player} is sent out, and can come back.{tip}"))
    }

    pub(super) async fn ban(
        &self,
        by: Operator,
        name: &Name,
        banned: bool,
    ) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        self.check_is_not_the_host(by, player.id)?;
        self.store.set_sanction(player.id, Sanction::Banned, banned).await?;
        if !banned {
            let is_out =
                |it: TournamentReport| it.has_games_to_pair() && it.removed.contains(&player.id);
            let advice = match self.tournaments.report().is_some_and(is_out) {
                true => by.tip(" /restore-entrant lets them back into the tournament."),
                false => "",
            };
            return Ok(format!("{player} may come back.{advice}"));
        }
        let also = self.expel(by, &player, Goodbye::Banned).await?;
        let tip = by.tip(" To stop a return under another name: /new-names off.");
        Ok(format!("{player} is banned.{tip}\n{also}"))
    }

    pub(super) async fn remove_entrant(
        &self,
        by: Operator,
        name: &Name,
        removed: bool,
    ) -> Result<String, Refusal> {
        let Account { player, banned, .. } = self.account(name).await?;
        match (removed, banned) {
            (true, _) => orders::remove(self.tournaments, &player, by).await,
            (false, true) => {
                let tip = by.tip(" /unban them first.");
                Ok(format!("{player} is banned, and could not play.{tip}"))
            }
            (false, false) => orders::restore(self.tournaments, &player).await,
        }
    }

    pub(super) async fn release(&self, name: &Name) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        if self.lobby.client(player.id).is_some() {
            return Err(Refusal::StillConnected);
        }
        self.store.release(player.id).await?;
        Ok(format!(
            "{player} is released. The next person to ask for that name gets it, with its seat and history."
        ))
    }

    pub(super) async fn release_all_offline(&self) -> Result<String, Refusal> {
        let online = self.lobby.clients().iter().map(ClientHandle::id).collect();
        let count = self.store.release_all_but(online).await?;
        Ok(format!("Names released: {count}. Each goes to the next person who asks for it."))
    }

    /// Ends a player's connection, and takes their seat. If it is for good, they first leave the
    /// tournament, so that no rival loses by it. Gives the report of that, or else an empty one.
    pub(super) async fn expel(
        &self,
        by: Operator,
        player: &Player,
        why: Goodbye,
    ) -> Result<String, Refusal> {
        self.lobby.disconnect(player.id, None, &why);
        let report = match why {
            Goodbye::Banned | Goodbye::Forgotten => {
                orders::remove(self.tournaments, player, by).await
            }
            _ => Ok(String::new()),
        };
        self.control_table_of(player.id, Control::Eject(player.id)).await?;
        self.greedy.play(player.clone(), GreedyRequest::Leave).await?;
        match report {
            Err(Refusal::NoTournament | Refusal::NotAnEntrant { .. }) => Ok(String::new()),
            report => report,
        }
    }

    async fn control_table_of(&self, player: PlayerId, control: Control) -> Result<(), Refusal> {
        let Some(table) = self.lobby.table_of(player) else { return Ok(()) };
        table.control_if_open(control).await
    }

    async fn account(&self, name: &Name) -> Result<Account, Refusal> {
        let account = self.store.account_named(name).await?;
        account.ok_or_else(|| Refusal::NoSuchPlayer { name: name.clone() })
    }

    pub(super) async fn find(&self, name: &Name) -> Result<Player, Refusal> {
        Ok(self.account(name).await?.player)
    }

    /// The page does not know which host is using it, so it spares them all.
    pub(super) fn check_is_not_the_host(
        &self,
        by: Operator,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let is_the_host = match by {
            Operator::Terminal(host) => player == host,
            Operator::Page => self.lobby.client(player).is_some_and(|client| client.is_host()),
        };
        if is_the_host { Err(Refusal::NotOnYourself) } else { Ok(()) }
    }
}

//! The host's controls. Each change is saved before it takes effect.

mod status;

use std::net::IpAddr;
use std::sync::Arc;

use parlor_protocol::{
    Goodbye, Name, Notice, Order, Player, PlayerId, Refusal, Text, TournamentGame, TournamentReport,
};
use tracing::info;

use super::auth::is_reserved;
use super::client_handle::ClientHandle;
use super::lobby::Lobby;
use super::metrics::Metrics;
use super::restrictions::ActiveRestrictions;
use super::table_handle::Control;
use super::tournament::{Tournaments, orders};
use super::warnings::Warnings;
use crate::storage::Store;
use crate::storage::records::account::{Account, Sanction};

/// Carries out the host's orders. The method for each gives the report that the host is shown.
pub(super) struct Admin {
    store: Store,
    lobby: Arc<Lobby>,
    restrictions: Arc<ActiveRestrictions>,
    tournaments: Arc<Tournaments>,
    metrics: Arc<Metrics>,
    warnings: Arc<Warnings>,
}

impl Admin {
    pub(super) fn new(
        store: Store,
        lobby: Arc<Lobby>,
        restrictions: Arc<ActiveRestrictions>,
        tournaments: Arc<Tournaments>,
        metrics: Arc<Metrics>,
        warnings: Arc<Warnings>,
    ) -> Self {
        Self { store, lobby, restrictions, tournaments, metrics, warnings }
    }

    /// Carries out an order if it is the host's, and reports what was done.
    pub(super) async fn apply_order(
        &self,
        from: &ClientHandle,
        order: Order,
    ) -> Result<Vec<Text>, Refusal> {
        if !from.is_host() {
            return Err(Refusal::NotHost);
        }
        info!(?order, "the host gives an order");
        let (host, tournaments) = (from.id(), &self.tournaments);
        let report = match order {
            Order::Announce(text) => self.announce(text),
            Order::Mute { name, muted } => self.mute(&name, muted).await?,
            Order::Rename { name, to } => self.rename(&name, to).await?,
            Order::Kick(name) => self.kick(host, &name).await?,
            Order::Ban { name, banned } => self.ban(host, &name, banned).await?,
            Order::Trace(name) => self.trace(&name).await?,
            Order::BanAddress { address, banned } => {
                self.ban_address(address.to_canonical(), banned).await?
            }
            Order::Restrictions => self.list_restrictions().await?,
            Order::AllowChat(allowed) => {
                self.restrictions.update(|it| it.no_chat = !allowed).await?;
                self.announce(Text::lossy(if allowed { "Chat is on." } else { "Chat is off." }))
            }
            Order::AllowNewNames(allowed) => {
                self.restrictions.update(|it| it.no_new_names = !allowed).await?;
                format!("The room is {} to new names.", if allowed { "open" } else { "closed" })
            }
            Order::CloseTable(code) => {
                self.lobby.find(code)?.control(Control::Close).await?;
                format!("Table {code} is closed, and its bets are returned.")
            }
            Order::Release(name) => self.release(&name).await?,
            Order::ReleaseAllOffline => self.release_all_offline().await?,
            Order::Status => status::report(&self.lobby, &self.metrics, &self.warnings),
            Order::OpenTournament { target, rounds } => {
                orders::open(tournaments, TournamentGame::Pig(target), rounds).await?
            }
            Order::OpenMatchTournament { length, rounds } => {
                orders::open(tournaments, TournamentGame::Match(length), rounds).await?
            }
            Order::StartTournament => orders::start(tournaments).await?,
            Order::EndTournament => orders::end(tournaments, &self.lobby, None).await?,
            Order::EndTournamentEarly(early) => {
                orders::end(tournaments, &self.lobby, Some(early)).await?
            }
            Order::RemoveEntrant { name, removed } => self.remove_entrant(&name, removed).await?,
            _ => return Err(Refusal::Unsupported),
        };
        Ok(report.lines().map(Text::lossy).collect())
    }

    /// The host is sent the announcement like anyone else, so the report is empty.
    fn announce(&self, text: Text) -> String {
        self.lobby.notify_all(&Notice::Announcement(text));
        String::new()
    }

    async fn mute(&self, name: &Name, muted: bool) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        self.store.set_sanction(player.id, Sanction::Muted, muted).await?;
        if let Some(client) = self.lobby.client(player.id) {
            client.set_muted(muted);
        }
        Ok(format!("{player} {}.", if muted { "is muted" } else { "can chat again" }))
    }

    async fn rename(&self, name: &Name, to: Name) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        if is_reserved(&to) || !self.store.rename(player.id, to.clone()).await? {
            return Err(Refusal::NameUnavailable);
        }
        if let Some(client) = self.lobby.client(player.id) {
            client.set_name(to.clone());
            client.notify(Notice::Renamed(to.clone()));
        }
        let renamed = Player { id: player.id, name: to.clone() };
        self.tournaments.rename(renamed.clone()).await;
        self.control_table_of(player.id, Control::Rename(renamed)).await?;
        Ok(format!("{player} is now called {to}."))
    }

    async fn kick(&self, host: PlayerId, name: &Name) -> Result<String, Refusal> {
        let player = self.find_other_than(host, name).await?;
        self.expel(&player, Goodbye::Kicked).await?;
        Ok(format!("{player} is sent out, and can come back. /ban keeps someone out."))
    }

    async fn ban(&self, host: PlayerId, name: &Name, banned: bool) -> Result<String, Refusal> {
        let player = self.find_other_than(host, name).await?;
        self.store.set_sanction(player.id, Sanction::Banned, banned).await?;
        if !banned {
            let is_out = |it: TournamentReport| {
                it.info.has_rounds_to_pair() && it.removed.contains(&player.id)
            };
            let advice = match self.tournaments.report().is_some_and(is_out) {
                true => " /restore-entrant lets them back into the tournament.",
                false => "",
            };
            return Ok(format!("{player} may come back.{advice}"));
        }
        let also = self.expel(&player, Goodbye::Banned).await?;
        Ok(format!(
            "{player} is banned. To stop a return under another name: /new-names off.\n{also}"
        ))
    }

    async fn remove_entrant(&self, name: &Name, removed: bool) -> Result<String, Refusal> {
        let Account { player, banned, .. } = self.account(name).await?;
        match (removed, banned) {
            (true, _) => orders::remove(&self.tournaments, &self.lobby, &player).await,
            (false, true) => {
                Ok(format!("{player} is banned, and could not play. /unban them first."))
            }
            (false, false) => orders::restore(&self.tournaments, &player).await,
        }
    }

    async fn trace(&self, name: &Name) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        let Some(address) = self.lobby.client(player.id).map(|client| client.address()) else {
            return Ok(format!("{player} is not connected, and addresses are not kept."));
        };
        let hit = short_list(self.clients_at(address).iter().map(ClientHandle::player));
        Ok(format!(
            "{player} is at {address}. Banning it would hit: {hit}.\nTo do that: /ban-address {address}"
        ))
    }

    async fn ban_address(&self, address: IpAddr, banned: bool) -> Result<String, Refusal> {
        if !banned {
            self.restrictions.update(|it| _ = it.banned_addresses.remove(&address)).await?;
            return Ok(format!("{address} may connect again."));
        }
        self.restrictions.update(|it| _ = it.banned_addresses.insert(address)).await?;
        let hit = self.clients_at(address);
        for client in &hit {
            self.expel(&client.player(), Goodbye::Banned).await?;
        }
        let names = short_list(hit.iter().map(ClientHandle::player));
        Ok(format!("{address} is banned. Sent out: {names}."))
    }

    async fn list_restrictions(&self) -> Result<String, Refusal> {
        let banned = short_list(self.store.sanctioned(Sanction::Banned).await?.into_iter());
        let muted = short_list(self.store.sanctioned(Sanction::Muted).await?.into_iter());
        let current = self.restrictions.current();
        let addresses = short_list(current.banned_addresses.iter());
        let [chat, names] =
            [current.no_chat, current.no_new_names].map(|off| if off { "off" } else { "on" });
        Ok(format!(
            "Banned: {banned}.\nBanned addresses: {addresses}.\nMuted: {muted}.\nChat: {chat}. New names: {names}."
        ))
    }

    async fn release(&self, name: &Name) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        if self.lobby.client(player.id).is_some() {
            return Err(Refusal::StillConnected);
        }
        self.store.release(player.id).await?;
        Ok(format!(
            "{player} is released. The next person to ask for that name gets it, with its seat and history."
        ))
    }

    async fn release_all_offline(&self) -> Result<String, Refusal> {
        let online = self.lobby.clients().iter().map(ClientHandle::id).collect();
        let count = self.store.release_all_but(online).await?;
        Ok(format!("Names released: {count}. Each goes to the next person who asks for it."))
    }

    /// Ends a player's connection, and takes their seat. A ban takes them out of the tournament
    /// first, so that no one wins by it, and then there is that to report.
    async fn expel(&self, player: &Player, why: Goodbye) -> Result<String, Refusal> {
        if let Some(client) = self.lobby.client(player.id) {
            client.close(why.clone());
        }
        let report = match why {
            Goodbye::Banned => orders::remove(&self.tournaments, &self.lobby, player).await,
            _ => Ok(String::new()),
        };
        self.control_table_of(player.id, Control::Eject(player.id)).await?;
        match report {
            Err(Refusal::NoTournament | Refusal::NotAnEntrant { .. }) => Ok(String::new()),
            report => report,
        }
    }

    async fn control_table_of(&self, player: PlayerId, control: Control) -> Result<(), Refusal> {
        let Some(table) = self.lobby.table_of(player) else { return Ok(()) };
        match table.control(control).await {
            // They have just left by themselves.
            Err(Refusal::NoSuchTable { .. }) => Ok(()),
            answer => answer,
        }
    }

    async fn account(&self, name: &Name) -> Result<Account, Refusal> {
        let account = self.store.account_named(name).await?;
        account.ok_or_else(|| Refusal::NoSuchPlayer { name: name.clone() })
    }

    async fn find(&self, name: &Name) -> Result<Player, Refusal> {
        Ok(self.account(name).await?.player)
    }

    async fn find_other_than(&self, host: PlayerId, name: &Name) -> Result<Player, Refusal> {
        Some(self.find(name).await?)
            .filter(|player| player.id != host)
            .ok_or(Refusal::NotOnYourself)
    }

    /// The host's key gets past any ban, so the host is never among them.
    fn clients_at(&self, address: IpAddr) -> Vec<ClientHandle> {
        self.lobby
            .clients()
            .into_iter()
            .filter(|it| it.address() == address && !it.is_host())
            .collect()
    }
}

/// A list that fits on one line.
fn short_list(all: impl ExactSizeIterator<Item = impl ToString>) -> String {
    const NAMED: usize = 10;
    let count = all.len();
    let named = all.take(NAMED).map(|one| one.to_string()).collect::<Vec<_>>().join(", ");
    match count {
        0 => "none".to_owned(),
        1..=NAMED => named,
        _ => format!("{named} and {} more", count - NAMED),
    }
}

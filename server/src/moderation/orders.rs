//! The host's controls. Each change is saved before it takes effect.

use std::net::IpAddr;

use parlor_protocol::{Goodbye, Name, Notice, Order, Player, PlayerId, Refusal, Text};
use tracing::info;

use super::Restrictions;
use super::status::status;
use crate::connection::Guest;
use crate::door::poses_as_the_house;
use crate::room::Room;
use crate::storage::records::account::Sanction;
use crate::table::Command;

/// Carries out an order, and reports what was done.
pub(crate) async fn obey(room: &Room, host: &Guest, order: Order) -> Result<Vec<Text>, Refusal> {
    if !host.is_host() {
        return Err(Refusal::NotHost);
    }
    info!(?order, "the host gives an order");
    let desk = Desk { room, host };
    let report = match order {
        Order::Announce(text) => desk.announce(text),
        Order::Mute { name, muted } => desk.mute(&name, muted).await?,
        Order::Rename { name, to } => desk.rename(&name, to).await?,
        Order::Kick(name) => desk.kick(&name).await?,
        Order::Ban { name, banned } => desk.ban(&name, banned).await?,
        Order::Trace(name) => desk.trace(&name).await?,
        Order::BanAddress { address, banned } => {
            desk.ban_address(address.to_canonical(), banned).await?
        }
        Order::Restrictions => desk.restrictions().await?,
        Order::AllowChat(allowed) => {
            desk.restrict(|it| it.no_chat = !allowed).await?;
            desk.announce(Text::lossy(if allowed { "Chat is on." } else { "Chat is off." }))
        }
        Order::AllowNewNames(allowed) => {
            desk.restrict(|it| it.no_new_names = !allowed).await?;
            format!("The room is {} to new names.", if allowed { "open" } else { "closed" })
        }
        Order::CloseTable(code) => {
            room.lobby.find(code)?.ask(host, Command::Close).await?;
            format!("Table {code} is closed, and its bets are returned.")
        }
        Order::Release(name) => desk.release(&name).await?,
        Order::ReleaseAllOffline => {
            let online = room.lobby.guests().iter().map(Guest::id).collect();
            let count = room.store.release_all_but(online).await?;
            format!("Names released: {count}. Each goes to the next person who asks for it.")
        }
        Order::Status => status(room),
        Order::OpenTournament { target, rounds } => {
            room.director.open(room, target, rounds).await?
        }
        Order::StartTournament => room.director.start(room).await?,
        Order::EndTournament => room.director.end(room).await?,
        _ => return Err(Refusal::Unsupported),
    };
    Ok(report.lines().map(Text::lossy).collect())
}

struct Desk<'a> {
    room: &'a Room,
    host: &'a Guest,
}

impl Desk<'_> {
    fn announce(&self, text: Text) -> String {
        let notice = Notice::Announcement(text);
        self.room.lobby.guests().iter().for_each(|guest| guest.notify(notice.clone()));
        String::new()
    }

    async fn mute(&self, name: &Name, muted: bool) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        self.room.store.set_sanction(player.id, Sanction::Muted, muted).await?;
        if let Some(guest) = self.room.lobby.guest(player.id) {
            guest.standing().muted = muted;
        }
        Ok(format!("{player} {}.", if muted { "is muted" } else { "can chat again" }))
    }

    async fn rename(&self, name: &Name, to: Name) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        if poses_as_the_house(&to) || !self.room.store.rename(player.id, to.clone()).await? {
            return Err(Refusal::NameUnavailable);
        }
        if let Some(guest) = self.room.lobby.guest(player.id) {
            guest.standing().name = to.clone();
            guest.notify(Notice::Renamed(to.clone()));
        }
        self.at_their_table(player.id, Command::Rename(Player { id: player.id, name: to.clone() }))
            .await?;
        Ok(format!("{player} is now called {to}."))
    }

    async fn kick(&self, name: &Name) -> Result<String, Refusal> {
        let player = self.find_other(name).await?;
        self.send_out(player.id, Goodbye::Kicked).await?;
        Ok(format!("{player} is sent out, and can come back. /ban keeps someone out."))
    }

    async fn ban(&self, name: &Name, banned: bool) -> Result<String, Refusal> {
        let player = self.find_other(name).await?;
        self.room.store.set_sanction(player.id, Sanction::Banned, banned).await?;
        if !banned {
            return Ok(format!("{player} may come back."));
        }
        self.send_out(player.id, Goodbye::Banned).await?;
        Ok(format!("{player} is banned. To stop a return under another name: /new-names off."))
    }

    async fn trace(&self, name: &Name) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        let Some(address) = self.room.lobby.guest(player.id).map(|guest| guest.address()) else {
            return Ok(format!("{player} is not connected, and addresses are not kept."));
        };
        let hit = roll_call(self.guests_at(address).iter().map(Guest::player));
        Ok(format!(
            "{player} is at {address}. Banning it would hit: {hit}.\nTo do that: /ban-address {address}"
        ))
    }

    async fn ban_address(&self, address: IpAddr, banned: bool) -> Result<String, Refusal> {
        if !banned {
            self.restrict(|it| _ = it.banned_addresses.remove(&address)).await?;
            return Ok(format!("{address} may connect again."));
        }
        self.restrict(|it| _ = it.banned_addresses.insert(address)).await?;
        let hit = self.guests_at(address);
        for guest in &hit {
            self.send_out(guest.id(), Goodbye::Banned).await?;
        }
        Ok(format!("{address} is banned. Sent out: {}.", roll_call(hit.iter().map(Guest::player))))
    }

    async fn restrictions(&self) -> Result<String, Refusal> {
        let banned = roll_call(self.room.store.sanctioned(Sanction::Banned).await?.into_iter());
        let muted = roll_call(self.room.store.sanctioned(Sanction::Muted).await?.into_iter());
        let in_force = self.room.policy.in_force();
        let addresses = roll_call(in_force.banned_addresses.iter());
        let [chat, names] =
            [in_force.no_chat, in_force.no_new_names].map(|off| if off { "off" } else { "on" });
        Ok(format!(
            "Banned: {banned}.\nBanned addresses: {addresses}.\nMuted: {muted}.\nChat: {chat}. New names: {names}."
        ))
    }

    async fn release(&self, name: &Name) -> Result<String, Refusal> {
        let player = self.find(name).await?;
        if self.room.lobby.guest(player.id).is_some() {
            return Err(Refusal::StillConnected);
        }
        self.room.store.release(player.id).await?;
        Ok(format!(
            "{player} is released. The next person to ask for that name gets it, with its seat and history."
        ))
    }

    async fn restrict(&self, change: impl FnOnce(&mut Restrictions)) -> Result<(), Refusal> {
        let _turn = self.room.policy.changing.lock().await;
        let mut changed = self.room.policy.in_force().clone();
        change(&mut changed);
        self.room.store.set_restrictions(changed.clone()).await?;
        *self.room.policy.in_force() = changed;
        Ok(())
    }

    async fn send_out(&self, player: PlayerId, why: Goodbye) -> Result<(), Refusal> {
        self.room.lobby.guest(player).inspect(|guest| guest.dismiss(why));
        self.at_their_table(player, Command::Eject(player)).await
    }

    async fn at_their_table(&self, player: PlayerId, command: Command) -> Result<(), Refusal> {
        let Some(table) = self.room.lobby.table_of(player) else { return Ok(()) };
        match table.ask(self.host, command).await {
            // They have just left by themselves.
            Err(Refusal::NoSuchTable { .. }) => Ok(()),
            answer => answer,
        }
    }

    async fn find(&self, name: &Name) -> Result<Player, Refusal> {
        let account = self.room.store.account_named(name).await?;
        account
            .map(|account| account.player)
            .ok_or_else(|| Refusal::NoSuchPlayer { name: name.clone() })
    }

    async fn find_other(&self, name: &Name) -> Result<Player, Refusal> {
        Some(self.find(name).await?)
            .filter(|player| player.id != self.host.id())
            .ok_or(Refusal::NotOnYourself)
    }

    /// The host's key gets past any ban, so the host is never among them.
    fn guests_at(&self, address: IpAddr) -> Vec<Guest> {
        self.room
            .lobby
            .guests()
            .into_iter()
            .filter(|it| it.address() == address && !it.is_host())
            .collect()
    }
}

/// A list that fits on one line.
fn roll_call(all: impl ExactSizeIterator<Item = impl ToString>) -> String {
    const NAMED: usize = 10;
    let count = all.len();
    let named = all.take(NAMED).map(|one| one.to_string()).collect::<Vec<_>>().join(", ");
    match count {
        0 => "none".to_owned(),
        1..=NAMED => named,
        _ => format!("{named} and {} more", count - NAMED),
    }
}

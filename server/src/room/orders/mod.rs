//! The host's orders. Each change is saved before it takes effect.

mod erasure;
mod identities;
mod overview;
mod players;
mod status;

use std::net::IpAddr;

use identities::Identities;
use parlor_protocol::{
    Goodbye, GreedyOrder, Name, Notice, Order, Refusal, Rounds, TableCode, Text, TournamentGame,
};
use players::Players;
use tracing::info;

use super::lobby::client_handle::ClientHandle;
use super::lobby::table_handle::Control;
use super::people::operator::Operator;
use super::services::Services;
use super::short_list::short_list;
use super::tournaments::orders;
use crate::storage::records::account::Sanction;

pub(super) use erasure::finish_forgetting;
pub(crate) use overview::{Overview, Person};

/// Carries out the host's orders. The method for each gives the report that the host is shown.
pub(super) struct Orders<'a>(pub(super) &'a Services);

impl Orders<'_> {
    /// Carries out an order, and reports what was done. The caller has checked that it is the host's.
    pub(super) async fn apply_order(
        &self,
        by: Operator,
        order: Order,
    ) -> Result<Vec<Text>, Refusal> {
        match order {
            Order::Forget(_) => info!("the host forgets a player"),
            Order::Link { .. } => info!("the host links a player to the class list"),
            _ => info!(?order, "the host gives an order"),
        }
        let changes_the_ladder = matches!(
            order,
            Order::Ladder(_) | Order::Rename { .. } | Order::Merge { .. } | Order::Forget(_)
        );
        let outcome = self.carry_out(by, order).await;
        // Even an order that has failed may have been saved.
        if changes_the_ladder {
            self.0.ladder.forget_standings().await;
        }
        match outcome {
            Ok(report) => Ok(report.lines().map(Text::lossy).collect()),
            // The usual words say to tell the host.
            Err(Refusal::NotSaved) => Err(Refusal::OrderNotSaved),
            Err(refusal) => Err(refusal),
        }
    }

    async fn carry_out(&self, by: Operator, order: Order) -> Result<String, Refusal> {
        let Services { announcer, auth, chat, ladder, tournaments, .. } = self.0;
        let players = Players::of(self.0);
        let identities = Identities { players, claims: &auth.claims };
        Ok(match order {
            Order::Pause(words) => announcer.pause(words).await?,
            Order::Resume => announcer.resume().await?,
            Order::Announce(text) => announcer.announce(text).await?,
            Order::AllowSound(allowed) => announcer.allow_sound(allowed).await?,
            Order::TakeDown => announcer.take_down().await?,
            Order::RemoveLine { name, number } => {
                chat.remove_line(&players.find(&name).await?, number)?;
                "That line is off every screen.".to_owned()
            }
            Order::Mute { name, muted } => players.mute(&name, muted).await?,
            Order::LetIn(whom) => identities.answer_claims(by, &whom, true),
            Order::TurnAway(whom) => identities.answer_claims(by, &whom, false),
            Order::ResetPin(name) => identities.reset_pin(&name).await?,
            Order::Rename { name, to } => identities.rename(&name, to).await?,
            Order::Merge { name, into } => identities.merge(by, &name, &into).await?,
            Order::Link { name, student } => identities.link(&name, student).await?,
            Order::Unlink(name) => identities.unlink(&name).await?,
            Order::Missing => identities.missing().await?,
            Order::Kick(name) => players.kick(by, &name).await?,
            Order::Ban { name, banned } => players.ban(by, &name, banned).await?,
            Order::Release(name) => players.release(&name).await?,
            Order::ReleaseAllOffline => players.release_all_offline().await?,
            Order::Forget(name) => erasure::forget(self.0, by, &name).await?,
            Order::Trace(name) => self.trace(&name).await?,
            Order::BanAddress { address, banned } => {
                self.ban_address(by, address.to_canonical(), banned).await?
            }
            Order::Restrictions => self.list_restrictions().await?,
            Order::AllowChat(allowed) => self.allow_chat(allowed).await?,
            Order::AllowNewNames(allowed) => self.allow_new_names(allowed).await?,
            Order::FilterWords(is_on) => self.filter_words(is_on).await?,
            Order::AllowName(name) => self.allow_name(&name).await?,
            Order::CloseTable(code) => self.close_a_table(code).await?,
            Order::Status => status::report(&self.0.lobby, self.0.metrics(), &self.0.warnings),
            Order::Greedy(order) => self.order_greedy(by, order).await?,
            Order::Ladder(order) => self.tell_everyone(ladder.order(order).await?),
            Order::OpenTournament { target, rounds } => {
                self.open_a_tournament(by, TournamentGame::Pig(target), rounds).await?
            }
            Order::OpenMatchTournament { length, rounds } => {
                self.open_a_tournament(by, TournamentGame::Match(length), rounds).await?
            }
            Order::OpenTimedTournament { target, minutes } => {
                let game = TournamentGame::TimedPig { target, minutes };
                self.open_a_tournament(by, game, Rounds::MIN).await?
            }
            Order::StartTournament => orders::start(tournaments).await?,
            Order::EndTournament => orders::end(tournaments, None).await?,
            Order::EndTournamentEarly(early) => orders::end(tournaments, Some(early)).await?,
            Order::RemoveEntrant { name, removed } => {
                players.remove_entrant(by, &name, removed).await?
            }
        })
    }

    async fn open_a_tournament(
        &self,
        by: Operator,
        game: TournamentGame,
        rounds: Rounds,
    ) -> Result<String, Refusal> {
        if self.0.greedy.is_under_way() {
            return Err(Refusal::GreedyUnderWay);
        }
        let report = orders::open(&self.0.tournaments, game, rounds, by).await?;
        // The board is needed now, and there may be no finished game on it to take off.
        let _ = self.0.greedy.order(GreedyOrder::End, None).await;
        Ok(report)
    }

    async fn order_greedy(&self, by: Operator, order: GreedyOrder) -> Result<String, Refusal> {
        if matches!(order, GreedyOrder::Start { .. }) && self.0.tournaments.unfinished().is_ok() {
            return Err(Refusal::TournamentUnderWay);
        }
        let host = match by {
            Operator::Terminal(host) => self.0.lobby.client(host).map(|client| client.player()),
            Operator::Page => None,
        };
        self.0.greedy.order(order, host).await
    }

    async fn allow_chat(&self, allowed: bool) -> Result<String, Refusal> {
        self.0.restrictions.update(|it| it.no_chat = !allowed).await?;
        Ok(self.tell_everyone(&format!("Chat is {}.", on_or_off(allowed))))
    }

    /// The host is told with the rest, so the report is empty.
    fn tell_everyone(&self, news: &str) -> String {
        self.0.lobby.notify_all(&Notice::News(Text::lossy(news)));
        String::new()
    }

    async fn close_a_table(&self, code: TableCode) -> Result<String, Refusal> {
        self.0.lobby.find(code)?.control(Control::Close).await?;
        Ok(format!("Table {code} is closed, and its bets are returned."))
    }

    async fn allow_new_names(&self, allowed: bool) -> Result<String, Refusal> {
        self.0.restrictions.update(|it| it.no_new_names = !allowed).await?;
        self.0.auth.turned_away.unlist(|_, why| allowed && *why == Refusal::ClosedToNewNames);
        Ok(format!("The room is {} to new names.", if allowed { "open" } else { "closed" }))
    }

    async fn allow_name(&self, name: &Name) -> Result<String, Refusal> {
        self.0.auth.turned_away.allow(name).await?;
        Ok("That name is now let in. Have its owner type it again.".to_owned())
    }

    async fn filter_words(&self, is_on: bool) -> Result<String, Refusal> {
        self.0.filter.switch(is_on).await?;
        let scope =
            if is_on { ", for chat and new names. Names in use stay as they are" } else { "" };
        Ok(format!("The word filter is {}{scope}.", on_or_off(is_on)))
    }

    async fn trace(&self, name: &Name) -> Result<String, Refusal> {
        let player = Players::of(self.0).find(name).await?;
        let Some(address) = self.0.lobby.client(player.id).map(|client| client.address()) else {
            return Ok(format!("{player} is not connected, and addresses are not kept."));
        };
        let hit = short_list(self.clients_at(address).iter().map(ClientHandle::player));
        Ok(format!(
            "{player} is at {address}. Banning it would hit: {hit}.\nTo do that: /ban-address {address}"
        ))
    }

    async fn ban_address(
        &self,
        by: Operator,
        address: IpAddr,
        banned: bool,
    ) -> Result<String, Refusal> {
        if !banned {
            self.0.restrictions.update(|it| _ = it.banned_addresses.remove(&address)).await?;
            return Ok(format!("{address} may connect again."));
        }
        self.0.restrictions.update(|it| _ = it.banned_addresses.insert(address)).await?;
        let hit = self.clients_at(address);
        for client in &hit {
            Players::of(self.0).expel(by, &client.player(), Goodbye::Banned).await?;
        }
        let names = short_list(hit.iter().map(ClientHandle::player));
        Ok(format!("{address} is banned. Sent out: {names}."))
    }

    async fn list_restrictions(&self) -> Result<String, Refusal> {
        let banned = short_list(self.0.store.sanctioned(Sanction::Banned).await?.into_iter());
        let muted = short_list(self.0.store.sanctioned(Sanction::Muted).await?.into_iter());
        let current = self.0.restrictions.current().clone();
        let addresses = short_list(current.banned_addresses.iter());
        let [chat, names, filter] =
            [!current.no_chat, !current.no_new_names, self.0.filter.is_on()].map(on_or_off);
        let sound = on_or_off(!current.bulletin.is_silenced);
        let turned_away = match self.0.auth.turned_away.all() {
            all if all.is_empty() => String::new(),
            all => format!(
                "\nTurned away: {}. /allow-name lets one in.",
                short_list(all.iter().map(|it| &it.0))
            ),
        };
        Ok(format!(
            "Banned: {banned}.\nBanned addresses: {addresses}.\nMuted: {muted}.\nChat: {chat}. New names: {names}.\nWord filter: {filter}. Sound: {sound}.{turned_away}"
        ))
    }

    /// The host's key gets past any ban, so the host is never among them.
    fn clients_at(&self, address: IpAddr) -> Vec<ClientHandle> {
        let mut clients = self.0.lobby.clients();
        clients.retain(|it| it.address() == address && !it.is_host());
        clients
    }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

//! The host's orders. Each change is saved before it takes effect.

mod announcer;
mod erasure;
mod identities;
mod overview;
mod players;
mod status;

use std::net::IpAddr;
use std::sync::Arc;

use announcer::Announcer;
use identities::Identities;
use parlor_protocol::{
    Goodbye, GreedyOrder, Name, Notice, Order, Refusal, Rounds, TableCode, Text, TournamentGame,
};
use players::Players;
use tracing::info;

use super::greedy::Greedy;
use super::health::metrics::Metrics;
use super::health::warnings::Warnings;
use super::ladder::Ladder;
use super::lobby::client_handle::ClientHandle;
use super::lobby::directory::Lobby;
use super::lobby::table_handle::Control;
use super::people::auth::Auth;
use super::people::avatars::ChosenAvatars;
use super::people::chat::Chat;
use super::people::claims::Claims;
use super::people::operator::Operator;
use super::people::restrictions::ActiveRestrictions;
use super::people::turned_away::TurnedAway;
use super::people::word_filter::WordFilter;
use super::results::history::History;
use super::tables::TableContext;
use super::tournaments::{Tournaments, orders};
use crate::room::short_list::short_list;
use crate::storage::records::account::Sanction;
use crate::storage::{Erasure, Store};

pub(crate) use overview::{Overview, Person};

/// Carries out the host's orders. The method for each gives the report that the host is shown.
pub(super) struct Orders {
    pub(super) store: Store,
    pub(super) lobby: Arc<Lobby>,
    pub(super) restrictions: Arc<ActiveRestrictions>,
    pub(super) announcer: Announcer,
    pub(super) filter: Arc<WordFilter>,
    pub(super) turned_away: Arc<TurnedAway>,
    pub(super) tournaments: Arc<Tournaments>,
    pub(super) greedy: Greedy,
    pub(super) ladder: Arc<Ladder>,
    pub(super) history: Arc<History>,
    pub(super) chat: Arc<Chat>,
    pub(super) avatars: Arc<ChosenAvatars>,
    pub(super) claims: Arc<Claims>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) warnings: Arc<Warnings>,
}

impl Orders {
    pub(super) fn new(
        (context, tournaments, greedy): (&TableContext, &Arc<Tournaments>, &Greedy),
        auth: &Auth,
        restrictions: Arc<ActiveRestrictions>,
        filter: Arc<WordFilter>,
        warnings: &Arc<Warnings>,
        avatars: Arc<ChosenAvatars>,
        ladder: Arc<Ladder>,
    ) -> Self {
        let TableContext { store, lobby, clock, metrics, .. } = context;
        let chat = Chat::new(lobby.clone(), restrictions.clone(), filter.clone(), clock.date());
        let announcer =
            Announcer::new(restrictions.clone(), lobby.clone(), clock.clone(), tournaments.clone());
        Self {
            store: store.clone(),
            lobby: lobby.clone(),
            turned_away: auth.turned_away.clone(),
            tournaments: tournaments.clone(),
            greedy: greedy.clone(),
            history: Arc::new(History::new(store.clone())),
            chat: Arc::new(chat),
            claims: auth.claims.clone(),
            metrics: metrics.clone(),
            warnings: warnings.clone(),
            restrictions,
            announcer,
            filter,
            avatars,
            ladder,
        }
    }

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
        let outcome = self.carry_out(by, order).await;
        self.ladder.forget_standings().await;
        match outcome {
            Ok(report) => Ok(report.lines().map(Text::lossy).collect()),
            // A player is told to tell the host.
            Err(Refusal::NotSaved) => Err(Refusal::OrderNotSaved),
            Err(refusal) => Err(refusal),
        }
    }

    async fn carry_out(&self, by: Operator, order: Order) -> Result<String, Refusal> {
        let (players, tournaments) = (self.players(), &self.tournaments);
        let identities = Identities { players, claims: &self.claims };
        Ok(match order {
            Order::Pause(words) => self.announcer.pause(words).await?,
            Order::Resume => self.announcer.resume().await?,
            Order::Announce(text) => self.announcer.announce(text).await?,
            Order::AllowSound(allowed) => self.announcer.allow_sound(allowed).await?,
            Order::TakeDown => self.announcer.take_down().await?,
            Order::RemoveLine { name, number } => {
                self.chat.remove_line(&players.find(&name).await?, number)?;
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
            Order::Forget(name) => erasure::forget(self, by, &name).await?,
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
            Order::Status => status::report(&self.lobby, &self.metrics, &self.warnings),
            Order::Greedy(order) => self.order_greedy(by, order).await?,
            Order::Ladder(order) => self.tell_everyone(self.ladder.order(order).await?),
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

    pub(super) async fn overview(&self) -> Overview {
        Overview::collect(self).await
    }

    fn players(&self) -> Players<'_> {
        let Self { store, lobby, tournaments, greedy, .. } = self;
        Players { store, lobby, tournaments, greedy }
    }

    /// The last run may have ended in the middle of forgetting someone.
    pub(super) async fn finish_forgetting(&self, erasure: Erasure) {
        if !erasure.players.is_empty() {
            erasure::finish(self, erasure).await;
        }
    }

    async fn open_a_tournament(
        &self,
        by: Operator,
        game: TournamentGame,
        rounds: Rounds,
    ) -> Result<String, Refusal> {
        if self.greedy.is_under_way() {
            return Err(Refusal::GreedyUnderWay);
        }
        let report = orders::open(&self.tournaments, game, rounds, by).await?;
        // The board is needed now, and there may be no finished game on it to take off.
        let _ = self.greedy.order(GreedyOrder::End, None).await;
        Ok(report)
    }

    async fn order_greedy(&self, by: Operator, order: GreedyOrder) -> Result<String, Refusal> {
        if matches!(order, GreedyOrder::Start { .. }) && self.tournaments.unfinished().is_ok() {
            return Err(Refusal::TournamentUnderWay);
        }
        let host = match by {
            Operator::Terminal(host) => self.lobby.client(host).map(|client| client.player()),
            Operator::Page => None,
        };
        self.greedy.order(order, host).await
    }

    async fn allow_chat(&self, allowed: bool) -> Result<String, Refusal> {
        self.restrictions.update(|it| it.no_chat = !allowed).await?;
        Ok(self.tell_everyone(&format!("Chat is {}.", on_or_off(allowed))))
    }

    /// The host is told with the rest, so the report is empty.
    fn tell_everyone(&self, news: &str) -> String {
        self.lobby.notify_all(&Notice::News(Text::lossy(news)));
        String::new()
    }

    async fn close_a_table(&self, code: TableCode) -> Result<String, Refusal> {
        self.lobby.find(code)?.control(Control::Close).await?;
        Ok(format!("Table {code} is closed, and its bets are returned."))
    }

    async fn allow_new_names(&self, allowed: bool) -> Result<String, Refusal> {
        self.restrictions.update(|it| it.no_new_names = !allowed).await?;
        self.turned_away.unlist(|_, why| allowed && *why == Refusal::ClosedToNewNames);
        Ok(format!("The room is {} to new names.", if allowed { "open" } else { "closed" }))
    }

    async fn allow_name(&self, name: &Name) -> Result<String, Refusal> {
        self.turned_away.allow(name).await?;
        Ok("That name is now let in. Have its owner type it again.".to_owned())
    }

    async fn filter_words(&self, is_on: bool) -> Result<String, Refusal> {
        self.filter.switch(is_on).await?;
        let scope =
            if is_on { ", for chat and new names. Names in use stay as they are" } else { "" };
        Ok(format!("The word filter is {}{scope}.", on_or_off(is_on)))
    }

    async fn trace(&self, name: &Name) -> Result<String, Refusal> {
        let player = self.players().find(name).await?;
        let Some(address) = self.lobby.client(player.id).map(|client| client.address()) else {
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
            self.restrictions.update(|it| _ = it.banned_addresses.remove(&address)).await?;
            return Ok(format!("{address} may connect again."));
        }
        self.restrictions.update(|it| _ = it.banned_addresses.insert(address)).await?;
        let hit = self.clients_at(address);
        for client in &hit {
            self.players().expel(by, &client.player(), Goodbye::Banned).await?;
        }
        let names = short_list(hit.iter().map(ClientHandle::player));
        Ok(format!("{address} is banned. Sent out: {names}."))
    }

    async fn list_restrictions(&self) -> Result<String, Refusal> {
        let banned = short_list(self.store.sanctioned(Sanction::Banned).await?.into_iter());
        let muted = short_list(self.store.sanctioned(Sanction::Muted).await?.into_iter());
        let current = self.restrictions.current().clone();
        let addresses = short_list(current.banned_addresses.iter());
        let [chat, names, filter] =
            [!current.no_chat, !current.no_new_names, self.filter.is_on()].map(on_or_off);
        let sound = on_or_off(!current.bulletin.is_silenced);
        let turned_away = match self.turned_away.all() {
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
        self.lobby
            .clients()
            .into_iter()
            .filter(|it| it.address() == address && !it.is_host())
            .collect()
    }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

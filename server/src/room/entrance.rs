//! The room as its connections see it: who may come in, what they are told then, and what is on show.

use std::net::IpAddr;
use std::sync::Arc;

use parlor_protocol::{
    Entry, Goodbye, Intent, Notice, Order, Parting, Refusal, Reply, Request, Secret, Sign,
    TableCode, Text, Welcome,
};

use tokio::sync::watch;

use super::greedy::Scene;
use super::health::metrics::Gauge;
use super::lobby::client_handle::ClientHandle;
use super::lobby::peer::Peer;
use super::orders::{Orders, Overview, finish_forgetting};
use super::participant::{Disconnect, Participant};
use super::people::auth::GuestAccounts;
use super::people::class_list::ClassList;
use super::people::operator::Operator;
use super::recovery::SavedRoom;
use super::results::export::Results;
use super::results::summary::Summary;
use super::router::Router;
use super::services::Services;
use super::shutdown::Shutdown;
use crate::config::Config;

/// What every connection to one server shares.
pub(crate) struct Room(Services);

impl Room {
    /// Opens the room, with every game back where it was saved.
    ///
    /// The room does not count connections. It reads their number from `connections`.
    pub(crate) async fn open(config: Config, mut saved: SavedRoom, connections: Gauge) -> Self {
        let erasure = std::mem::take(&mut saved.erasure);
        let room = Self(Services::start(config, saved, connections));
        finish_forgetting(&room.0, erasure).await;
        room
    }

    pub(crate) fn name(&self) -> &Text {
        &self.0.name
    }

    /// What anyone may know of the room without entering it.
    pub(crate) fn sign(&self) -> Sign {
        let players = self.0.lobby.player_count() as u32;
        Sign { room: self.0.name.clone(), players, has_password: self.0.auth.has_password() }
    }

    /// What an onlooker is shown.
    pub(crate) async fn summary(&self) -> Summary {
        let Services { lobby, history, tournaments, ladder, announcer, avatars, .. } = &self.0;
        Summary::collect(lobby, history, tournaments, ladder, announcer.bulletin(), avatars.all())
            .await
    }

    /// Greedy Pig as an onlooker is shown it, from now on.
    pub(crate) fn greedy_scenes(&self) -> watch::Receiver<Option<Arc<Scene>>> {
        self.0.greedy.scenes()
    }

    /// What the host's page shows. This and the next three are for a caller that has checked its key.
    pub(crate) async fn overview(&self) -> Overview {
        Overview::collect(&self.0).await
    }

    pub(crate) async fn apply_order_from_the_page(
        &self,
        order: Order,
    ) -> Result<Vec<Text>, Refusal> {
        Orders(&self.0).apply_order(Operator::Page, order).await
    }

    pub(crate) fn class_list(&self) -> ClassList<'_> {
        ClassList(&self.0.store)
    }

    pub(crate) fn results(&self) -> Results {
        Results::new(self.0.store.clone(), self.0.history.clone())
    }

    /// A connection's task is spawned on this, so that it is waited for when the room stops.
    pub(crate) fn shutdown(&self) -> &Shutdown {
        &self.0.shutdown
    }

    /// Tells the players and the tables to stop, and waits a little for them to.
    pub(crate) async fn stop(&self) {
        self.0.shutdown.begin();
        self.0.lobby.stop_all();
        self.0.shutdown.wait_for_tasks().await;
    }

    /// Decides who an entry is. No one else knows of them until [`Self::welcome`].
    pub(crate) async fn admit(&self, entry: Entry, peer: Peer) -> Result<Participant<'_>, Refusal> {
        // A page that was left open reconnects by itself, whether or not anyone has come.
        let has_come = !matches!(entry.intent, Intent::Reconnect | Intent::LookUp);
        let client = self.0.auth.admit(entry, peer).await?;
        if has_come {
            self.0.store.note_visit(client.id(), self.0.clock().date());
        }
        Ok(Participant::new(client, &self.0.lobby))
    }

    /// Refuses an entry unless its player has a seat, and changes nothing.
    pub(crate) async fn check_seated(&self, entry: &Entry) -> Result<(), Refusal> {
        self.0.auth.check_seated(entry).await
    }

    /// Decides whether someone with no name may see the [`Summary`].
    pub(crate) fn admit_onlooker(
        &self,
        password: Option<&Secret>,
        peer: Peer,
    ) -> Result<(), Refusal> {
        self.0.auth.admit_onlooker(password, peer)
    }

    /// Whether an onlooker may stay. The host may have banned its address since it was admitted.
    pub(crate) fn check_onlooker(&self, peer: Peer) -> Result<(), Refusal> {
        self.0.auth.check_peer(peer)
    }

    pub(crate) fn check_address(&self, address: IpAddr) -> Result<(), Refusal> {
        self.0.auth.check_address(address)
    }

    pub(crate) fn guest_accounts(&self) -> GuestAccounts<'_> {
        self.0.auth.guest_accounts()
    }

    /// Brings an admitted client in, and back to its seat if it has one.
    pub(crate) async fn welcome(
        &self,
        participant: &Participant<'_>,
    ) -> Result<Welcome, Disconnect> {
        let (client, seat) = (participant.client(), participant.enter().await);
        let missed = if client.only_looks() { None } else { self.greet(client, seat).await? };
        Ok(Welcome {
            you: client.player(),
            room: self.0.name.clone(),
            is_host: client.is_host(),
            saves: self.0.store.is_durable(),
            seat,
            missed,
        })
    }

    /// Tells someone who has come to play all that concerns them, and gives any ending that they missed.
    async fn greet(
        &self,
        client: &ClientHandle,
        seat: Option<TableCode>,
    ) -> Result<Option<Parting>, Disconnect> {
        // Read after the seat is known, since a parting is saved at the moment that a seat is lost.
        let arrival = self.0.store.arrival(client.id(), client.token_hash()).await?;
        if !arrival.has_the_name {
            return Err(Disconnect::Goodbye(Goodbye::Moved));
        }
        let missed = arrival.parting.filter(|_| seat.is_none());
        self.0.auth.devices.check(client, &self.0.store, &self.0.warnings).await;
        self.0.announcer.greet(client);
        if !arrival.untold.is_empty() {
            self.0.store.mark_as_told(client.id());
        }
        let is_still_true = |news: &Notice| *news != Notice::Unmuted || !client.is_muted();
        arrival.untold.into_iter().filter(is_still_true).for_each(|news| client.notify(news));
        self.0.avatars.greet(client);
        self.0.chat.greet(client);
        self.0.warnings.greet(client);
        if client.is_host() {
            self.0.auth.claims.greet(client);
        }
        self.0.quota.warn_if_near(client);
        self.0.tournaments.greet(client, missed.is_some());
        self.0.greedy.greet(client);
        Ok(missed)
    }

    /// Takes a client out as its connection ends. The player keeps any seat.
    pub(crate) fn exit(&self, participant: &mut Participant<'_>) {
        self.0.quota.save(participant.client());
        participant.exit();
        self.0.greedy.note_an_exit(participant.client().id());
    }

    /// Carries out a request.
    pub(crate) async fn answer(
        &self,
        participant: &mut Participant<'_>,
        request: Request,
    ) -> Reply {
        Router(&self.0).answer(participant, request).await
    }
}

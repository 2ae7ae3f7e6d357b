//! The room as a whole: how its services are put together, and which one takes each request.

use std::net::IpAddr;
use std::sync::Arc;

use parlor_protocol::{
    Entry, Goodbye, Intent, Move, Notice, Order, Parting, RankedBy, Refusal, Reply, Request,
    Secret, Sign, TableCode, TableId, Text, Welcome,
};
use tokio::time::Instant;

use super::health::metrics::{Gauge, Metrics};
use super::health::warnings::Warnings;
use super::lobby::client_handle::ClientHandle;
use super::lobby::directory::Lobby;
use super::lobby::peer::Peer;
use super::lobby::table_handle::{Command, TableHandle};
use super::orders::{Orders, Overview};
use super::participant::{Disconnect, Participant};
use super::people::auth::{Auth, GuestAccounts};
use super::people::chat::Chat;
use super::people::class_list::ClassList;
use super::people::operator::Operator;
use super::people::quota::Quota;
use super::people::restrictions::ActiveRestrictions;
use super::people::word_filter::WordFilter;
use super::recovery::SavedRoom;
use super::results::advice;
use super::results::export::Results;
use super::results::history::History;
use super::results::summary::Summary;
use super::rng::RngSource;
use super::shutdown::Shutdown;
use super::sign_out::sign_out;
use super::tables::{Sequels, TableContext, Tables};
use super::time::clock::RoomClock;
use super::tournaments::{Scheduler, Tournaments, list_tournaments, look_up_tournament};
use crate::config::Config;
use crate::storage::Store;
use crate::storage::records::swiss::Swiss;

/// What every connection to one server shares.
pub(crate) struct Room {
    name: Text,
    store: Store,
    lobby: Arc<Lobby>,
    auth: Auth,
    tables: Tables,
    sequels: Sequels,
    tournaments: Arc<Tournaments>,
    chat: Arc<Chat>,
    history: Arc<History>,
    orders: Orders,
    quota: Arc<Quota>,
    warnings: Arc<Warnings>,
    shutdown: Shutdown,
}

impl Room {
    /// Opens the room, with every table and the tournament back where they were saved.
    ///
    /// The room does not count connections. It reads their number from `connections`.
    pub(crate) async fn open(config: Config, mut saved: SavedRoom, connections: Gauge) -> Self {
        let erasure = std::mem::take(&mut saved.erasure);
        let room = Self::assemble(config, saved, connections);
        room.orders.finish_forgetting(erasure).await;
        room
    }

    fn assemble(config: Config, saved: SavedRoom, connections: Gauge) -> Self {
        let (store, shutdown) = (saved.store, Shutdown::default());
        let rng = RngSource::new(config.simulation_seed);
        let lobby = Arc::new(Lobby::new(saved.last_table));
        let metrics = Arc::new(Metrics::new(connections, Instant::now()));
        let restrictions = Arc::new(ActiveRestrictions::new(saved.restrictions, store.clone()));
        let clock = Arc::new(RoomClock::new(config.wall_clock));
        clock.set_stopped(restrictions.current().bulletin.is_paused);
        let warnings = start_warnings(&lobby, &store, saved.unreadable, &shutdown);
        let quota = Arc::new(Quota::new(config.player_quota_mib, store.clone(), warnings.clone()));
        let tables = Tables::new(TableContext {
            store: store.clone(),
            lobby: lobby.clone(),
            metrics,
            shutdown: shutdown.clone(),
            rng: rng.clone(),
            clock,
            quota: quota.clone(),
            groups: Arc::default(),
            turn_time: config.turn_time,
            rehearsal: config.rehearsal.clone(),
        });
        saved.tables.into_iter().for_each(|log| tables.restore(log));
        let tournaments = start_tournaments(saved.tournament, &tables);
        let filter =
            Arc::new(WordFilter::new(store.clone(), restrictions.clone(), config.class.is_some()));
        let auth = Auth::new(
            &config,
            &saved.private_key,
            store.clone(),
            lobby.clone(),
            restrictions.clone(),
            filter.clone(),
            rng,
        );
        let orders =
            Orders::new(tables.context(), &auth, &tournaments, restrictions, filter, &warnings);
        Self {
            auth,
            chat: orders.chat.clone(),
            history: orders.history.clone(),
            orders,
            sequels: Sequels::new(tables.clone()),
            quota,
            warnings,
            name: config.room,
            store,
            lobby,
            tables,
            tournaments,
            shutdown,
        }
    }

    pub(crate) fn name(&self) -> &Text {
        &self.name
    }

    fn clock(&self) -> &RoomClock {
        &self.tables.context().clock
    }

    /// What anyone may know of the room without entering it.
    pub(crate) fn sign(&self) -> Sign {
        let players = self.lobby.player_count() as u32;
        Sign { room: self.name.clone(), players, has_password: self.auth.has_password() }
    }

    /// What an onlooker is shown.
    pub(crate) async fn summary(&self) -> Summary {
        let bulletin = self.orders.announcer.bulletin();
        Summary::collect(&self.lobby, &self.history, &self.tournaments, bulletin).await
    }

    /// What the host's page shows. This and the next three are for a caller that has checked its key.
    pub(crate) async fn overview(&self) -> Overview {
        self.orders.overview().await
    }

    pub(crate) async fn apply_order_from_the_page(
        &self,
        order: Order,
    ) -> Result<Vec<Text>, Refusal> {
        self.orders.apply_order(Operator::Page, order).await
    }

    pub(crate) fn class_list(&self) -> ClassList<'_> {
        ClassList(&self.store)
    }

    pub(crate) fn results(&self) -> Results {
        Results::new(self.store.clone(), self.history.clone())
    }

    /// A connection's task is spawned on this, so that it is waited for when the room stops.
    pub(crate) fn shutdown(&self) -> &Shutdown {
        &self.shutdown
    }

    /// Tells the players and the tables to stop, and waits a little for them to.
    pub(crate) async fn stop(&self) {
        self.shutdown.begin();
        self.lobby.stop_all();
        self.shutdown.wait_for_tasks().await;
    }

    /// Decides who an entry is. No one else knows of them until [`Self::welcome`].
    pub(crate) async fn admit(&self, entry: Entry, peer: Peer) -> Result<Participant<'_>, Refusal> {
        // A page that was left open reconnects by itself, whether or not anyone has come.
        let has_come = !matches!(entry.intent, Intent::Reconnect | Intent::LookUp);
        let client = self.auth.admit(entry, peer).await?;
        if has_come {
            self.store.note_visit(client.id(), self.clock().date());
        }
        Ok(Participant::new(client, &self.lobby))
    }

    /// Refuses an entry unless its player has a seat, and changes nothing.
    pub(crate) async fn check_seated(&self, entry: &Entry) -> Result<(), Refusal> {
        self.auth.check_seated(entry).await
    }

    /// Decides whether someone with no name may see the [`Summary`].
    pub(crate) fn admit_onlooker(
        &self,
        password: Option<&Secret>,
        peer: Peer,
    ) -> Result<(), Refusal> {
        self.auth.admit_onlooker(password, peer)
    }

    /// Whether an onlooker may stay. The host may have banned its address since it was admitted.
    pub(crate) fn check_onlooker(&self, peer: Peer) -> Result<(), Refusal> {
        self.auth.check_peer(peer)
    }

    pub(crate) fn check_address(&self, address: IpAddr) -> Result<(), Refusal> {
        self.auth.check_address(address)
    }

    pub(crate) fn guest_accounts(&self) -> GuestAccounts<'_> {
        self.auth.guest_accounts()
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
            room: self.name.clone(),
            is_host: client.is_host(),
            saves: self.store.is_durable(),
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
        let arrival = self.store.arrival(client.id(), client.token_hash()).await?;
        if !arrival.has_the_name {
            return Err(Disconnect::Goodbye(Goodbye::Moved));
        }
        let missed = arrival.parting.filter(|_| seat.is_none());
        self.auth.devices.check(client, &self.store, &self.warnings).await;
        self.orders.announcer.greet(client);
        if !arrival.untold.is_empty() {
            self.store.mark_as_told(client.id());
        }
        let is_still_true = |news: &Notice| *news != Notice::Unmuted || !client.is_muted();
        arrival.untold.into_iter().filter(is_still_true).for_each(|news| client.notify(news));
        self.chat.greet(client);
        self.warnings.greet(client);
        if client.is_host() {
            self.auth.claims.greet(client);
        }
        self.quota.warn_if_near(client);
        self.tournaments.greet(client, missed.is_some());
        Ok(missed)
    }

    /// Takes a client out as its connection ends. The player keeps any seat.
    pub(crate) fn exit(&self, participant: &mut Participant<'_>) {
        self.quota.save(participant.client());
        participant.exit();
    }

    /// Carries out a request.
    pub(crate) async fn answer(&self, participant: &Participant<'_>, request: Request) -> Reply {
        let client = participant.client();
        let reply = match (request, participant.table()) {
            (Request::Move(chosen), Some(table)) => {
                done(table.execute(client, Command::Move(chosen)).await)
            }
            // Boxed, so that a connection's task holds no memory for the rare requests.
            (request, table) => Box::pin(self.route(client, table, request)).await,
        };
        reply.unwrap_or_else(Reply::Refused)
    }

    /// Hands a request to its service. The client is at `table`, or else in the lobby.
    async fn route(
        &self,
        client: &ClientHandle,
        table: Option<&TableHandle>,
        request: Request,
    ) -> Result<Reply, Refusal> {
        let player = client.id();
        let own_table = || table.ok_or(Refusal::NotSeated);
        let own_table_if = |code| table.filter(|table| table.code() == code);
        let at = async |table: &TableHandle, command| done(table.execute(client, command).await);
        self.quota.check_request(client, &request, &self.lobby)?;
        if matches!(request, Request::Open(_) | Request::Join(_) | Request::SignUp(true)) {
            self.store.note_visit(player, self.clock().date());
        }
        let Auth { proofs, claims, .. } = &self.auth;
        match request {
            Request::SignUp(false) => done(self.tournaments.sign_up(client, false).await),
            request if client.only_looks() => self.look_up(client, request).await,
            request if self.clock().is_stopped() && could_begin_a_game(&request) => {
                Err(Refusal::Paused)
            }
            Request::Open(settings) => done(self.tables.open(client, settings).await),
            Request::Invite { from, game } => {
                let from = own_table_if(from).ok_or(Refusal::Stale)?;
                done(self.sequels.invite(client, from, game).await)
            }
            Request::Regroup { from, game } => done(self.sequels.regroup(client, from, game).await),
            Request::Join(code) => at(&self.find_table(client, code)?, Command::Join).await,
            Request::Watch(code) => at(&self.find_table(client, code)?, Command::Watch).await,
            Request::Leave(code) => match own_table_if(code) {
                Some(table) if self.tournaments.calls(player) => {
                    at(table, Command::LeaveForTournament).await
                }
                Some(table) => at(table, Command::Leave).await,
                // This is how a client says that it has seen how a former table ended.
                None => done(self.store.forget_parting(player, code).await),
            },
            Request::Move(_) => Err(Refusal::Stale),
            Request::Repeat { table: id, chosen } => {
                done(self.repeat(client, table.filter(|it| it.id() == id), id, chosen).await)
            }
            Request::Start => at(own_table()?, Command::Start).await,
            Request::Rebuy => at(own_table()?, Command::Rebuy).await,
            Request::Here => at(own_table()?, Command::Here).await,
            Request::Remove(other) => at(own_table()?, Command::Remove(other)).await,
            Request::Say(text) => done(self.chat.say(client, table, &text).await),
            Request::SetPin(new) => done(proofs.set_pin(player, None, new).await),
            Request::ChangePin { old, new } => done(proofs.set_pin(player, Some(old), new).await),
            Request::RejoinCode => proofs.rejoin_code(player).await.map(Reply::RejoinCode),
            Request::HandOver(agrees) => claims.hand_over(player, agrees).map(Reply::Report),
            Request::Order(_) if !client.is_host() => Err(Refusal::NotHost),
            Request::Order(order) => {
                self.orders.apply_order(Operator::Terminal(player), order).await.map(Reply::Report)
            }
            Request::Hint => advice::hint(own_table()?, player).await.map(Reply::Report),
            Request::SignUp(true) => done(self.tournaments.sign_up(client, true).await),
            Request::SignOut => {
                let may_free = self.orders.restrictions.takes_new_names();
                done(sign_out(client, &self.lobby, &self.store, &self.tournaments, may_free).await)
            }
            request => self.look_up(client, request).await,
        }
    }

    /// Answers a request that changes nothing, and is the same wherever the client is.
    async fn look_up(&self, client: &ClientHandle, request: Request) -> Result<Reply, Refusal> {
        let Self { store, lobby, history, tournaments, .. } = self;
        let player = client.id();
        let standings =
            async |by, since, skip| history.standings(by, since, skip).await.map(Reply::Standings);
        match request {
            Request::Tables { before } => Ok(Reply::Tables(lobby.listings(Some(player), before))),
            Request::Account => self.auth.proofs.summary(player).await,
            Request::Who { after } => Ok(Reply::Who(lobby.visitors(after))),
            Request::History { before } => {
                history.results(player, before).await.map(Reply::History)
            }
            Request::Round { id, skip } => {
                let (start, events) = history.round(player, id, skip).await?;
                Ok(Reply::Round { start: Box::new(start), events })
            }
            Request::Standings { since, skip } => standings(RankedBy::Pig, since, skip).await,
            Request::StandingsBy { by, since, skip } => standings(by, since, skip).await,
            Request::Review => advice::review(history, player).await.map(Reply::ExplainedReview),
            Request::Tournament => Ok(Reply::TournamentReport(tournaments.report().map(Box::new))),
            Request::TournamentReport { number } => {
                let report = look_up_tournament(tournaments, store, lobby, number).await?;
                Ok(Reply::TournamentReport(report.map(Box::new)))
            }
            Request::Tournaments { before } => {
                list_tournaments(store, lobby, before).await.map(Reply::Tournaments)
            }
            _ => Err(Refusal::OnlyLooking),
        }
    }

    /// Makes a move that may have counted already, at a table that the client may have left since.
    async fn repeat(
        &self,
        client: &ClientHandle,
        table: Option<&TableHandle>,
        id: TableId,
        chosen: Move,
    ) -> Result<(), Refusal> {
        let outcome = match table {
            Some(table) => table.execute(client, Command::Move(chosen)).await,
            None => Err(Refusal::Stale),
        };
        if matches!(outcome, Ok(()) | Err(Refusal::NotSaved)) {
            return outcome;
        }
        match self.history.has_move(id, client.id(), chosen).await {
            Ok(true) => Ok(()),
            Ok(false) => outcome,
            // Any other answer could be untrue. This one has the client ask again.
            Err(_) => Err(Refusal::SlowDown { seconds: 1 }),
        }
    }

    /// Looks up a code. Wrong ones are slowed, so that a private table cannot be found by guessing.
    fn find_table(&self, client: &ClientHandle, code: TableCode) -> Result<TableHandle, Refusal> {
        let guess = self.auth.guess_code(client.id())?;
        self.lobby.find(code).inspect(|_| guess.was_right())
    }
}

/// Raises what was found amiss on starting, and watches the disk if there is one.
fn start_warnings(
    lobby: &Arc<Lobby>,
    store: &Store,
    unreadable_tables: usize,
    shutdown: &Shutdown,
) -> Arc<Warnings> {
    let warnings = Arc::new(Warnings::new(lobby.clone(), store.losses(), unreadable_tables));
    if store.is_durable() {
        shutdown.spawn_until_begun(warnings.clone().watch_the_disk(store.clone()));
    }
    warnings
}

/// Takes back the latest tournament, and starts the task that plays it at `tables`.
fn start_tournaments(saved: Option<Swiss>, tables: &Tables) -> Arc<Tournaments> {
    let TableContext { store, lobby, rng, clock, shutdown, .. } = tables.context();
    let tournaments =
        Arc::new(Tournaments::new(saved, store.clone(), lobby.clone(), rng.clone(), clock.clone()));
    let scheduler = Scheduler::new(
        tournaments.clone(),
        tables.clone(),
        lobby.clone(),
        store.clone(),
        clock.clone(),
    );
    shutdown.spawn(scheduler.run(shutdown.clone()));
    tournaments
}

/// Sitting down could too, and the table knows whether someone is only going back to their seat.
fn could_begin_a_game(request: &Request) -> bool {
    use Request::{Invite, Open, Rebuy, Regroup, Start};
    matches!(request, Open(_) | Start | Rebuy | Invite { .. } | Regroup { .. })
}

fn done(outcome: Result<(), impl Into<Refusal>>) -> Result<Reply, Refusal> {
    outcome.map(|()| Reply::Done).map_err(Into::into)
}

//! How the room's services are put together. Each is handed just what it uses.

use std::sync::Arc;

use parlor_protocol::Text;
use tokio::time::Instant;

use super::announcer::Announcer;
use super::greedy::Greedy;
use super::health::metrics::{Gauge, Metrics};
use super::health::warnings::Warnings;
use super::ladder::Ladder;
use super::lobby::directory::Lobby;
use super::people::auth::Auth;
use super::people::avatars::ChosenAvatars;
use super::people::chat::Chat;
use super::people::quota::Quota;
use super::people::reactions::Reactions;
use super::people::restrictions::ActiveRestrictions;
use super::people::word_filter::WordFilter;
use super::recovery::SavedRoom;
use super::results::history::History;
use super::rng::RngSource;
use super::shutdown::Shutdown;
use super::tables::{Sequels, TableContext, Tables};
use super::time::clock::RoomClock;
use super::tournaments::{Scheduler, Tournaments};
use crate::config::Config;
use crate::storage::Store;
use crate::storage::records::tournament::Tournament;

pub(super) struct Services {
    pub(super) name: Text,
    pub(super) store: Store,
    pub(super) lobby: Arc<Lobby>,
    pub(super) auth: Auth,
    pub(super) tables: Tables,
    pub(super) sequels: Sequels,
    pub(super) tournaments: Arc<Tournaments>,
    pub(super) greedy: Greedy,
    pub(super) ladder: Arc<Ladder>,
    pub(super) history: Arc<History>,
    pub(super) chat: Chat,
    pub(super) reactions: Reactions,
    pub(super) avatars: ChosenAvatars,
    pub(super) announcer: Announcer,
    pub(super) restrictions: Arc<ActiveRestrictions>,
    pub(super) filter: Arc<WordFilter>,
    pub(super) quota: Arc<Quota>,
    pub(super) warnings: Arc<Warnings>,
    pub(super) shutdown: Shutdown,
}

impl Services {
    pub(super) fn start(config: Config, saved: SavedRoom, connections: Gauge) -> Self {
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
            clock: clock.clone(),
            quota: quota.clone(),
            groups: Arc::default(),
            turn_time: config.turn_time,
            tournament_time: config.tournament_time,
            rehearsal: config.rehearsal.clone(),
        });
        saved.tables.into_iter().for_each(|log| tables.restore(log));
        let tournaments = start_tournaments(saved.tournament, &tables);
        // A tournament that is under way came after the last Greedy Pig, and has the board.
        let greedy = saved.greedy.filter(|_| tournaments.unfinished().is_err());
        let greedy = Greedy::start(greedy, config.greedy_time, tables.context());
        watch_the_clock(tables.context(), greedy.clone());
        let filter =
            Arc::new(WordFilter::new(store.clone(), restrictions.clone(), config.class.is_some()));
        let (key, rules) = (&saved.private_key, restrictions.clone());
        let auth =
            Auth::new(&config, key, store.clone(), lobby.clone(), rules, filter.clone(), rng);
        let announcer =
            Announcer::new(restrictions.clone(), lobby.clone(), clock.clone(), tournaments.clone());
        Self {
            auth,
            announcer,
            ladder: Arc::new(Ladder::new(tables.context(), config.max_rate != 0)),
            history: Arc::new(History::new(store.clone())),
            chat: Chat::new(lobby.clone(), restrictions.clone(), filter.clone(), clock.date()),
            reactions: Reactions::new(),
            avatars: ChosenAvatars::new(saved.avatars, store.clone(), lobby.clone()),
            sequels: Sequels::new(tables.clone()),
            restrictions,
            filter,
            quota,
            warnings,
            name: config.room,
            store,
            lobby,
            tables,
            tournaments,
            greedy,
            shutdown,
        }
    }

    pub(super) fn clock(&self) -> &RoomClock {
        &self.tables.context().clock
    }

    pub(super) fn metrics(&self) -> &Metrics {
        &self.tables.context().metrics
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

/// Has every game read the room's clock again, after a pause or a sleep.
fn watch_the_clock(context: &TableContext, greedy: Greedy) {
    let (clock, lobby) = (context.clock.clone(), context.lobby.clone());
    let reset_timers = move || {
        lobby.wake_tables();
        greedy.reset_timers();
    };
    context.shutdown.spawn_until_begun(async move { clock.watch(reset_timers).await });
}

/// Takes back the latest tournament, and starts the task that plays it at `tables`.
fn start_tournaments(saved: Option<Tournament>, tables: &Tables) -> Arc<Tournaments> {
    let tournaments = Arc::new(Tournaments::new(saved, tables.clone()));
    let shutdown = &tables.context().shutdown;
    shutdown.spawn(Scheduler::new(tournaments.clone()).run(shutdown.clone()));
    tournaments
}

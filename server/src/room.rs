use std::sync::{Arc, Mutex, PoisonError};

use parlor_protocol::{Refusal, Settings, Sign, Table, TableCode, TableId, Terms};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{error, info};

use crate::Config;
use crate::archive::Archive;
use crate::connection::Guest;
use crate::door::Door;
use crate::game::rules::{Position, Shoe};
use crate::lobby::{Lobby, Opening};
use crate::meter::Meter;
use crate::moderation::{ChatLog, Policy};
use crate::storage::records::swiss::Swiss;
use crate::storage::{StorageError, Store};
use crate::table::{self, Command, Ledger};
use crate::tournament::{self, Director};

/// What every connection and table of one server shares.
pub(crate) struct Room {
    pub(crate) config: Config,
    pub(crate) store: Store,
    pub(crate) archive: Archive,
    pub(crate) lobby: Lobby,
    pub(crate) director: Director,
    pub(crate) door: Door,
    pub(crate) policy: Policy,
    pub(crate) chat: ChatLog,
    pub(crate) meter: Meter,
    pub(crate) tasks: TaskTracker,
    pub(crate) stopping: CancellationToken,
    rng: Mutex<StdRng>,
}

impl Room {
    /// Opens the room, with every table back where it was saved.
    pub(crate) async fn open(config: Config, store: Store) -> Result<Arc<Self>, StorageError> {
        let saved = store.open_tables(Ledger::recover).await?;
        let swiss = store.latest_tournament().await?;
        let booked = swiss.iter().flat_map(Swiss::tables);
        let room = Arc::new(Self {
            lobby: Lobby::new(booked.fold(store.last_table().await?, TableId::max)),
            director: Director::new(swiss),
            archive: Archive::new(store.clone()),
            door: Door::new(),
            policy: Policy::new(store.restrictions().await?),
            chat: ChatLog::default(),
            meter: Meter::new(Instant::now()),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            rng: Mutex::new(
                config.simulation_seed.map_or_else(rand::make_rng, StdRng::seed_from_u64),
            ),
            config,
            store,
        });
        for (id, ledger) in saved {
            match ledger {
                Ok(ledger) => {
                    let Opening { handle, inbox, .. } = room.lobby.restore(ledger.table());
                    table::spawn(&room, ledger, handle, inbox);
                }
                Err(cause) => {
                    error!(table = id.0, %cause, "a table cannot be read, and is left out")
                }
            }
        }
        room.tasks.spawn(tournament::run(Arc::clone(&room)));
        Ok(room)
    }

    /// Opens a table and seats its opener. A booking gives it an id and terms that were settled before.
    pub(crate) async fn open_table(
        self: &Arc<Self>,
        opener: &Guest,
        settings: Settings,
        code: TableCode,
        booking: Option<(TableId, Terms)>,
    ) -> Result<(), Refusal> {
        let (booked, terms) = booking.unzip();
        settings.game.check()?;
        let Opening { id, handle, inbox } = self.lobby.open(opener, code, booked)?;
        info!(table = id.0, game = %settings.game, "opens a table");
        let script = self.config.rehearsal.as_ref().map(|rehearsal| rehearsal.shoe());
        let terms = Terms { rehearsal: script.is_some(), ..terms.unwrap_or_default() };
        let table = Table::new(id, handle.code, settings, terms);
        let ledger = Ledger::new(Position {
            table,
            shoe: script.unwrap_or_else(|| Shoe::new(Arc::default())),
        });
        let seated = handle.ask(opener, Command::Join);
        table::spawn(self, ledger, handle, inbox);
        seated.await
    }

    pub(crate) fn sign(&self) -> Sign {
        let (room, has_password) = (self.config.room.clone(), self.config.password.is_some());
        Sign { room, players: self.lobby.head_count() as u32, has_password }
    }

    /// A source of randomness that needs no lock.
    pub(crate) fn fork_rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.rng.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

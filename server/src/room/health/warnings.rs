//! What the host should see to, which is mostly the room's storage. Each thing goes to the log, and to the host on arrival.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_protocol::{Notice, PlayerId, Text};
use tokio::time::{Instant, sleep};
use tracing::warn;

use crate::limits::NEARLY_FULL_DISK_MIB;
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::storage::Store;

/// More would not be read. The log has them all.
const WARNINGS_KEPT: usize = 16;
const CHECK_THE_DISK_EVERY: Duration = Duration::from_secs(1);
/// After a loss, those who come this soon may well have been playing.
const PLAYERS_ARE_TOLD_FOR: Duration = Duration::from_secs(10 * 60);
/// Nothing shows when the host has dealt with it, so it goes by itself.
const ANOTHER_NAME_IS_SHOWN_FOR: Duration = Duration::from_secs(5 * 60);
const CANNOT_SAVE: &str = "Play has stopped, since the server cannot save. Make room on its disk, and play goes on by itself.";
const LOSS_FOR_PLAYERS: &str = "The latest saves were damaged, so recent moves or whole games are lost. The host has been told.";

pub(crate) struct Warnings {
    lobby: Arc<Lobby>,
    current: Mutex<BTreeMap<Subject, Text>>,
    /// If saves were lost: until when players are told, and who has been.
    loss: Option<(Instant, Mutex<BTreeSet<PlayerId>>)>,
}

/// A new warning takes the place of the last on its subject. The gravest come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Loss {
        line: usize,
    },
    Damage,
    UnreadableTables,
    Disk,
    Quota(PlayerId),
    /// When a muted player's device took it.
    AnotherName(Instant),
}

impl Warnings {
    pub(crate) fn new(lobby: Arc<Lobby>, losses: &[String], unreadable_tables: usize) -> Self {
        let until = Instant::now() + PLAYERS_ARE_TOLD_FOR;
        let loss = (!losses.is_empty()).then(|| (until, Mutex::default()));
        let warnings = Self { lobby, current: Mutex::default(), loss };
        for (line, words) in losses.iter().enumerate() {
            warnings.raise(Subject::Loss { line }, words);
        }
        if unreadable_tables > 0 {
            let words = format!("Open tables that are damaged, and left out: {unreadable_tables}.");
            warnings.raise(Subject::UnreadableTables, &words);
        }
        warnings
    }

    /// It is told once, however often it is raised in the same words.
    pub(crate) fn raise(&self, subject: Subject, words: &str) {
        let (words, mut current) = (Text::lossy(words), self.current.lock());
        if current.insert(subject, words.clone()).as_ref() == Some(&words) {
            return;
        }
        if current.len() > WARNINGS_KEPT {
            current.pop_last();
        }
        warn!("{words}");
        self.lobby.notify_hosts(&Notice::Warning(words));
    }

    /// Drops the warnings that could name a player, or a copy of the files that is now deleted.
    pub(crate) fn forget(&self, player: PlayerId) {
        let names_them = |subject: &Subject| match *subject {
            Subject::Loss { .. } | Subject::AnotherName(_) => true,
            Subject::Quota(whose) => whose == player,
            Subject::Damage | Subject::UnreadableTables | Subject::Disk => false,
        };
        self.current.lock().retain(|subject, _| !names_them(subject));
    }

    pub(crate) fn current(&self) -> Vec<Text> {
        let is_old = |subject: &Subject| match subject {
            Subject::AnotherName(at) => at.elapsed() > ANOTHER_NAME_IS_SHOWN_FOR,
            _ => false,
        };
        let mut current = self.current.lock();
        current.retain(|subject, _| !is_old(subject));
        current.values().cloned().collect()
    }

    /// Tells someone who has just come in whatever concerns them.
    pub(crate) fn greet(&self, client: &ClientHandle) {
        if client.is_host() {
            self.current().into_iter().for_each(|words| client.notify(Notice::Warning(words)));
        } else if let Some((until, told)) = &self.loss
            && Instant::now() < *until
            && told.lock().insert(client.id())
        {
            client.notify(Notice::Warning(Text::lossy(LOSS_FOR_PLAYERS)));
        }
    }

    pub(crate) async fn watch_the_disk(self: Arc<Self>, store: Store) {
        let words = format!(
            "The server's disk has under {NEARLY_FULL_DISK_MIB} MiB free. Make some room, since play pauses if it fills."
        );
        loop {
            store.damage().inspect(|words| self.raise(Subject::Damage, words));
            if store.take_failure() && store.try_writing().await.is_err() {
                self.raise(Subject::Disk, CANNOT_SAVE);
            } else if store.is_nearly_full() {
                self.raise(Subject::Disk, &words);
            } else {
                self.current.lock().remove(&Subject::Disk);
            }
            sleep(CHECK_THE_DISK_EVERY).await;
        }
    }
}

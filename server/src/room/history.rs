//! Looking up finished games.

use parlor_protocol::{
    Event, Page, Played, PlayerId, Record, Refusal, RoundId, Standing, Table, UnixTime,
};
use tokio::sync::Mutex;

use crate::storage::{StorageError, Store};

/// Look-ups run one at a time, so that however many there are, a move waits behind one at most.
pub(super) struct History(Mutex<Store>);

impl History {
    pub(super) fn new(store: Store) -> Self {
        Self(Mutex::new(store))
    }

    /// A page of a player's results, the newest first.
    pub(super) async fn results(
        &self,
        player: PlayerId,
        before: Option<u32>,
    ) -> Result<Page<Played>, Refusal> {
        self.read(async |store| store.history(player, before).await).await
    }

    /// The table before a round, and a page of its events. A private one is for those who sat there.
    pub(super) async fn round(
        &self,
        reader: PlayerId,
        id: RoundId,
        skip: u32,
    ) -> Result<(Table, Page<Event>), Refusal> {
        let round = self.read(async |store| store.round(id, skip as usize).await).await?;
        round
            .filter(|(start, _)| !start.settings.private || start.seat_of(reader).is_some())
            .ok_or(Refusal::NoSuchRound)
    }

    pub(super) async fn standings(
        &self,
        since: Option<UnixTime>,
        skip: u32,
    ) -> Result<Page<Standing>, Refusal> {
        self.read(async |store| store.standings(since, skip as usize).await).await
    }

    /// The rounds that a review of the player's latest play covers.
    pub(super) async fn latest_sitting(&self, player: PlayerId) -> Result<Vec<Record>, Refusal> {
        self.read(async |store| store.latest_sitting(player).await).await
    }

    async fn read<T>(
        &self,
        query: impl AsyncFnOnce(&Store) -> Result<T, StorageError>,
    ) -> Result<T, Refusal> {
        query(&*self.0.lock().await).await.map_err(|cause| {
            tracing::error!(%cause, "a look-up failed");
            Refusal::Fault
        })
    }
}

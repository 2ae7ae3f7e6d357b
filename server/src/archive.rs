//! Looking up finished games.

use parlor_protocol::{Page, PlayerId, Refusal, Reply, RoundId, Standing, UnixTime};
use tokio::sync::Mutex;

use crate::storage::{StorageError, Store};

/// Readers take turns, so that however many there are, a move waits behind one at most.
pub(crate) struct Archive(Mutex<Store>);

impl Archive {
    pub(crate) fn new(store: Store) -> Self {
        Self(Mutex::new(store))
    }

    /// Waits for a turn, and reads.
    pub(crate) async fn read<T>(
        &self,
        query: impl AsyncFnOnce(&Store) -> Result<T, StorageError>,
    ) -> Result<T, Refusal> {
        query(&*self.0.lock().await).await.map_err(|cause| {
            tracing::error!(%cause, "a look-up failed");
            Refusal::Fault
        })
    }

    pub(crate) async fn history(
        &self,
        of: PlayerId,
        before: Option<u32>,
    ) -> Result<Reply, Refusal> {
        self.read(async |store| store.history(of, before).await).await.map(Reply::History)
    }

    /// A private table's rounds are for those who sat there.
    pub(crate) async fn round(
        &self,
        reader: PlayerId,
        id: RoundId,
        skip: u32,
    ) -> Result<Reply, Refusal> {
        let round = self.read(async |store| store.round(id, skip as usize).await).await?;
        let (start, events) = round
            .filter(|(start, _)| !start.settings.private || start.seat_of(reader).is_some())
            .ok_or(Refusal::NoSuchRound)?;
        Ok(Reply::Round { start: Box::new(start), events })
    }

    pub(crate) async fn standings(
        &self,
        since: Option<UnixTime>,
        skip: u32,
    ) -> Result<Page<Standing>, Refusal> {
        self.read(async |store| store.standings(since, skip as usize).await).await
    }
}

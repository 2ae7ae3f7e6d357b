//! Looking up finished games.

use std::collections::VecDeque;
use std::sync::Arc;

use parlor_protocol::{
    Event, Move, Page, Played, PlayerId, RankedBy, Record, Refusal, RoundId, Standing, Table,
    TableId, Text, UnixTime,
};
use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::limits::{PAGE, RANKING_KEPT_FOR, RANKINGS_KEPT};
use crate::storage::{Ranked, StandingsQuery, StorageError, Store};

/// Look-ups run one at a time, so that however many there are, a move waits behind one at most.
pub(crate) struct History {
    store: Mutex<Store>,
    /// The latest first. With these, paging through the standings ranks the players once.
    rankings: parking_lot::Mutex<VecDeque<Ranking>>,
}

struct Ranking {
    wanted: StandingsQuery,
    made: Instant,
    players: Arc<[Ranked]>,
}

impl History {
    pub(crate) fn new(store: Store) -> Self {
        Self { store: Mutex::new(store), rankings: Default::default() }
    }

    /// A page of a player's results, the newest first.
    pub(crate) async fn results(
        &self,
        player: PlayerId,
        before: Option<u32>,
    ) -> Result<Page<Played>, Refusal> {
        self.read(async |store| store.history(player, before).await).await
    }

    /// The table before a round, and a page of its events. A private one is for those who sat there.
    pub(crate) async fn round(
        &self,
        reader: PlayerId,
        id: RoundId,
        skip: u32,
    ) -> Result<(Table, Page<Event>), Refusal> {
        let round = self.read(async |store| store.round(reader, id, skip as usize).await).await?;
        round.ok_or(Refusal::NoSuchRound)
    }

    pub(crate) async fn standings(
        &self,
        by: RankedBy,
        since: Option<UnixTime>,
        skip: u32,
    ) -> Result<Page<Standing>, Refusal> {
        let wanted = StandingsQuery { by, since: since.unwrap_or(UnixTime::MIN) };
        let ranking = match self.recent_ranking(wanted).filter(|_| skip > 0) {
            Some(ranking) => ranking,
            None => self.rank_afresh(wanted).await?,
        };
        let rest = ranking.get(skip as usize..).unwrap_or_default();
        let Page { items, more } = Page::of(PAGE, rest.iter().cloned());
        Ok(Page {
            items: self.read(async |store| store.standings(wanted, items).await).await?,
            more,
        })
    }

    /// Whether this very move has been saved.
    pub(crate) async fn has_move(
        &self,
        table: TableId,
        player: PlayerId,
        Move { question, answer, .. }: Move,
    ) -> Result<bool, Refusal> {
        self.read(async |store| store.has_answer(table, (player, question, answer)).await).await
    }

    /// The rounds that a review of the player's latest play covers.
    pub(crate) async fn latest_sitting(&self, player: PlayerId) -> Result<Vec<Record>, Refusal> {
        self.read(async |store| store.latest_sitting(player).await).await
    }

    /// Any streak or personal best that the player's latest result has made.
    pub(crate) async fn feats(&self, player: PlayerId) -> Result<Vec<Text>, Refusal> {
        let feats = self.read(async |store| store.feats(player).await).await?;
        Ok(feats.map(|it| it.lines()).unwrap_or_default())
    }

    /// For after a player has been forgotten, since a ranking holds their name.
    pub(crate) fn forget_rankings(&self) {
        self.rankings.lock().clear();
    }

    fn recent_ranking(&self, wanted: StandingsQuery) -> Option<Arc<[Ranked]>> {
        let suits = |it: &&Ranking| it.wanted == wanted && it.made.elapsed() < RANKING_KEPT_FOR;
        self.rankings.lock().iter().find(suits).map(|it| Arc::clone(&it.players))
    }

    async fn rank_afresh(&self, wanted: StandingsQuery) -> Result<Arc<[Ranked]>, Refusal> {
        let players: Arc<[_]> = self.read(async |store| store.ranking(wanted).await).await?.into();
        let mut rankings = self.rankings.lock();
        rankings.retain(|it| it.wanted != wanted);
        rankings.truncate(RANKINGS_KEPT - 1);
        rankings.push_front(Ranking {
            wanted,
            made: Instant::now(),
            players: Arc::clone(&players),
        });
        Ok(players)
    }

    async fn read<T>(
        &self,
        query: impl AsyncFnOnce(&Store) -> Result<T, StorageError>,
    ) -> Result<T, Refusal> {
        query(&*self.store.lock().await).await.map_err(|cause| {
            tracing::error!(%cause, "a look-up failed");
            Refusal::Fault
        })
    }
}

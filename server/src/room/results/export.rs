//! A room's results whole, for its host, whether or not the room is running.

use std::sync::Arc;

use parlor_protocol::{
    Doing, LadderReport, Page, Played, PlayerId, RankedBy, Refusal, Standing, TableId,
    TournamentListing, TournamentReport, UnixTime,
};

use parlor_view::Sheet;

use super::greedy;
use super::history::History;
use super::report::Report;
use crate::limits::GAMES_IN_A_REPORT;
use crate::meter::spawn_blocking;
use crate::room::ladder::Standings;
use crate::room::lobby::directory::Lobby;
use crate::room::tournaments::{list_tournaments, stored_tournament};
use crate::storage::{Storage, Store};

pub struct Results {
    store: Store,
    history: Arc<History>,
    /// A tournament's report needs one. It is empty, since who is connected is no part of a result.
    lobby: Lobby,
}

impl Results {
    pub(crate) fn stored_in(storage: Arc<dyn Storage>) -> Self {
        let store = Store::new(storage);
        Self::new(store.clone(), Arc::new(History::new(store)))
    }

    pub(crate) fn new(store: Store, history: Arc<History>) -> Self {
        Self { store, history, lobby: Lobby::new(TableId(0)) }
    }

    /// The newest first.
    pub async fn tournaments(&self) -> Result<Vec<TournamentListing>, Refusal> {
        let mut all: Vec<TournamentListing> = Vec::new();
        loop {
            let before = all.last().map(|listing| listing.info.number);
            let page = list_tournaments(&self.store, &self.lobby, before).await?;
            all.extend(page.items);
            if !page.more {
                return Ok(all);
            }
        }
    }

    pub async fn tournament(&self, number: u32) -> Result<TournamentReport, Refusal> {
        let mut report = stored_tournament(&self.store, &self.lobby, number).await?;
        // With no table in the lobby, everyone who is in a game would seem to be waiting for it.
        for place in report.places.iter_mut().filter(|place| place.doing == Doing::Called) {
            place.doing = Doing::Resting;
        }
        Ok(report)
    }

    /// The number and the date of each game of Greedy Pig, the newest first.
    pub async fn greedy_games(&self) -> Result<Vec<(u32, UnixTime)>, Refusal> {
        Ok(self.store.greedy_games().await?)
    }

    /// Every choice of the game of Greedy Pig with this number.
    pub async fn greedy_sheet(&self, number: u32) -> Result<Sheet, Refusal> {
        let saved = self.store.greedy_game(Some(number)).await?;
        let saved = saved.ok_or(Refusal::NoSuchGreedy { number })?;
        spawn_blocking(move || greedy::sheet(&saved)).await.ok_or(Refusal::Fault)
    }

    pub async fn ladder(&self) -> Result<LadderReport, Refusal> {
        Ok(Standings::load(&self.store).await?.report)
    }

    /// It covers from `since`, up to but not including `until`.
    pub async fn report(
        &self,
        since: Option<UnixTime>,
        until: Option<UnixTime>,
    ) -> Result<Report, Refusal> {
        Report::collect(&self.store, since, until).await
    }

    /// A player's latest games in such a span, the newest first.
    pub(crate) async fn games(
        &self,
        player: PlayerId,
        since: Option<UnixTime>,
        until: Option<UnixTime>,
    ) -> Result<Page<Played>, Refusal> {
        let (mut games, mut before) = (Vec::new(), None);
        loop {
            let page = self.history.results(player, before).await?;
            let has_more = page.more && page.items.last().is_some_and(|it| Some(it.at) >= since);
            before = page.items.last().map(|it| it.number);
            let is_in_the_span =
                |it: &Played| Some(it.at) >= since && until.is_none_or(|end| it.at < end);
            games.extend(page.items.into_iter().filter(is_in_the_span));
            if !has_more || games.len() > GAMES_IN_A_REPORT {
                return Ok(Page::of(GAMES_IN_A_REPORT, games.into_iter()));
            }
        }
    }

    pub async fn standings(
        &self,
        by: RankedBy,
        since: Option<UnixTime>,
    ) -> Result<Vec<Standing>, Refusal> {
        let mut all = Vec::new();
        loop {
            let page = self.history.standings(by, since, all.len() as u32).await?;
            all.extend(page.items);
            if !page.more {
                return Ok(all);
            }
        }
    }
}

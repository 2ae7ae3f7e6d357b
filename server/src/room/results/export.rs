//! A room's results whole, for its host, whether or not the room is running.

use std::sync::Arc;

use parlor_protocol::{
    Doing, RankedBy, Refusal, Standing, TableId, TournamentListing, TournamentReport, UnixTime,
};

use super::history::History;
use crate::room::lobby::directory::Lobby;
use crate::room::tournaments::{list_tournaments, stored_tournament};
use crate::storage::{Storage, Store};

pub struct Results {
    store: Store,
    history: Arc<History>,
    /// An empty one. Who is connected is no part of a result.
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

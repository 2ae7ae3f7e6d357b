use std::collections::BTreeMap;

use futures_util::future::join_all;
use parlor_protocol::view::TableFollower;
use parlor_protocol::{Listing, Page, Stage, Standing, TableCode, Tournament};

use super::history::History;
use super::lobby::Lobby;
use super::tournament::Tournaments;

/// The room at a glance. It has nothing of a private table.
pub(crate) struct Summary {
    pub(crate) players: usize,
    pub(crate) tables: Page<Listing>,
    /// At those of the tables where a race, such as Pig, is under way.
    pub(crate) scores: BTreeMap<TableCode, [u16; 2]>,
    /// Nothing, while storage cannot be read.
    pub(crate) standings: Option<Page<Standing>>,
    pub(crate) tournament: Option<Tournament>,
}

impl Summary {
    pub(super) async fn collect(
        lobby: &Lobby,
        history: &History,
        tournaments: &Tournaments,
    ) -> Self {
        let standings = history.standings(None, 0).await.ok();
        let (players, tables) = (lobby.player_count(), lobby.listings(None, None));
        let scores = join_all(tables.items.iter().map(|table| scores_at(lobby, table.code))).await;
        let scores = scores.into_iter().flatten().collect();
        Self { players, tables, scores, standings, tournament: tournaments.standings() }
    }
}

/// Asks the table itself. A move never takes the lobby's lock, so the lobby knows no scores.
async fn scores_at(lobby: &Lobby, code: TableCode) -> Option<(TableCode, [u16; 2])> {
    let table = lobby.find(code).ok()?.inspect().await.ok()?;
    let view = TableFollower::new(*table).view(&[]);
    let scores: Vec<u16> = view.occupied().filter_map(|seat| seat.holding.score).collect();
    (view.stage == Stage::Playing).then_some((code, scores.try_into().ok()?))
}

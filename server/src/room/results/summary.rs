use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::join_all;
use parlor_protocol::{
    Avatar, Listing, Page, Player, PlayerId, RankedBy, Standing, TableCode, TournamentReport,
};
use parlor_view::{TableFollower, TableStage};

use super::history::History;
use crate::limits::PAGE;
use crate::room::ladder::{Ladder, Standings};
use crate::room::lobby::client_handle::ClientHandle;
use crate::room::lobby::directory::Lobby;
use crate::room::tournaments::{Highlights, Tournaments};
use crate::storage::records::restrictions::Bulletin;

/// The room at a glance. It has nothing of a private table.
pub(crate) struct Summary {
    pub(crate) bulletin: Bulletin,
    pub(crate) players: usize,
    /// The latest to have come, the newest first.
    pub(crate) arrivals: Vec<Player>,
    pub(crate) avatars: Vec<(PlayerId, Avatar)>,
    pub(crate) tables: Page<Listing>,
    /// At those of the tables where a race, such as Pig, is under way.
    pub(crate) scores: BTreeMap<TableCode, [u16; 2]>,
    /// Nothing, while storage cannot be read.
    pub(crate) standings: Option<Page<Standing>>,
    pub(crate) ranked_by: RankedBy,
    pub(crate) tournament: Option<TournamentReport>,
    pub(crate) highlights: Option<Highlights>,
    pub(crate) ladder: Option<Arc<Standings>>,
}

impl Summary {
    pub(crate) async fn collect(
        lobby: &Lobby,
        history: &History,
        tournaments: &Tournaments,
        ladder: &Ladder,
        bulletin: Bulletin,
        avatars: Vec<(PlayerId, Avatar)>,
    ) -> Self {
        let (ranked_by, standings) = standings(history).await;
        let (players, tables) = (lobby.player_count(), lobby.listings(None, None));
        let scores = join_all(tables.items.iter().map(|table| scores_at(lobby, table.code))).await;
        let scores = scores.into_iter().flatten().collect();
        Self {
            bulletin,
            players,
            arrivals: arrivals(lobby),
            avatars,
            tables,
            scores,
            standings,
            ranked_by,
            highlights: tournaments.highlights().await,
            ladder: ladder.standings().await.ok(),
            tournament: tournaments.report(),
        }
    }
}

fn arrivals(lobby: &Lobby) -> Vec<Player> {
    let mut clients = lobby.clients();
    clients.retain(|it| lobby.table_of(it.id()).is_none_or(|table| !table.code().is_private()));
    clients.sort_by_key(|client| Reverse(client.connection_number()));
    clients.iter().take(PAGE).map(ClientHandle::player).collect()
}

/// By Pig, unless that ranks no one and matches do.
async fn standings(history: &History) -> (RankedBy, Option<Page<Standing>>) {
    let first_page = async |by| (by, history.standings(by, None, 0).await.ok());
    let ranks_anyone = |(_, page): &(_, Option<Page<Standing>>)| {
        page.iter().flat_map(|page| &page.items).any(|standing| standing.rank.is_some())
    };
    let by_pig = first_page(RankedBy::Pig).await;
    if ranks_anyone(&by_pig) {
        return by_pig;
    }
    Some(first_page(RankedBy::Matches).await).filter(ranks_anyone).unwrap_or(by_pig)
}

/// Asks the table itself. A move never takes the lobby's lock, so the lobby knows no scores.
async fn scores_at(lobby: &Lobby, code: TableCode) -> Option<(TableCode, [u16; 2])> {
    let table = lobby.find(code).ok()?.inspect().await.ok()?;
    let view = TableFollower::new(*table).view(&[]);
    let scores: Vec<u16> = view.occupied().filter_map(|seat| seat.holding.score).collect();
    (view.stage == TableStage::Playing).then_some((code, scores.try_into().ok()?))
}

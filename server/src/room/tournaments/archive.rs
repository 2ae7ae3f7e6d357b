//! Every tournament that the room has had.

use parlor_protocol::{Page, Place, Refusal, TournamentListing, TournamentReport};

use super::report::{Wait, report};
use super::service::Tournaments;
use super::standings::{performances, standings};
use crate::limits::{TOURNAMENTS_ON_A_PAGE, WINNERS_LISTED};
use crate::room::lobby::directory::Lobby;
use crate::storage::Store;
use crate::storage::records::tournament::Tournament;

/// The one with this number, or else the latest.
pub(crate) async fn look_up_tournament(
    tournaments: &Tournaments,
    store: &Store,
    lobby: &Lobby,
    number: Option<u32>,
) -> Result<Option<TournamentReport>, Refusal> {
    let latest = tournaments.report();
    match number.filter(|&number| latest.as_ref().is_none_or(|it| it.info.number != number)) {
        None => Ok(latest),
        Some(number) => stored_tournament(store, lobby, number).await.map(Some),
    }
}

pub(crate) async fn stored_tournament(
    store: &Store,
    lobby: &Lobby,
    number: u32,
) -> Result<TournamentReport, Refusal> {
    let stored = stored_up_to(store, lobby, number).await?;
    stored.filter(|it| it.info.number == number).ok_or(Refusal::NoSuchTournament { number })
}

/// The newest first, without those that were called off.
///
/// They are read one at a time, so that a move waits behind little of it.
pub(crate) async fn list_tournaments(
    store: &Store,
    lobby: &Lobby,
    before: Option<u32>,
) -> Result<Page<TournamentListing>, Refusal> {
    let (mut listings, mut before) = (Vec::new(), before.unwrap_or(u32::MAX));
    while listings.len() <= TOURNAMENTS_ON_A_PAGE
        && let Some(report) = stored_up_to(store, lobby, before.saturating_sub(1)).await?
    {
        before = report.info.number;
        if report.info.was_called_off() {
            continue;
        }
        listings.push(TournamentListing {
            info: report.info,
            entrants: report.entrants().count() as u16,
            winners: Page::of(WINNERS_LISTED, report.winners().map(|it| it.name.clone())),
        });
    }
    Ok(Page::of(TOURNAMENTS_ON_A_PAGE, listings.into_iter()))
}

/// The standings of one that has been read already.
pub(crate) fn places_in(tournament: &Tournament) -> Vec<Place> {
    standings(tournament, &performances(tournament))
}

async fn stored_up_to(
    store: &Store,
    lobby: &Lobby,
    number: u32,
) -> Result<Option<TournamentReport>, Refusal> {
    let tournament = store.tournament_up_to(number).await?;
    Ok(tournament.map(|tournament| report(&tournament, &Wait::default(), lobby, |_| 0)))
}

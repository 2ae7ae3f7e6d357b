//! How a tournament's games end: by what their tables stored, or by forfeit before they have one.

use parlor_protocol::games::twentyone_match::STARTING_BANK;
use parlor_protocol::{Absence, Departure, Outcome, Placing, PlayerId, Refusal, TableId, Verdict};

use super::seating::available;
use crate::room::lobby::directory::Lobby;
use crate::room::lobby::table_handle::Control;
use crate::storage::records::swiss::{Entrant, Finish, Game, Status, Swiss};
use crate::storage::{StorageError, Store};

/// Takes in what the game's table has stored. If it was not played out, it gets another table.
pub(super) async fn collect_results(
    store: &Store,
    lobby: &Lobby,
    game: &mut Game,
) -> Result<(), Refusal> {
    let Some(table) = game.table.filter(|_| !game.is_decided()) else { return Ok(()) };
    // This is read first, since results are saved before their table closes.
    let listing = lobby.listing(table);
    for player in Vec::from_iter(game.undecided()) {
        let is_seated = lobby.table_of(player).is_some_and(|it| it.id() == table);
        if !is_seated && let Some(finish) = finish_at(store, table, player).await? {
            game.finish(player, finish);
        }
    }
    match listing {
        // Someone went, or the server stopped, while they were being seated.
        Some(it) if !it.started => lobby.find(it.code)?.control(Control::Close).await?,
        None if !game.is_decided() => game.table = None,
        _ => {}
    }
    Ok(())
}

/// Decides the forfeits in a game that has no table. One who is then left alone wins.
pub(super) fn give_up_on_absentees(
    lobby: &Lobby,
    swiss: &Swiss,
    game: &mut Game,
    is_overdue: bool,
) {
    for player in Vec::from_iter(game.undecided()) {
        match (swiss.entrants.get(&player), available(lobby, player)) {
            (Some(Entrant { status: Status::In, .. }), Err(why)) if is_overdue => {
                game.finish(player, Finish::Forfeited(why));
            }
            (Some(Entrant { status: Status::In, .. }), _) => {}
            _ => game.finish(player, Finish::Forfeited(Absence::Withdrew)),
        }
    }
    if let [alone] = Vec::from_iter(game.undecided())[..] {
        game.finish(alone, Finish::Placed { place: 1, margin: 0 });
    }
}

/// How the game at `table` ended for `player`, if it has.
async fn finish_at(
    store: &Store,
    table: TableId,
    player: PlayerId,
) -> Result<Option<Finish>, StorageError> {
    Ok(Some(match store.outcome_at(table, player).await? {
        Some(Outcome::Race { verdict, score, against, forfeit: false }) => Finish::Placed {
            place: if verdict == Verdict::Win { 1 } else { 2 },
            margin: i32::from(score) - i32::from(against),
        },
        Some(Outcome::Race { verdict: Verdict::Win, .. }) => Finish::Placed { place: 1, margin: 0 },
        Some(Outcome::Match(Placing { place, bank, forfeit: false, .. })) => {
            let margin = bank.since(STARTING_BANK).cents().try_into().unwrap_or(i32::MAX);
            Finish::Placed { place, margin }
        }
        Some(_) => Finish::Forfeited(match store.departure(table, player).await? {
            Some(Departure::Absent) => Absence::Away,
            Some(Departure::Removed) => Absence::Kicked,
            _ => Absence::Left,
        }),
        None => return Ok(None),
    }))
}

//! Reading how a tournament's games have ended from what their tables stored.

use parlor_protocol::games::twentyone_match::STARTING_BANK;
use parlor_protocol::{Absence, Departure, Outcome, Placing, PlayerId, TableId, Verdict};

use crate::storage::records::swiss::Finish;
use crate::storage::{StorageError, Store};

/// How the game at `table` ended for `player`, if it has.
pub(super) async fn finish_at(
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

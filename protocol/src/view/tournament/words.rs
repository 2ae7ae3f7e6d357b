//! Phrases that several parts of a tournament's view have in common.

use crate::{PlayerId, TournamentReport};

pub(super) fn name_of(report: &TournamentReport, player: PlayerId) -> Option<&str> {
    report.entrants().find(|it| it.id == player).map(|it| it.name.as_str())
}

/// Such as `Ann, Ben and Cy`. More than a table's worth are only counted.
pub(super) fn list(names: &[&str]) -> String {
    match names {
        [] => "no one".to_owned(),
        [only] => (*only).to_owned(),
        [most @ .., last] if most.len() < 3 => format!("{} and {last}", most.join(", ")),
        many => format!("{} players", many.len()),
    }
}

pub(super) fn points(count: u16) -> String {
    format!("{count} point{}", if count == 1 { "" } else { "s" })
}

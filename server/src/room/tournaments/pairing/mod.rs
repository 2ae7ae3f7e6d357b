//! Who meets whom. No I/O or time.

mod head_to_head;
mod look_ahead;
#[cfg(test)]
mod tests;
mod timed;

use parlor_protocol::{PlayerId, TournamentGame};

use super::standings::{performances, standings};
use crate::storage::records::tournament::{Game, Tournament};

pub(super) use timed::{Free, pair_the_free};

/// Pairs `field`, which has at least two players.
pub(super) fn pair_a_round(tournament: &Tournament, mut field: Vec<PlayerId>) -> Vec<Game> {
    let performances = performances(tournament);
    field.sort_by_key(|id| tournament.entrants[id].lot);
    if let TournamentGame::Match(_) = tournament.setup.game {
        let places = standings(tournament, &performances);
        let rank = |id| places.iter().find(|place| place.player.id == id).map(|it| it.rank);
        field.sort_by_cached_key(|&id| rank(id).unwrap_or(u16::MAX));
        return tables(&field);
    }
    let field: Vec<_> = field.iter().map(|id| (*id, &performances[id])).collect();
    head_to_head::pair(&field, usize::from(tournament.setup.length.get()) - tournament.rounds.len())
}

/// Seats `field` in order, at as many tables of four as leave no one at a table of fewer than
/// three. Five, who cannot be split that way, sit as three and two.
fn tables(mut field: &[PlayerId]) -> Vec<Game> {
    let mut games = Vec::new();
    while !field.is_empty() {
        let size = if matches!(field.len(), 5 | 6 | 9) { 3 } else { field.len().min(4) };
        let (table, rest) = field.split_at(size);
        games.push(Game::between(table.iter().copied()));
        field = rest;
    }
    games
}

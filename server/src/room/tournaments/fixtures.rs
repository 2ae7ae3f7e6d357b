use parlor_protocol::{Player, PlayerId, Rounds, TournamentGame, TournamentPhase};

use crate::storage::records::tournament::{Entrant, Finish, Game, Setup, Side, Status, Tournament};

/// A tournament that has begun, of players numbered from 0.
pub(super) fn entered(game: TournamentGame, players: u32, rounds: u16) -> Tournament {
    let setup = Setup::new(game, Rounds::clamped(rounds), 0);
    let mut tournament = Tournament::new(1, Setup { phase: TournamentPhase::Playing, ..setup });
    for lot in 0..players {
        let player = Player { id: PlayerId(lot), name: format!("P{lot}").parse().unwrap() };
        tournament.entrants.insert(player.id, Entrant { player, lot, status: Status::In });
    }
    tournament
}

pub(super) fn finished(sides: impl IntoIterator<Item = (u32, Finish)>) -> Game {
    let side = |(player, finish)| Side { finish: Some(finish), ..Side::of(PlayerId(player)) };
    Game { sides: sides.into_iter().map(side).collect(), table: None }
}

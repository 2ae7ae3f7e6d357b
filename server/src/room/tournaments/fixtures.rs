use parlor_protocol::{Player, PlayerId, Rounds, TournamentGame, TournamentPhase};

use crate::storage::records::swiss::{Entrant, Finish, Game, Setup, Side, Status, Swiss};

/// A tournament that has begun, of players numbered from 0.
pub(super) fn entered(game: TournamentGame, players: u32, rounds: u16) -> Swiss {
    let (length, phase) = (Rounds::clamped(rounds), TournamentPhase::Playing);
    let mut swiss = Swiss::new(1, Setup { opened_at: None, game, length, phase });
    for lot in 0..players {
        let player = Player { id: PlayerId(lot), name: format!("P{lot}").parse().unwrap() };
        swiss.entrants.insert(player.id, Entrant { player, lot, status: Status::In });
    }
    swiss
}

pub(super) fn finished(sides: impl IntoIterator<Item = (u32, Finish)>) -> Game {
    let side = |(player, finish)| Side { player: PlayerId(player), finish: Some(finish) };
    Game { sides: sides.into_iter().map(side).collect(), table: None }
}

use parlor_protocol::games::Game;
use parlor_protocol::games::pig::{Phase, Pig};
use parlor_protocol::games::twentyone::TwentyOne;
use parlor_protocol::{PlayerId, Question, Refusal, Seat, Table, Text};

use super::craps;
use super::percent::Percent;
use super::pig::PigOdds;
use super::spot::Spot;
use super::twentyone::{self, HitOrStand};

/// The odds as the table stands, for a player or a watcher.
pub(crate) fn hint(table: &Table, asker: PlayerId) -> Result<Vec<Text>, Refusal> {
    let own = table.seat_of(asker);
    let lines = match &table.game {
        Game::Pig(game) => vec![at_pig(table, game, own)?],
        Game::TwentyOne(game) => vec![at_twentyone(table, game, own)],
        Game::Craps(_) => craps::tell(),
        // A game need not have hints. A test holds its view to whether it has.
        _ => return Err(Refusal::Unsupported),
    };
    Ok(lines.iter().map(|line| Text::lossy(line)).collect())
}

/// Watchers get no more than the players do, or one could pass it on.
fn at_pig(table: &Table, game: &Pig, own: Option<Seat>) -> Result<String, Refusal> {
    if !game.settings.gives_hints() {
        return Err(Refusal::HintsAreOff);
    }
    let target = game.settings.target;
    let odds = PigOdds::shared(target)?;
    Ok(match (game.phase, Spot::of(game)) {
        (Phase::Turn { seat, .. }, Some(spot)) => about(table, seat, own, odds.moves(spot).tell()),
        _ => {
            let chance = Percent(odds.moves(Spot::opening(target)).roll);
            format!("With the best play on both sides, whoever starts wins {chance} of the time.")
        }
    })
}

fn at_twentyone(table: &Table, game: &TwentyOne, own: Option<Seat>) -> String {
    let hand = |seat| match table.question(seat)? {
        Question::AnotherCard { total } => {
            Some(about(table, seat, own, HitOrStand::at(total)?.tell()))
        }
        _ => None,
    };
    own.or(game.to_draw().map(|(seat, _)| seat)).and_then(hand).unwrap_or_else(|| {
        let gain = twentyone::worth(0);
        format!("Expected gain for each $1 bet on a new hand, with the best play: {gain:+.4}.")
    })
}

/// Says whose odds they are, unless they are the asker's own.
fn about(table: &Table, seat: Seat, own: Option<Seat>, odds: String) -> String {
    if own == Some(seat) { odds } else { format!("It is {}'s move. {odds}", table.name(seat)) }
}

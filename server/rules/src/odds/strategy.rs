//! How the computer plays Pig.

use parlor_protocol::Answer;
use parlor_protocol::games::pig::Strategy;

use super::pig::PigOdds;
use super::spot::Spot;

/// What `strategy` does at `spot`. Perfect play has no answer where the game is not solved.
pub(crate) fn computer_move(strategy: Strategy, spot: Spot) -> Option<Answer> {
    let holding_at = |total| if spot.turn >= total { Answer::Hold } else { Answer::Roll };
    match strategy {
        Strategy::Hold10 => Some(holding_at(10)),
        Strategy::Hold20 => Some(holding_at(20)),
        Strategy::Perfect => Some(PigOdds::shared(spot.target).ok()?.moves(spot).best()),
    }
}

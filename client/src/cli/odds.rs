//! `parlor odds`: the exact odds of one position, with no server.

use clap::{Args, Subcommand, value_parser};
use parlor_core::Failure;
use parlor_protocol::Target;
use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_protocol::games::twentyone::LIMIT;
use parlor_rules::odds::{BEST_GREEDY_RULE, HitOrStand, PigOdds, Spot, greedy_average};
use serde_json::json;

use super::output::print_lines;

#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Odds {
    #[command(subcommand)]
    position: Position,
    /// Print JSON, at full precision
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Clone, Copy, Debug, Subcommand)]
enum Position {
    /// The chance to win by rolling and by holding, with the best play from there on
    Pig {
        /// Your score
        mine: u16,
        /// The other side's score
        theirs: u16,
        /// Your turn total
        turn: u16,
        /// The score that wins, 1 to 200
        #[arg(long, value_name = "N", default_value_t = USUAL_TARGET)]
        target: Target,
    },
    /// The expected gain of hitting and of standing, for each unit bet
    #[command(name = "twentyone", alias = "21")]
    TwentyOne {
        /// Your hand's total, 1 to 21
        #[arg(value_parser = value_parser!(u16).range(1..=i64::from(LIMIT)))]
        total: u16,
    },
    /// What a round of Greedy Pig earns on average, for someone who always banks at one pot
    Greedy {
        /// The pot to bank at, 1 to 1000
        #[arg(value_parser = value_parser!(u32).range(1..=1000))]
        pot: u32,
    },
}

impl Odds {
    pub(super) fn print(self) -> Result<(), Failure> {
        let (sentence, figures) = match self.position {
            Position::Pig { mine, theirs, turn, target } => {
                let spot = Spot::new(mine, theirs, turn, target)?;
                let odds = PigOdds::shared(target)?.moves(spot);
                (odds.tell(), json!({ "roll": odds.roll, "hold": odds.hold, "best": odds.best() }))
            }
            Position::TwentyOne { total } => {
                let odds = HitOrStand::at(total).ok_or("That hand is a bust already.")?;
                (odds.tell(), json!({ "hit": odds.hit, "stand": odds.stand, "best": odds.best() }))
            }
            Position::Greedy { pot } => {
                let [expected, best] = [pot, BEST_GREEDY_RULE].map(greedy_average);
                let sentence = format!(
                    "Banking at {pot} earns {expected:.6} a round on average. The best is {best:.6}, at 20 or 21."
                );
                (sentence, json!({ "expected": expected }))
            }
        };
        print_lines([if self.json { figures.to_string() } else { sentence }])
    }
}

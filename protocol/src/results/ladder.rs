use serde::{Deserialize, Serialize};

use crate::games::pig::Strategy;
use crate::values::id::Player;
use crate::values::text::Text;
use crate::words::percent::Percent;

/// How a room's ladder of Pig bots stands. It has figures, and none of anyone's answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LadderReport {
    pub is_closed: bool,
    /// The best first.
    pub places: Vec<LadderPlace>,
    /// Each built-in bot's mean chance against those. They count in no one's rank.
    pub landmarks: Vec<(Strategy, Percent)>,
    /// That of whoever has asked.
    pub own: Option<OwnEntry>,
}

/// A player's latest bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LadderPlace {
    pub rank: u32,
    pub player: Player,
    pub figures: BotFigures,
    pub attempts: u32,
}

/// A Pig bot's chances to win, if a coin decides who starts. The arena gives the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotFigures {
    /// The mean over the other bots, by which it is ranked.
    pub against_others: Percent,
    pub against_perfect: Percent,
    /// How far that falls short of a half.
    pub distance: Percent,
    pub against_hold10: Percent,
    pub against_hold20: Percent,
    pub beats_hold20: bool,
}

impl BotFigures {
    pub fn against(self, built_in: Strategy) -> Percent {
        match built_in {
            Strategy::Hold10 => self.against_hold10,
            Strategy::Hold20 => self.against_hold20,
            Strategy::Perfect => self.against_perfect,
        }
    }
}

/// What only a bot's author is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnEntry {
    /// Their rank just before their latest attempt, unless that was their first.
    pub earlier_rank: Option<u32>,
    /// The bot's chance against each of the places, in their order.
    pub against: Vec<Percent>,
    /// How each of their latest attempts did against perfect play, the oldest first.
    pub attempts: Vec<Percent>,
    /// The positions where it gives away most, in words.
    pub worst: Vec<Text>,
}

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::chart::Chart;
use crate::values::text::Text;

/// A [`Review`] in plain words. The fields are in the order in which a player should meet them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ExplainedReview {
    /// The verdict, such as `You won by luck.`
    pub headline: Text,
    /// Why that is the verdict.
    pub reason: Text,
    /// Nothing, if no move was judged.
    pub lesson: Option<Lesson>,
    pub chart: Option<Chart>,
    /// For those who ask.
    pub figures: Review,
}

/// The one move that is most worth learning from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Lesson {
    pub title: Text,
    pub text: Text,
}

/// A look back at a player's latest game of Pig, or their latest sitting at another game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Review {
    /// The whole review in sentences. The rest is for charts.
    pub lines: Vec<Text>,
    /// At Pig, the player's chance to win from the start to the end, out of [`Self::CERTAIN`].
    pub chances: Vec<u16>,
    /// What the player drew, from the lowest face to the highest.
    pub faces: Vec<Face>,
}

/// One face of a die, one card, or one sum of two dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Face {
    pub value: u16,
    pub seen: u32,
    /// How often it comes up on average in as many draws, in hundredths.
    pub expected: u32,
}

impl Review {
    /// Chances are in hundredths of a percent.
    pub const CERTAIN: u16 = 10_000;
}

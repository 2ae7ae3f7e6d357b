//! Greedy Pig, in which the whole room plays on one die.
//!
//! No message but the [`GreedyProof`] grows with the number of players.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::games::round::Round;
use crate::values::bytes::{Commitment, Salt, Seed};
use crate::values::id::Player;
use crate::values::number::{Die, Rounds};
use crate::values::text::Text;

/// What a player can ask of the game. Asking twice does no harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GreedyRequest {
    /// Enters, or comes back from being away. A salt counts only before the first round.
    Join(#[ts(as = "Option<String>")] Option<Salt>),
    /// The player keeps their score.
    Leave,
    Choose {
        question: RollId,
        choice: GreedyChoice,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GreedyChoice {
    Stay,
    Bank,
}

/// A game's number, and how many times its die has been rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RollId(pub u32, pub u32);

/// What the host can do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GreedyOrder {
    Start {
        rounds: Rounds,
        is_paced: bool,
        /// Whoever gives the order plays too.
        plays: bool,
    },
    /// Whether each roll waits for [`Self::Next`].
    Pace(bool),
    /// The next roll, round or slide.
    Next,
    /// The slide before.
    Back,
    /// Makes this round the last. Once the game is over, it clears the board.
    End,
    /// Puts the end of the game with this number on the board again.
    Show(u32),
}

impl GreedyOrder {
    pub const USUAL_ROUNDS: Rounds = Rounds::clamped(5);
}

/// Each is named for what has just happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GreedyPhase {
    /// Players join, and send their salts.
    Gathering,
    /// Everyone has stood up for a round.
    Began,
    /// A 1 has come before there was a pot.
    Rerolling,
    /// The die has added to the pot, and those who stand are asked.
    Asking,
    Revealed,
    /// The die has added to the pot, and no one stands.
    RollingOn,
    /// A 1 has ended the round.
    Over,
    Leaders,
    Finished,
}

/// A player's part in the round, as everyone may know it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// They have no part in this one.
    #[default]
    Waiting,
    Standing,
    /// They sat down with this pot.
    Banked(u32),
    Caught,
}

/// How the game stands, as everyone may know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GreedyStatus {
    pub roll: RollId,
    /// It goes up with each new phase, so a repeat can be told from news.
    pub step: u32,
    pub phase: GreedyPhase,
    pub round: u16,
    pub rounds: Rounds,
    /// The round's latest dice, the oldest first.
    pub dice: Vec<Die>,
    pub pot: u32,
    /// Once the round is over, these are the ones who were caught.
    pub standing: u16,
    /// Who that is, if there is only one.
    pub last_standing: Option<Player>,
    /// How many have sat down with the pot as it is.
    pub just_banked: u16,
    /// How many have a place.
    pub placed: u16,
    /// The first few, between rounds and at the end. At the end, whoever is sent this is listed
    /// before the others who share their place.
    pub leaders: Vec<Leader>,
    pub sharing_first: u16,
    pub is_paced: bool,
    pub is_rehearsal: bool,
    pub commitment: Commitment,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leader {
    pub player: Player,
    pub score: u32,
    pub place: u16,
    /// As the round began.
    pub earlier_place: Option<u16>,
}

/// One player's part. The server keeps this very thing, and sends it to that player alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GreedyPart {
    pub stance: Stance,
    /// Their answer to the open question.
    pub choice: Option<GreedyChoice>,
    /// They gave none to their last question, and so they banked.
    pub was_silent: bool,
    pub score: u32,
    /// Someone who has never answered has none.
    pub place: Option<u16>,
    pub has_left: bool,
}

/// What one client is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GreedyUpdate {
    pub status: Arc<GreedyStatus>,
    /// If a question's clock is running.
    pub seconds_left: Option<u32>,
    /// Nothing, for someone who has not joined.
    pub own: Option<GreedyPart>,
    /// No one waits for them, until they join again or answer.
    pub is_away: bool,
    /// At the end: how they did against their own rule, and against luck.
    pub verdict: Vec<Text>,
    /// At the end, for those who joined.
    pub proof: Option<Arc<GreedyProof>>,
}

/// All that it takes to redo a game's dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GreedyProof {
    pub seed: Seed,
    pub salts: Vec<Salt>,
    pub dice: Vec<Die>,
}

impl GreedyProof {
    /// Whether the seed is the one that was `promised`, and gives these dice with these salts.
    pub fn holds(&self, promised: Commitment) -> bool {
        let mut stream = Round::new(1, promised);
        self.salts.iter().for_each(|salt| stream.stir_in(salt));
        self.seed.commitment() == promised
            && self.dice.iter().all(|die| stream.draw(&self.seed, Die::MAX.get()) == die.get())
    }
}

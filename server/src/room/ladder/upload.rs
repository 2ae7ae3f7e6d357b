//! One connection's attempt, from the first part of its answers to its place.

use std::mem;
use std::sync::Arc;

use parlor_protocol::{PlayerId, Refusal};
use parlor_rules::odds::Policy;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::service::{Ladder, TARGET};
use crate::limits::RANKING_HELD_FOR;

/// A bot's answers are longer than a frame, so they come in parts. A connection has one at a time.
#[derive(Default)]
pub(crate) enum Upload {
    #[default]
    None,
    Arriving(Vec<u8>),
    Ranking(oneshot::Receiver<Result<(), Refusal>>),
}

impl Upload {
    /// A part at 0 starts afresh, and is refused if the whole would be.
    pub(crate) async fn add(
        &mut self,
        ladder: &Ladder,
        player: PlayerId,
        at: u32,
        part: Vec<u8>,
    ) -> Result<(), Refusal> {
        let mut answers = match mem::take(self) {
            _ if at == 0 => ladder.check_may_enter(player).await.map(|()| Vec::new())?,
            Self::Arriving(answers) if answers.len() == at as usize => answers,
            _ => return Err(Refusal::PartOfABot),
        };
        if answers.len() + part.len() > Policy::bytes_for(TARGET) {
            return Err(Refusal::PartOfABot);
        }
        answers.extend(part);
        *self = Self::Arriving(answers);
        Ok(())
    }

    /// Starts ranking what has arrived, or goes on waiting for that.
    pub(crate) async fn submit(
        &mut self,
        ladder: &Arc<Ladder>,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        let mut outcome = match mem::take(self) {
            Self::None => return Err(Refusal::PartOfABot),
            Self::Arriving(answers) => ladder
                .enter(player, Policy::from_bits(TARGET, answers).ok_or(Refusal::PartOfABot)?)?,
            Self::Ranking(outcome) => outcome,
        };
        let Ok(done) = timeout(RANKING_HELD_FOR, &mut outcome).await else {
            *self = Self::Ranking(outcome);
            return Err(Refusal::StillRanking);
        };
        done.unwrap_or(Err(Refusal::NotSaved))
    }
}

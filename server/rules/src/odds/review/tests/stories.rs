//! Short games of Ann's, and what she is told about them.

use parlor_protocol::ExplainedReview;
use parlor_protocol::games::twentyone::Dealing;

use crate::odds::review::review;
use crate::play::tests::story::{self, Story, player};

/// Ann begins, against Ben.
pub(super) fn pig(target: u16, dice: &[u16], moves: &str) -> ExplainedReview {
    anns(&Story::new(story::pig(target, None), dice).after("Ann sits; Ben sits").after(moves))
}

/// Ann is alone with $100.00.
pub(super) fn twentyone(cards: &[u16], moves: &str) -> ExplainedReview {
    let game = Story::new(story::twentyone(1, Dealing::OneAtATime), cards);
    anns(&game.after("Ann sits; Ann 100").after(moves))
}

pub(super) fn craps(dice: &[u16], moves: &str) -> ExplainedReview {
    anns(&Story::new(story::craps(1), dice).after("Ann sits").after(moves))
}

pub(super) fn anns(story: &Story) -> ExplainedReview {
    review(&story.records, player("Ann").id).unwrap()
}

//! Long seeded runs through the real rules and draws, against figures that are known exactly.
//!
//! Who wins is a noisy measure, so each run also checks one that a wrong rule moves much further.

use parlor_protocol::games::pig::{self, Strategy};
use parlor_protocol::games::twentyone::{self, Dealing};
use parlor_protocol::games::{GameEvent, GameSettings, craps};
use parlor_protocol::{Answer, Event, Question, Seat, Stake, Verdict};

use super::story::{self, Story};

/// Fair play strays further than this many standard errors once in 370 tries.
const STANDARD_ERRORS: f64 = 3.0;

/// What happens in so many rounds, for a player who stands on 17 and holds at 20.
fn run(game: GameSettings, rounds: u32) -> Vec<GameEvent> {
    let mut story = Story::new(game, &[]).after("Ann sits");
    let mut events = Vec::new();
    loop {
        let answer = match story.table().question(Seat::FIRST).unwrap() {
            Question::StartingMoney => Answer::Amount(Stake::MAX),
            Question::Bet { .. } => Answer::Amount(Stake::MIN),
            Question::AnotherCard { total: ..17 } => Answer::Hit,
            Question::AnotherCard { .. } => Answer::Stand,
            Question::Ready => Answer::Ready,
            Question::RollOrHold { turn: ..20, .. } => Answer::Roll,
            Question::RollOrHold { .. } => Answer::Hold,
            _ if story.table().round.unwrap().number == rounds => return events,
            _ => Answer::Yes,
        };
        for event in story.act(&story.answer(Seat::FIRST, answer)).unwrap() {
            if let Event::Play(play) = event {
                events.push(play);
            }
        }
    }
}

#[track_caller]
fn assert_mean(samples: impl Iterator<Item = impl Into<f64>>, expected: f64) {
    let samples: Vec<f64> = samples.map(Into::into).collect();
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / count;
    let bound = STANDARD_ERRORS * (variance / count).sqrt();
    assert!((mean - expected).abs() <= bound, "{mean} is not within {bound} of {expected}");
}

/// The bound on the share of wins comes to 0.012.
#[test]
fn craps_wins_244_in_495_and_takes_557_rolls_in_165_rounds() {
    use craps::Event::{Rolled, Settled};
    let events = run(story::craps(1), 16_000);
    let rounds = events.split_inclusive(|event| matches!(event, GameEvent::Craps(Settled { .. })));
    let won = |round: &[_]| {
        matches!(round, [.., GameEvent::Craps(Settled { verdict: Verdict::Win, .. })])
    };
    let rolls = |round: &[GameEvent]| {
        round.iter().filter(|event| matches!(event, GameEvent::Craps(Rolled { .. }))).count() as f64
    };
    assert_mean(rounds.clone().map(won), 244.0 / 495.0);
    assert_mean(rounds.map(rolls), 557.0 / 165.0);
}

/// The bound on the loss comes to 0.026 of a bet. Giving ties to the dealer would add 0.1.
#[test]
fn standing_on_17_loses_0_0935_of_a_bet_with_cards_that_average_6() {
    use twentyone::Event::{DealerDrew, Drew, Settled};
    let events = run(story::twentyone(1, Dealing::OneAtATime), 12_000);
    let gains = events.iter().filter_map(|event| match *event {
        GameEvent::TwentyOne(Settled { verdict, bet, .. }) => {
            Some(verdict.pays(bet).cents() as f64)
        }
        _ => None,
    });
    let cards = events.iter().filter_map(|event| match event {
        GameEvent::TwentyOne(Drew { card, .. } | DealerDrew { card }) => Some(card.get()),
        _ => None,
    });
    assert_mean(gains, -0.093_536);
    assert_mean(cards, 6.0);
}

/// The bound on the share of wins comes to 0.033, just under the edge that moving first gives.
#[test]
fn hold20_moving_first_beats_itself_53_47_times_in_100_and_loses_a_turn_in_6_rolls() {
    use pig::Event::{Rolled, Won};
    let events = run(story::pig(100, Some(Strategy::Hold20)), 2_000);
    let first_won = events.iter().filter_map(|event| match *event {
        GameEvent::Pig(Won { seat, .. }) => Some(seat == Seat::FIRST),
        _ => None,
    });
    let ones = events.iter().filter_map(|event| match *event {
        GameEvent::Pig(Rolled { die, .. }) => Some(die == pig::PIG_OUT),
        _ => None,
    });
    assert_mean(first_won, 0.534_698);
    assert_mean(ones, 1.0 / 6.0);
}

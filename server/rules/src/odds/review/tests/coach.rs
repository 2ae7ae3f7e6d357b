//! The coach of a whole term, who must agree with the review of each game.

use parlor_protocol::games::GameSettings;
use parlor_protocol::games::twentyone::Dealing;
use parlor_protocol::{Record, Seat};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::random_play::{games, play};
use crate::odds::review::{examine, sitting};
use crate::odds::{Assessment, Choices, Coach};
use crate::play::tests::story::{self, Story, player};

fn assess_ann(game: GameSettings, records: &[Record]) -> Assessment {
    let (mut coach, mut assessment) = (Coach::default(), Assessment::default());
    for record in records {
        coach.assess(game, &Choices::in_record(record, &[player("Ann").id])[0], &mut assessment);
    }
    assessment
}

#[test]
fn it_counts_the_very_moves_and_mistakes_that_a_review_does() {
    let mut rng = StdRng::seed_from_u64(33);
    for game in games().into_iter().chain([story::a_match(2, 3)]) {
        for round in play(game, 40, |_| rng.random_bool(0.3)).chunks(1) {
            let review = examine(&sitting(round, player("Ann").id)).unwrap().breakdown.unwrap();
            let assessed = assess_ann(game, round);
            let counts = (assessed.moves as usize, (assessed.moves - assessed.best_moves) as usize);
            assert_eq!(counts, (review.moves.len(), review.mistakes().len()), "{game}");
            if game.target().is_some() {
                let lost = assessed.chance_lost_a_game().unwrap_or_default();
                assert!((lost + review.own_choices).abs() < 1e-12, "{lost}: {review:?}");
            }
        }
    }
}

#[test]
fn a_rivals_mistakes_and_the_dice_make_no_difference() {
    let game = story::pig(40, None);
    let assessed = assess_ann(game, &play(game, 20, |seat| seat != Seat::FIRST));
    assert_eq!((assessed.share_of_best_moves(), assessed.commonest_mistake()), (Some(1.0), None));
}

#[test]
fn it_names_the_commonest_mistake_and_leaves_out_what_the_clock_did() {
    let game = story::twentyone(1, Dealing::OneAtATime);
    let story = Story::new(game, &[5, 10, 10, 3, 10, 10, 4, 10, 10]).after(
        "Ann sits; Ann 100; Ann 5; Ann stand; Ann yes; Ann 5; Ann stand; Ann yes; Ann 5; Ann times out",
    );
    let assessed = assess_ann(game, &story.records);
    assert_eq!((assessed.moves, assessed.best_moves, assessed.moves_by_the_clock), (2, 0, 1));
    let mistake = assessed.commonest_mistake().unwrap();
    assert!(
        mistake.starts_with("Stands too soon at TwentyOne (2 times). At worst, stood on 3."),
        "{mistake}"
    );
}

//! Each kind of verdict, and that none ever says what the figures do not.

use std::collections::BTreeSet;

use parlor_protocol::games::GameSettings;
use parlor_protocol::{ExplainedReview, Seat};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::random_play::{games, play};
use super::stories::{anns, craps, pig, twentyone};
use crate::odds::review::breakdown::Breakdown;
use crate::odds::review::{examine, review, sitting};
use crate::play::tests::story::{self, Story, player};

#[track_caller]
fn check(review: ExplainedReview, headline: &str, reason: &str) {
    assert_eq!((review.headline.as_str(), review.reason.as_str()), (headline, reason));
}

#[test]
fn a_win_at_pig_is_put_down_to_whatever_helped_most() {
    check(
        pig(10, &[6, 6], "Ann r"),
        "You played well and were lucky.",
        "You made no mistakes. The dice helped you more than anything else.",
    );
    check(
        pig(10, &[6, 1, 2, 6], "Ann h; Ann r"),
        "You won by luck.",
        "You made 1 mistake in 2 moves. The dice helped you more than anything else.",
    );
    check(
        pig(10, &[1, 6, 1, 2, 6, 6], "Ben h; Ben h; Ann r"),
        "You won by good play.",
        "You made no mistakes. Outplaying Ben helped you more than the dice did. \
         At worst, Ben held with 2 points when ahead 6 to 0, and should have rolled.",
    );
    check(
        pig(10, &[2, 6, 1, 2, 6, 6], "Ann h; Ben h; Ben h; Ann r"),
        "You won because Ben slipped up.",
        "You made 1 mistake in 2 moves. What Ben got wrong helped you more than the dice did. \
         At worst, Ben held with 2 points when ahead 6 to 2, and should have rolled.",
    );
}

#[test]
fn a_game_in_which_time_was_called_is_put_down_to_that() {
    let game = Story::new(story::pig(50, None), &[4, 4, 6]).in_a_tournament();
    check(
        anns(&game.after("Ann sits; Ben sits; Ann h; Ben h; Time is called")),
        "You were level when time ran out.",
        "When a timed tournament ends, the higher held score wins.",
    );
}

#[test]
fn a_loss_at_pig_is_put_down_to_whatever_cost_most() {
    check(
        pig(10, &[6, 1, 6, 6], "Ann r; Ben r"),
        "You played well and were unlucky.",
        "You made no mistakes. The dice cost you more than anything else.",
    );
    check(
        pig(10, &[1, 6, 6], "Ben r"),
        "You lost by bad luck.",
        "There was no move to choose. The dice cost you more than anything else.",
    );
    check(
        pig(20, &[6, 5, 6, 6, 6, 6], "Ann r; Ann h; Ben r; Ben r; Ben r"),
        "You were unlucky, and could have played better.",
        "You made 1 mistake in 2 moves. The dice cost you more than anything else.",
    );
    check(
        pig(10, &[6, 6, 6], "Ann h; Ben r"),
        "You lost by one choice.",
        "You made 1 mistake in 1 move. It cost you more than anything else.",
    );
    check(
        pig(10, &[2, 1, 6, 6, 6], "Ann h; Ann h; Ben r"),
        "You lost by one choice.",
        "You made 2 mistakes in 2 moves. The worst one cost you more than anything else.",
    );
    check(
        pig(10, &[2, 1, 2, 1, 2, 6, 6], "Ann h; Ann h; Ann h; Ben r"),
        "You lost by your choices.",
        "You made 3 mistakes in 3 moves. Together they cost you more than anything else.",
    );
}

#[test]
fn a_forfeit_is_neither_luck_nor_skill_at_any_target() {
    for target in [100, 201] {
        let rule = "Whoever leaves a game before its end loses it.";
        check(pig(target, &[5], "Ben leaves"), "You won because Ben left.", rule);
        check(pig(target, &[5], "Ann leaves"), "You lost because you left.", rule);
        let rule = "Whoever keeps a game waiting for too long loses it.";
        check(pig(target, &[5], "Both stay away"), "You lost because you did not answer.", rule);
    }
}

#[test]
fn an_unsolved_game_gets_its_result_and_no_guess_at_why() {
    let reason = "Luck and skill can be told apart only in games to 200 or less.";
    let won = pig(201, &[6; 34], &["Ann r"; 33].join("; "));
    assert_eq!((&won.lesson, &won.chart), (&None, &None));
    check(won, "You won.", reason);
    check(pig(201, &[&[1], &[6; 34][..]].concat(), &["Ben r"; 33].join("; ")), "You lost.", reason);
}

#[test]
fn at_twentyone_a_win_or_a_tie_takes_luck_however_well_it_was_played() {
    let kind = "The cards were kind: over time, this game takes more than it pays.";
    check(
        twentyone(&[10, 10, 11, 11], "Ann 10; Ann hit; Ann stand"),
        "You played well and were lucky.",
        &format!("Your last hand left you $10.00 up. You made no mistakes. {kind}"),
    );
    check(
        twentyone(&[10, 11, 11], "Ann 10; Ann stand"),
        "You won by luck.",
        &format!("Your last hand left you $10.00 up. You made 1 mistake in 1 move. {kind}"),
    );
    check(
        twentyone(&[10, 8, 10, 8], "Ann 10; Ann hit; Ann stand"),
        "You played well and broke even.",
        &format!("Your last hand left you where you began. You made no mistakes. {kind}"),
    );
}

#[test]
fn at_twentyone_a_close_call_does_not_spoil_good_play_and_a_blunder_does() {
    check(
        twentyone(&[10, 6, 10, 10], "Ann 10; Ann hit; Ann stand"),
        "You played well and were unlucky.",
        "Your last hand left you $10.00 down. You made 1 mistake in 2 moves, which cost little. \
         The cards were unkind, and over time this game takes more than it pays.",
    );
    let stood_on_8 = twentyone(&[7, 1, 10, 8], "Ann 10; Ann hit; Ann stand");
    assert_eq!(stood_on_8.headline.as_str(), "You were unlucky, and could have played better.");
    check(
        twentyone(&[10, 10, 5], "Ann 10; Ann hit; Ann hit"),
        "You lost by one choice.",
        "Your last hand left you $10.00 down. You made 1 mistake in 2 moves. \
         It cost you more than anything else.",
    );
}

#[test]
fn craps_is_luck_or_the_odds_and_has_no_move_to_learn_from() {
    let (no_move, edge) =
        ("Your only choice was how much to bet.", "this game takes more than it pays.");
    let won = craps(&[5, 6], "Ann 20");
    assert_eq!(won.lesson, None);
    check(
        won,
        "You won by luck.",
        &format!(
            "Your last bet left you $20.00 up. {no_move} The dice were kind: over time, {edge}"
        ),
    );
    check(
        craps(&[1, 1], "Ann 20"),
        "You lost by bad luck.",
        &format!(
            "Your last bet left you $20.00 down. {no_move} The dice were unkind, and over time {edge}"
        ),
    );
    let win_then_lose = |bet| craps(&[5, 6, 1, 1], &format!("Ann 100; Ann yes; Ann {bet}"));
    assert_eq!(win_then_lose(100).headline.as_str(), "You broke even.");
    check(
        win_then_lose(101),
        "You lost because the odds are against you.",
        &format!("Your last 2 bets left you $1.00 down. {no_move} Over time, {edge}"),
    );
}

/// What a reader would take each headline to claim. It is worked out afresh from the figures.
fn is_true(headline: &str, it: &Breakdown, is_pig: bool) -> bool {
    let Breakdown { luck, own_choices: own, rivals_choices: rivals, result, stake, .. } = *it;
    let (won, lost) = (result > 0.0, if is_pig { result == 0.0 } else { result < 0.0 });
    let edge = if is_pig { 0.0 } else { it.start };
    let played_well = !it.moves.is_empty() && -own <= 0.05 * stake;
    let was_lucky = luck > 0.0 && luck >= rivals;
    let was_unlucky = luck < 0.0 && luck <= own.min(edge);
    let worst = it.moves.iter().map(|it| it.cost).fold(0.0, f64::max);
    match headline {
        "You won by luck." => won && was_lucky,
        "You played well and were lucky." => won && played_well && was_lucky,
        "You won by good play." => won && played_well && own + rivals > luck.max(0.0),
        "You won because Ben slipped up." => won && rivals > luck.max(0.0),
        "You broke even." => !won && !lost && was_lucky,
        "You played well and broke even." => !won && !lost && played_well && was_lucky,
        "You played well and were unlucky." => lost && played_well && was_unlucky,
        "You lost by bad luck." => lost && was_unlucky && own == 0.0,
        "You were unlucky, and could have played better." => lost && was_unlucky && own < 0.0,
        "You lost by one choice." => lost && -worst < luck.min(edge) && worst > -own / 2.0,
        "You lost by your choices." => lost && own < luck.min(edge) && it.mistakes().len() > 1,
        "You lost because the odds are against you." => lost && edge <= luck.min(own),
        _ => false,
    }
}

#[test]
fn in_random_play_every_kind_of_verdict_comes_up_and_is_true_of_the_figures() {
    let (mut rng, mut seen, ann) = (StdRng::seed_from_u64(14), BTreeSet::new(), player("Ann").id);
    for game in games() {
        let is_pig = matches!(game, GameSettings::Pig(_));
        for slips in [0.0, 0.3] {
            let errs = |seat| rng.random_bool(if seat == Seat::FIRST { slips } else { 0.3 });
            let records = play(game, 60, errs);
            for rounds in [1, 2, 15].into_iter().flat_map(|length| records.chunks(length)) {
                let headline = review(rounds, ann).unwrap().headline.to_string();
                let figures = examine(&sitting(rounds, ann)).unwrap().breakdown.unwrap();
                assert!(is_true(&headline, &figures, is_pig), "{game}: {headline} {figures:?}");
                seen.insert(headline);
            }
        }
    }
    assert_eq!(seen.len(), 12, "{seen:?}");
}

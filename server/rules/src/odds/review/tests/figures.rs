//! Starting odds, luck and choices, and the lines that tell them.

use parlor_protocol::games::GameSettings;
use parlor_protocol::games::pig::Strategy;
use parlor_protocol::games::twentyone::Dealing;
use parlor_protocol::{Face, Refusal, Review, Text};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::random_play::{games, play};
use crate::odds::review::breakdown::Breakdown;
use crate::odds::review::chart::CHART_POINTS;
use crate::odds::review::{examine, review, sitting};
use crate::play::tests::story::{self, Story, player};

fn of(name: &str, story: &Story) -> Result<Review, Refusal> {
    review(&story.records, player(name).id).map(|review| review.figures)
}

fn lines(name: &str, story: &Story) -> Vec<String> {
    of(name, story).unwrap().lines.iter().map(Text::to_string).collect()
}

/// Ann's breakdown after each of so many rounds with Ben, in which `errs` says when either slips.
fn breakdowns(game: GameSettings, rounds: usize, mut errs: impl FnMut() -> bool) -> Vec<Breakdown> {
    let breakdown = |round| examine(&sitting(round, player("Ann").id)).unwrap().breakdown.unwrap();
    play(game, rounds, |_| errs()).chunks(1).map(breakdown).collect()
}

#[test]
fn starting_odds_luck_and_choices_add_up_to_the_result() {
    let mut rng = StdRng::seed_from_u64(6);
    for game in games() {
        for it in breakdowns(game, 150, || rng.random_bool(0.3)) {
            let sum = it.start + it.luck + it.own_choices + it.rivals_choices;
            assert!((sum - it.result).abs() < 1e-9, "{game}: {it:?}");
            assert!(it.own_choices <= 0.0 && it.rivals_choices >= 0.0, "{game}: {it:?}");
        }
    }
}

#[test]
fn the_best_play_has_nothing_charged_to_choices() {
    for game in games() {
        for it in breakdowns(game, 50, || false) {
            assert_eq!((it.own_choices, it.rivals_choices), (0.0, 0.0), "{game}");
        }
    }
}

/// If a mistake were taken for bad luck, the luck of so poor a player would be far below zero.
#[test]
fn luck_averages_nothing_however_poor_the_play() {
    for game in games() {
        let luck: Vec<f64> = breakdowns(game, 400, || true).iter().map(|it| it.luck).collect();
        let spread = luck.iter().map(|luck| luck * luck).sum::<f64>().sqrt();
        assert!(luck.iter().sum::<f64>().abs() < 3.0 * spread, "{game}");
    }
}

#[test]
fn the_sample_game_of_pig() {
    let dice = [6, 6, 6, 1, 6, 5, 6, 6, 6, 2, 1, 2, 4, 3];
    let game = Story::new(story::pig(20, Some(Strategy::Hold10)), &dice)
        .after("Ann sits; Ann r; Ann r; Ann r; Ann r; Ann h; Ann r; Ann r");
    assert_eq!(
        lines("Ann", &game),
        [
            "Review of Ann's game: best move 6 of 7 times (85%).",
            "  Starting odds 61.56%, luck +55.29%, choices -16.85%: 100.00% in all.",
            "  Of the choices, -42.63% were yours and +25.78% theirs.",
            "  Mistake (-42.63%): held at 0 to 11, turn 12. Rolling wins 71.21%, not 28.58%.",
            "  Faces 1 to 6 came 1, 1, 1, 1, 0, 5 times (expected: 1.5 each)."
        ]
    );
    let Review { chances, faces, .. } = of("Ann", &game).unwrap();
    assert_eq!((chances[0], chances.len(), chances[16]), (6156, 17, Review::CERTAIN));
    assert_eq!(faces[5], Face { value: 6, seen: 5, expected: 150 });
}

#[test]
fn a_game_under_way_is_never_reviewed() {
    let game = Story::new(story::pig(10, None), &[6, 6, 3, 3]).after("Ann sits; Ben sits");
    assert_eq!(of("Ann", &game), Err(Refusal::NothingToReview));

    let game = game.after("Ann r");
    let finished = of("Ben", &game).unwrap();
    assert_eq!(of("Ben", &game.after("Ann yes; Ben yes; Ben r")), Ok(finished));
}

#[test]
fn a_forfeit_is_the_leavers_choice() {
    let game = Story::new(story::pig(100, None), &[5]).after("Ann sits; Ben sits; Ben leaves");
    assert_eq!(
        lines("Ben", &game),
        [
            "Review of Ben's game: best move 0 of 1 times (0%).",
            "  Starting odds 46.94%, luck -1.55%, choices -45.39%: 0.00% in all.",
            "  Mistake (-45.39%): forfeited the game."
        ]
    );
    assert!(lines("Ann", &game)[1].ends_with("100.00% in all."));
}

#[test]
fn above_200_only_the_dice_are_counted() {
    let game = Story::new(story::pig(201, None), &[5]).after("Ann sits; Ben sits; Ben leaves");
    assert_eq!(
        lines("Ann", &game),
        [
            "Review of Ann's game: moves are judged only with a target of 200 or less.",
            "  Faces 1 to 6 came 0, 0, 0, 0, 1, 0 times (expected: 0.2 each)."
        ]
    );
}

#[test]
fn a_long_game_is_thinned_to_fit_the_chart() {
    let dice = [&[1; 1000][..], &[2]].concat();
    let game = Story::new(story::pig(2, None), &dice).after("Ann sits; Ben sits");
    let chances = of("Ann", &game).unwrap().chances;
    assert_eq!(chances.len(), CHART_POINTS);
    assert_eq!((chances[0], chances[CHART_POINTS - 1]), (8571, Review::CERTAIN));
}

/// Standing on 10 gives up 0.0452 + 0.3883 of a bet, and hitting on 20 gives up 0.6584 + 0.8280.
#[test]
fn a_sitting_at_twentyone_names_the_costliest_mistake_first() {
    let game = Story::new(story::twentyone(1, Dealing::OneAtATime), &[10, 11, 11, 10, 10, 5])
        .after("Ann sits; Ann 100; Ann 10; Ann stand; Ann yes; Ann 20; Ann hit; Ann hit");
    assert_eq!(
        lines("Ann", &game),
        [
            "Review of Ann's last 2 hands: best move 1 of 3 times (33%).",
            "  Starting odds -$2.81, luck +$26.87, choices -$34.06: -$10.00 in all.",
            "  Mistake (-$29.73): hit on 20 with $20.00 bet, in round 2. Standing was better.",
            "  Mistake (-$4.34): stood on 10 with $10.00 bet, in round 1. Hitting was better.",
            "  Cards 1 to 11 came 0, 0, 0, 0, 1, 0, 0, 0, 0, 3, 0 times (expected: 0.4 each)."
        ]
    );
}

#[test]
fn a_sitting_begins_when_the_player_last_sat_down() {
    let game = Story::new(story::craps(2), &[3, 4, 1, 1])
        .after("Ann sits; Ben sits; Ann 50; Ben 1; Ann no; Ann sits; Ben yes; Ann 4.95; Ben 1");
    assert_eq!(
        lines("Ann", &game)[..2],
        [
            "Review of Ann's last bet: there was no move to choose.",
            "  Starting odds -$0.07, luck -$4.88, choices $0.00: -$4.95 in all."
        ]
    );
    assert!(lines("Ben", &game)[0].starts_with("Review of Ben's last 2 bets"));
}

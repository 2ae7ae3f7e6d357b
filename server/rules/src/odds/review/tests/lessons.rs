//! The one move that a review picks out, and how it is told.

use parlor_protocol::ExplainedReview;

use super::stories::{pig, twentyone};

#[track_caller]
fn check(review: ExplainedReview, lesson: &str) {
    assert_eq!(parlor_view::lesson_line(&review.lesson.unwrap()), lesson);
}

#[test]
fn at_pig_the_costliest_mistake_is_told_by_its_turn_and_score() {
    check(
        pig(
            20,
            &[6, 6, 6, 1, 6, 5, 6, 6, 1, 2, 4, 3],
            "Ann r; Ann r; Ann r; Ben r; Ben h; Ann r; Ann h; Ann r; Ann r",
        ),
        "The move to learn from: On your 2nd turn, behind 0 to 11, you held with 12 points. \
         Rolling was better: it wins 71% of the time, and holding only 29%.",
    );
}

#[test]
fn a_roll_is_judged_by_the_odds_and_not_by_what_came_of_it() {
    check(
        pig(50, &[6; 9], &["Ann r"; 8].join("; ")),
        "The move to learn from: On your 1st turn, tied 0 to 0, you risked 42 points on another \
         roll, and got a 6. Holding was better: it wins 86% of the time, and rolling only 81%.",
    );
}

#[test]
fn with_no_mistake_it_is_the_closest_call() {
    check(
        twentyone(&[10, 6, 4, 11, 11], "Ann 10; Ann hit; Ann hit; Ann stand"),
        "A move you got right: In round 1 you bet $10.00, hit on 16 and got to 20. \
         Hitting was right: hit on 16 or less, and stand on 17 or more.",
    );
    check(
        pig(10, &[6, 1, 6, 6], "Ann r; Ben r"),
        "A move you got right: On your 1st turn, tied 0 to 0, you risked 6 points on another \
         roll, and got a 1. Rolling was right: it wins 84% of the time, and holding only 35%.",
    );
}

#[test]
fn a_close_call_is_not_told_with_two_equal_figures() {
    let moves = "Ann r; Ann r; Ann r; Ann r; Ben leaves";
    let lesson = pig(100, &[5, 5, 5, 5, 1, 6], moves).lesson.unwrap();
    assert!(lesson.text.as_str().ends_with("Rolling was right, but only just."), "{lesson:?}");
}

#[test]
fn at_twentyone_the_costliest_mistake_comes_with_the_rule() {
    check(
        twentyone(&[10, 11, 11, 10, 10, 5], "Ann 10; Ann stand; Ann yes; Ann 20; Ann hit; Ann hit"),
        "The move to learn from: In round 2 you bet $20.00, hit on 20 and went bust. \
         Standing was better: hit on 16 or less, and stand on 17 or more.",
    );
}

#[test]
fn a_move_that_was_made_for_the_player_is_not_told_as_their_own() {
    let told = |review: ExplainedReview| review.lesson.unwrap().text.to_string();
    assert!(told(pig(10, &[6, 6, 6], "Ann times out; Ben r")).contains("you ran out of time"));
    assert!(told(twentyone(&[10, 11, 11], "Ann 10; Ann times out")).contains("gave no answer"));
    let back = twentyone(&[10, 11, 11], "Ann times out; Ann yes; Ann 10; Ann stand");
    assert!(told(back).contains("you bet $10.00, and stood on 10."));
}

#[test]
fn leaving_says_what_it_gave_up() {
    check(
        pig(100, &[5], "Ann leaves"),
        "The move to learn from: You forfeited while your chance to win was still 55%.",
    );
}

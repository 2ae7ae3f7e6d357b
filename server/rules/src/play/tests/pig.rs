use parlor_protocol::games::pig::Strategy;
use parlor_protocol::games::pig::Strategy::{Hold10, Hold20, Perfect};

use super::story::{Story, pig, player};
use crate::play::verify::verify;

fn ann_and_ben(target: u16, dice: &[u16]) -> Story {
    Story::new(pig(target, None), dice).after("Ann sits; Ben sits")
}

/// How the computer's turn ends with these dice, after Ann's has come to nothing.
fn computer_turn(strategy: Strategy, dice: &[u16]) -> String {
    let dice = [&[1], dice, &[2]].concat();
    Story::new(pig(100, Some(strategy)), &dice).play("Ann sits")
}

#[test]
fn the_sample_game() {
    let mut game = Story::new(pig(20, Some(Hold10)), &[6, 6, 6, 1, 6, 5, 6, 6, 6, 2, 1, 2, 4, 3]);
    assert_eq!(game.play("Ann sits"), "Ann sits down. -- Game 1 -- Ann rolls 6: turn total 6.");
    assert_eq!(game.asked(), "Ann: Roll or hold? (you 0, Computer 0, turn 6) (r/h)");
    assert_eq!(
        game.play("Ann r; Ann r; Ann r; Ann r; Ann h; Ann r; Ann r"),
        "Ann rolls 6: turn total 12. Ann rolls 6: turn total 18. Ann rolls 1: turn lost. \
         Computer rolls 6: turn total 6. Computer rolls 5: turn total 11. Computer holds: score 11. \
         Ann rolls 6: turn total 6. Ann rolls 6: turn total 12. Ann holds: score 12. \
         Computer rolls 6: turn total 6. Computer rolls 2: turn total 8. Computer rolls 1: turn lost. \
         Ann rolls 2: turn total 2. Ann rolls 4: turn total 6. Ann rolls 3: turn total 9. \
         Ann wins 21 to 11."
    );
    assert_eq!(game.asked(), "Ann: Play again? (y/n)");
}

#[test]
fn the_sample_game_that_is_won_in_one_turn() {
    let mut game = Story::new(pig(20, Some(Hold10)), &[6, 3, 4, 3, 5]);
    assert!(game.play("Ann sits; Ann r; Ann r; Ann r; Ann r").ends_with("Ann wins 21 to 0."));
}

#[test]
fn a_one_loses_the_turn_but_not_the_score() {
    let game = ann_and_ben(100, &[6, 4, 5, 1, 2]).after("Ann hold; Ben hold; Ann roll");
    assert_eq!(game.asked(), "Ben: Roll or hold? (you 4, Ann 6, turn 2) (r/h)");
}

#[test]
fn reaching_the_target_exactly_wins_with_no_hold() {
    let mut game = ann_and_ben(10, &[6, 3, 3, 2, 2]).after("Ann hold; Ben hold; Ann hold");
    assert_eq!(game.asked(), "Ben: Roll or hold? (you 3, Ann 9, turn 2) (r/h)");
    assert_eq!(game.play("Ben roll"), "Ben rolls 2: turn total 4.");
    assert_eq!(
        ann_and_ben(10, &[6, 4]).play("Ann roll"),
        "Ann rolls 4: turn total 10. Ann wins 10 to 0."
    );
}

#[test]
fn the_computer_holds_at_its_number_and_no_sooner() {
    assert!(computer_turn(Hold10, &[5, 5]).contains("Computer holds: score 10."));
    assert!(computer_turn(Hold10, &[5, 4, 2]).contains("Computer holds: score 11."));
    assert!(computer_turn(Hold20, &[5, 5, 5, 5]).contains("Computer holds: score 20."));
    assert!(computer_turn(Hold20, &[5, 5, 5, 4, 2]).contains("Computer holds: score 21."));
}

#[test]
fn the_perfect_computer_rolls_on_20_and_holds_on_21_at_the_start() {
    assert!(computer_turn(Perfect, &[5, 5, 5, 5, 2]).contains("Computer holds: score 22."));
    assert!(computer_turn(Perfect, &[5, 5, 5, 6]).contains("Computer holds: score 21."));
}

#[test]
fn people_take_turns_to_start_a_rematch() {
    let mut game = ann_and_ben(2, &[2, 3, 4]);
    assert!(game.play("Ann yes; Ben yes").ends_with("Ben rolls 3: turn total 3. Ben wins 3 to 0."));
    assert!(game.play("Ann yes; Ben yes").ends_with("Ann rolls 4: turn total 4. Ann wins 4 to 0."));
}

#[test]
fn a_person_always_starts_against_the_computer() {
    let mut game = Story::new(pig(2, Some(Hold10)), &[2, 3]).after("Ann sits");
    assert_eq!(game.play("Ann yes"), "-- Game 2 -- Ann rolls 3: turn total 3. Ann wins 3 to 0.");
}

#[test]
fn a_declined_rematch_closes_the_table() {
    let mut game = ann_and_ben(2, &[2]).after("Ann yes");
    assert_eq!(game.play("Ben no"), "Ben declines a rematch. Game over. The table closes.");
}

#[test]
fn leaving_forfeits_whoever_has_the_die() {
    for (leaver, winner) in [("Ann", "Ben"), ("Ben", "Ann")] {
        assert_eq!(
            ann_and_ben(100, &[6]).play(&format!("{leaver} leaves")),
            format!(
                "{leaver} gets up from the table. {winner} wins by forfeit. Game over. The table closes."
            )
        );
    }
}

#[test]
fn leaving_forfeits_to_the_computer_too() {
    let mut game = Story::new(pig(100, Some(Hold10)), &[6]).after("Ann sits");
    assert!(game.play("Ann leaves").ends_with("Computer wins by forfeit. The table closes."));
}

#[test]
fn leaving_after_the_game_forfeits_nothing() {
    let told = ann_and_ben(2, &[2]).play("Ann leaves");
    assert_eq!(told, "Ann gets up from the table. Game over. The table closes.");
}

#[test]
fn a_deserted_game_is_forfeited_by_whoever_was_to_move() {
    assert!(ann_and_ben(100, &[6]).play("All stay away").contains("Ben wins by forfeit."));
    let mut bens_move = ann_and_ben(100, &[6, 6]).after("Ann hold");
    assert!(bens_move.play("All stay away").contains("Ann wins by forfeit."));
}

#[test]
fn when_time_is_called_the_higher_held_score_wins() {
    for (moves, told, bens) in [
        (
            "Ann hold; Ben roll",
            "Time is up. Ann wins 4 to 0.",
            "You lost 0 to 4, when the time was up.",
        ),
        (
            "Ann hold; Ben hold",
            "Time is up, with 4 each. It is a tie.",
            "You tied, when the time was up.",
        ),
    ] {
        let game = Story::new(pig(50, None), &[4, 4, 6]).in_a_tournament();
        let mut game = game.after("Ann sits; Ben sits").after(moves);
        assert_eq!(game.play("Time is called"), format!("{told} Game over. The table closes."));
        let ending = game.followed_by("Ben").0.ending(&[player("Ben").id]);
        assert_eq!(ending.unwrap().summary.text, bens);
    }
}

#[test]
fn time_is_called_only_in_a_tournament_and_such_a_game_verifies() {
    let game = Story::new(pig(1000, None), &[]).in_a_tournament();
    let mut record = game.after("Ann sits; Ben sits; Time is called").records.remove(0);
    assert_eq!(verify(&record), Ok(()));
    record.start.terms = Default::default();
    assert!(verify(&record).is_err());
}

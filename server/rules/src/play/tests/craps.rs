use super::story::{Story, craps};

fn ann_alone(dice: &[u16]) -> Story {
    Story::new(craps(1), dice).after("Ann sits")
}

/// Every roll at this table is a winning 7.
fn ann_and_ben() -> Story {
    Story::new(craps(2), &[3, 4].repeat(3)).after("Ann sits; Ben sits")
}

#[test]
fn the_sample_game() {
    let dice = [5, 6, 1, 2, 4, 4, 2, 6, 2, 3, 5, 2, 3, 3, 5, 3, 5, 5, 1, 2, 5, 4, 4, 3];
    let mut game = ann_alone(&dice);
    assert_eq!(game.asked(), "Ann: Bet");
    assert_eq!(game.play("Ann 20"), "Ann bets $20.00. Ann rolls 5 + 6 = 11. Ann wins $20.00.");
    for ending in [
        "Ann rolls 1 + 2 = 3. Ann loses $5.00.",
        "Ann rolls 4 + 4 = 8. The point is 8. Ann rolls 2 + 6 = 8. Ann wins $5.00.",
        "The point is 5. Ann rolls 5 + 2 = 7. Ann loses $5.00.",
        "Ann rolls 5 + 4 = 9. Ann rolls 4 + 3 = 7. Ann loses $5.00.",
    ] {
        let told = game.play("Ann y; Ann 5");
        assert!(told.ends_with(ending), "{told}");
    }
    assert_eq!(game.play("Ann n"), "Ann leaves. Net: +$10.00. The table closes.");
}

#[test]
fn every_first_roll_wins_loses_or_sets_the_point() {
    for sum in 2..=12 {
        let expected = match sum {
            7 | 11 => format!("= {sum}. Ann wins"),
            2 | 3 | 12 => format!("= {sum}. Ann loses"),
            _ => format!("= {sum}. The point is {sum}."),
        };
        let told = ann_alone(&[sum / 2, sum - sum / 2]).play("Ann 1");
        assert!(told.contains(&expected), "{told}");
    }
}

#[test]
fn only_the_point_or_a_seven_ends_a_run_however_long() {
    let dice = [vec![2, 2], [5, 6, 1, 1, 1, 2, 6, 6].repeat(50), vec![1, 3]].concat();
    let told = ann_alone(&dice).play("Ann 1");
    assert_eq!(told.matches("rolls").count(), 202);
    assert!(told.ends_with("Ann rolls 1 + 3 = 4. Ann wins $1.00."), "{told}");
}

#[test]
fn all_bet_at_once_and_one_run_settles_every_bet() {
    let mut game = ann_and_ben();
    assert_eq!(game.asked(), "Ann: Bet; Ben: Bet");
    assert_eq!(
        game.play("Ben 2; Ann 1"),
        "Ben bets $2.00. Ann bets $1.00. Ann rolls 3 + 4 = 7. Ann wins $1.00. Ben wins $2.00."
    );
    assert_eq!(game.asked(), "Ann: Play again? (y/n); Ben: Play again? (y/n)");
}

#[test]
fn the_dice_go_round_the_table_from_the_opener() {
    let mut game = ann_and_ben();
    for shooter in ["Ann rolls", "Ben rolls", "Ann rolls"] {
        assert!(game.play("Ann 1; Ben 1; Ann yes; Ben yes").contains(shooter));
    }
}

#[test]
fn a_shooter_with_no_bet_passes_the_dice() {
    assert!(ann_and_ben().play("Ann skip; Ben 1").contains("Ben rolls"));
    assert!(!ann_and_ben().play("Ann skip; Ben skip").contains("rolls"));
}

#[test]
fn a_leavers_bet_rides_to_the_end() {
    assert_eq!(
        ann_and_ben().after("Ann 1; Ann leaves").play("Ben 2"),
        "Ben bets $2.00. Ben rolls 3 + 4 = 7. Ann wins $1.00. Ann leaves. Net: +$1.00. Ben wins $2.00."
    );
}

#[test]
fn a_bet_is_settled_even_if_everyone_has_left() {
    let told = ann_and_ben().play("Ann 1; Ann leaves; Ben leaves");
    assert!(told.ends_with("Ann wins $1.00. Ann leaves. Net: +$1.00. The table closes."), "{told}");
}

#[test]
fn there_is_no_bank_to_limit_a_bet() {
    let mut game = ann_alone(&[1; 4]).after("Ann 1000000; Ann yes; Ann 1000000");
    assert_eq!(game.play("Ann no"), "Ann leaves. Net: -$2,000,000.00. The table closes.");
}

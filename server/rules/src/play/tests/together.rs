//! TwentyOne, dealt together.

use parlor_protocol::Refusal;
use parlor_protocol::games::twentyone::Dealing::Together;

use super::story::{Story, twentyone};

fn ann_and_ben(cards: &[u16]) -> Story {
    Story::new(twentyone(2, Together), cards).after("Ann sits; Ben sits; Ann 20; Ben 50")
}

#[test]
fn all_bet_at_once_and_then_play_in_seat_order() {
    let mut game = ann_and_ben(&[4, 9]);
    assert_eq!(game.asked(), "Ann: Bet (you have $20.00); Ben: Bet (you have $50.00)");
    assert_eq!(game.play("Ben 2"), "Ben bets $2.00.");
    assert_eq!(game.play("Ann 1"), "Ann bets $1.00. Ann draws 4: total 4.");
    assert_eq!(game.asked(), "Ann: Another card? (y/n)");
    assert_eq!(game.play("Ann stand"), "Ann stands on 4. Ben draws 9: total 9.");
}

#[test]
fn one_dealer_hand_meets_all_that_stand() {
    let mut game = ann_and_ben(&[10, 9, 10, 10, 8]).after("Ann 1; Ben 2; Ann hit; Ann stand");
    assert_eq!(
        game.play("Ben stand"),
        "Ben stands on 10. Dealer draws 10: total 10. Dealer draws 8: total 18. \
         Dealer stands on 18. Ann wins $1.00. Ann has $21.00. Ben loses $2.00. Ben has $48.00."
    );
}

#[test]
fn a_bust_stays_lost_when_the_dealer_busts_too() {
    let told = ann_and_ben(&[11; 5]).play("Ann 1; Ben 2; Ann hit; Ben stand");
    assert!(told.contains("Ann busts. Ann loses $1.00."), "{told}");
    assert!(told.ends_with("Dealer busts. Ben wins $2.00. Ben has $52.00."), "{told}");
}

#[test]
fn the_dealer_does_not_play_if_all_bust() {
    let mut game = ann_and_ben(&[11; 4]);
    assert!(!game.play("Ann 1; Ben 2; Ann hit; Ben hit").contains("Dealer"));
    assert_eq!(game.asked(), "Ann: Play again? (y/n); Ben: Play again? (y/n)");
}

#[test]
fn a_broke_player_holds_up_no_bets() {
    let game = ann_and_ben(&[11, 11]).after("Ann 20; Ben skip; Ann hit; Ben yes; Ben 5");
    assert_eq!(game.asked(), "Ben: Another card? (y/n)");
}

#[test]
fn a_leavers_hand_stands_and_is_settled_in_its_turn() {
    let mut game = ann_and_ben(&[4, 9, 11, 11]).after("Ann 1; Ben 2");
    assert_eq!(game.play("Ben leaves"), "Ben gets up from the table.");
    assert_eq!(game.refusal("Cat sits"), Refusal::TableFull { code: game.table().code });
    assert_eq!(
        game.play("Ann stand"),
        "Ann stands on 4. Ben draws 9: total 9. Ben stands on 9. Dealer draws 11: total 11. \
         Dealer draws 11: total 22. Dealer busts. Ann wins $1.00. Ann has $21.00. \
         Ben wins $2.00. Ben has $52.00. Ben cashes out $52.00. Net: +$2.00."
    );
    assert_eq!(game.play("Cat sits"), "Cat sits down.");
}

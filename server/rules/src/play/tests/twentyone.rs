//! TwentyOne, dealt one at a time.

use parlor_protocol::games::twentyone::Dealing::OneAtATime;
use parlor_protocol::{Money, Refusal};

use super::story::{Story, twentyone};

fn ann_alone(cards: &[u16]) -> Story {
    Story::new(twentyone(1, OneAtATime), cards).after("Ann sits; Ann 20")
}

fn ann_and_ben(cards: &[u16]) -> Story {
    Story::new(twentyone(2, OneAtATime), cards).after("Ann sits; Ben sits; Ann 20; Ben 50")
}

/// Ann has lost all she had, and Ben is asked whether he plays again.
fn ann_broke() -> Story {
    ann_and_ben(&[5, 10, 10]).after("Ann 20; Ann stand; Ben skip")
}

#[test]
fn the_sample_game() {
    let mut game = ann_and_ben(&[10, 8, 11, 11, 8, 9, 8, 9]);
    assert_eq!(game.asked(), "Ann: Bet (you have $20.00)");
    assert_eq!(game.play("Ann 10.00"), "Ann bets $10.00. Ann draws 10: total 10.");
    assert_eq!(game.asked(), "Ann: Another card? (y/n)");
    assert_eq!(
        game.play("Ann 1; Ann 0"),
        "Ann draws 8: total 18. Ann stands on 18. Dealer draws 11: total 11. \
         Dealer draws 11: total 22. Dealer busts. Ann wins $10.00. Ann has $30.00."
    );
    assert_eq!(
        game.play("Ben 10; Ben 1; Ben 0"),
        "Ben bets $10.00. Ben draws 8: total 8. Ben draws 9: total 17. Ben stands on 17. \
         Dealer draws 8: total 8. Dealer draws 9: total 17. Dealer stands on 17. \
         Ben ties. Ben has $50.00."
    );
    assert_eq!(game.asked(), "Ann: Play again? (y/n); Ben: Play again? (y/n)");
    assert_eq!(game.play("Ann 0"), "Ann cashes out $30.00. Net: +$10.00.");
    assert_eq!(game.play("Ben 0"), "Ben cashes out $50.00. Net: $0.00. The table closes.");
}

#[test]
fn the_first_round_waits_for_everyones_money() {
    let mut game = Story::new(twentyone(2, OneAtATime), &[]).after("Ann sits; Ben sits; Ben 50");
    assert_eq!(game.asked(), "Ann: Starting money");
    assert_eq!(game.play("Ann 20"), "Ann brings $20.00 to the table. -- Round 1 --");
}

#[test]
fn twenty_one_stands_by_itself_and_pays_no_bonus() {
    let told = ann_alone(&[10, 11, 10, 10]).after("Ann 5").play("Ann hit");
    assert!(told.starts_with("Ann draws 11: total 21. Ann stands on 21."), "{told}");
    assert!(told.ends_with("Dealer stands on 20. Ann wins $5.00. Ann has $25.00."), "{told}");
}

#[test]
fn a_bust_loses_before_the_dealer_plays() {
    assert_eq!(
        ann_alone(&[11, 11]).after("Ann 5").play("Ann hit"),
        "Ann draws 11: total 22. Ann busts. Ann loses $5.00. Ann has $15.00."
    );
}

#[test]
fn the_dealer_draws_on_sixteen_even_when_ahead_and_may_stand_on_twenty_one() {
    assert_eq!(
        ann_alone(&[2, 10, 6, 5]).after("Ann 5").play("Ann stand"),
        "Ann stands on 2. Dealer draws 10: total 10. Dealer draws 6: total 16. \
         Dealer draws 5: total 21. Dealer stands on 21. Ann loses $5.00. Ann has $15.00."
    );
}

#[test]
fn a_bet_over_the_bank_is_refused_and_the_whole_bank_is_not() {
    let mut game = ann_alone(&[3]);
    assert_eq!(game.refusal("Ann 20.01"), Refusal::BetOverBank { bank: Money::from_cents(2000) });
    assert_eq!(game.play("Ann 20"), "Ann bets $20.00. Ann draws 3: total 3.");
}

#[test]
fn a_broke_player_is_asked_nothing_and_skipped_but_keeps_the_seat() {
    let mut game = ann_broke();
    assert_eq!(game.asked(), "Ben: Play again? (y/n)");
    assert!(game.play("Ben yes").ends_with("Ann has no money and is skipped."));
    assert_eq!(game.asked(), "Ben: Bet (you have $50.00)");
    assert_eq!(game.table().seated().len(), 2);
}

#[test]
fn a_rebuy_counts_from_the_next_round_and_in_the_net() {
    let mut game = ann_broke().after("Ben yes; Ann rebuys; Ann 5");
    assert_eq!(game.asked(), "Ben: Bet (you have $50.00)");
    game.play("Ben skip; Ann yes; Ben yes");
    assert_eq!(game.asked(), "Ann: Bet (you have $5.00)");
    assert!(game.play("Ann leaves").ends_with("Ann cashes out $5.00. Net: -$20.00."));
}

#[test]
fn only_an_empty_bank_can_rebuy() {
    assert_eq!(ann_broke().refusal("Ben rebuys"), Refusal::NoRebuy);
    assert_eq!(ann_alone(&[]).after("Ann 20").refusal("Ann rebuys"), Refusal::NoRebuy);
}

#[test]
fn the_game_is_over_once_every_bank_is_empty() {
    let mut game = ann_and_ben(&[11; 4]).after("Ann 20; Ann hit; Ben 50");
    assert_eq!(
        game.play("Ben hit"),
        "Ben draws 11: total 22. Ben busts. Ben loses $50.00. Ben has $0.00. Game over. \
         Ann cashes out $0.00. Net: -$20.00. Ben cashes out $0.00. Net: -$50.00. The table closes."
    );
}

#[test]
fn the_game_is_over_when_the_last_bank_is_cashed_out() {
    assert!(ann_broke().play("Ben no").contains("Game over."));
}

#[test]
fn those_who_say_yes_play_on_without_the_rest() {
    let game = ann_and_ben(&[]).after("Ann skip; Ben skip; Ben yes; Ann no");
    assert_eq!(game.asked(), "Ben: Bet (you have $50.00)");
}

#[test]
fn a_latecomer_names_money_at_once_and_plays_from_the_next_round() {
    let mut game = Story::new(twentyone(2, OneAtATime), &[]).after("Ann sits; Ann starts; Ann 20");
    game.play("Ben sits");
    assert_eq!(game.asked(), "Ann: Bet (you have $20.00); Ben: Starting money");
    assert!(!game.play("Ben 50; Ann skip").contains("Round 2"));
    game.play("Ann yes; Ben yes; Ann skip");
    assert_eq!(game.asked(), "Ben: Bet (you have $50.00)");
}

#[test]
fn a_latecomer_who_is_slow_to_name_money_holds_up_no_one() {
    let mut game = Story::new(twentyone(2, OneAtATime), &[]).after("Ann sits; Ann starts; Ann 20");
    assert!(game.play("Ben sits; Ann skip; Ann yes").ends_with("-- Round 2 --"));
}

#[test]
fn dealt_one_at_a_time_each_seat_shows_the_total_that_it_faced() {
    let draws = [10, 9, 10, 10, 10, 10, 10, 10, 2, 11, 11];
    let game = Story::new(twentyone(3, OneAtATime), &draws)
        .after("Ann sits; Ben sits; Cat sits; Ann 20; Ben 20; Cat 20")
        .after("Ann 5; Ann hit; Ann stand; Ben 5; Ben hit; Ben hit; Cat 5; Cat hit; Cat stand");
    let view = game.seen_by("Eve");
    let faced = Vec::from_iter(view.occupied().map(|seat| seat.holding.faced.as_deref()));
    assert_eq!(faced, [Some("dealer had 20"), None, Some("dealer had 22")]);
    assert_eq!(view.centre.dealer_note.as_deref(), Some("against Cat"));
}

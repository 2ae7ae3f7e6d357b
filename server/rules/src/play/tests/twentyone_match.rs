use parlor_protocol::{Money, Refusal, Stage};

use super::story::{Story, a_match, player};

/// A match that has begun, with a seat for each of `names`.
fn begun(names: &[&str], rounds: u16, draws: &[u16]) -> Story {
    let script = Vec::from_iter(names.iter().map(|name| format!("{name} sits"))).join("; ");
    Story::new(a_match(names.len() as u16, rounds), draws).after(&script)
}

/// In the first round, these cards give Ann 20, Ben 11 and the dealer 18.
const ANN_WINS: [u16; 5] = [10, 10, 11, 10, 8];

fn podium(game: &Story) -> Vec<String> {
    let places = game.seen_by("Eve").podium.into_iter();
    places.map(|it| format!("{} {} {}", it.place.unwrap(), it.name, it.result)).collect()
}

fn needs(game: &Story) -> Vec<String> {
    game.seen_by("Eve").occupied().filter_map(|seat| seat.holding.need.clone()).collect()
}

#[test]
fn all_bet_at_once_are_dealt_to_11_and_then_play_at_once() {
    let mut game = begun(&["Ann", "Ben"], 2, &[2, 3, 5, 1, 11, 4]);
    assert_eq!(game.asked(), "Ann: Bet (you have $100.00); Ben: Bet (you have $100.00)");
    assert_eq!(
        game.play("Ben 5; Ann 20"),
        "Ben bets $5.00. Ann bets $20.00. Ann draws 2: total 2. Ann draws 3: total 5. \
         Ann draws 5: total 10. Ann draws 1: total 11. Ben draws 11: total 11."
    );
    assert_eq!(game.asked(), "Ann: Another card? (y/n); Ben: Another card? (y/n)");
    assert_eq!(game.play("Ben hit"), "Ben draws 4: total 15.");
}

#[test]
fn a_bet_is_from_five_dollars_to_the_bank_and_cannot_be_skipped() {
    let mut game = begun(&["Ann", "Ben"], 2, &[]);
    let (least, bank) = ("5".parse().unwrap(), Money::from_cents(10_000));
    assert_eq!(game.refusal("Ann 4.99"), Refusal::BetUnderLeast { least });
    assert_eq!(game.refusal("Ann 100.01"), Refusal::BetOverBank { bank });
    assert_eq!(game.refusal("Ann rebuys"), Refusal::NoRebuy);
    assert_eq!(game.play("Ann All in"), "Ann bets $100.00.");
    assert!(game.play("Ben times out").starts_with("Ben runs out of time. Ben bets $5.00."));
}

#[test]
fn a_bank_that_allows_only_one_bet_is_not_asked() {
    for (bet, rest) in [("97", "$3.00"), ("95", "$5.00")] {
        let mut game = begun(&["Ann", "Ben"], 3, &ANN_WINS);
        let told = game.play(&format!("Ann 5; Ben {bet}; Ann stand; Ben stand"));
        assert!(told.ends_with(&format!("Ann leads with $105.00. Ben bets {rest}.")), "{told}");
        assert_eq!(game.asked(), "Ann: Bet (you have $105.00)");
    }
}

#[test]
fn the_last_result_stays_in_sight_while_the_next_bet_is_open() {
    let game = begun(&["Ann", "Ben"], 3, &ANN_WINS).after("Ann 20; Ben 5; Ann stand; Ben stand");
    let totals = |game: &Story| {
        let view = game.seen_by("Ann");
        let hands = view.occupied().map(|seat| &seat.holding.hand).chain([&view.centre.dealer]);
        Vec::from_iter(hands.map(|hand| hand.as_ref().unwrap().total))
    };
    assert_eq!(totals(&game), [20, 11, 18]);
    let view = game.seen_by("Ann");
    assert_eq!(view.outcome.unwrap().text, "You won $20.00.");
    assert_eq!(view.centre.progress.unwrap(), "Round 2 of 3.");
    assert_eq!(view.centre.standing.unwrap(), "Ann leads with $120.00.");
    assert_eq!(view.centre.dealer_note.unwrap(), "had");
    assert_eq!(totals(&game.after("Ben 5")), [20, 0, 18]);
}

#[test]
fn the_hand_that_costs_everything_stays_in_sight_like_the_others() {
    let game = begun(&["Ann", "Ben", "Cat"], 3, &[10, 10, 11, 11, 10, 8]);
    let view = game.after("Ann 20; Ben 100; Cat 5; Ann stand; Ben stand; Cat stand").seen_by("Ben");
    let notes = Vec::from_iter(view.occupied().map(|it| &it.holding.note.as_ref().unwrap().text));
    assert_eq!(notes, ["just won $20", "just lost $100", "just lost $5"]);
    assert_eq!(view.outcome.unwrap().text, "You lost $100.00.");
}

#[test]
fn in_the_last_round_the_richest_bets_first_and_equals_go_in_seat_order() {
    let draws = [11, 11, 10, 10, 10, 8];
    let mut game = begun(&["Ann", "Ben", "Cat"], 2, &draws)
        .after("Ann 5; Ben 5; Cat 5; Ann stand; Ben stand; Cat stand");
    for (name, bank) in [("Cat", "$105.00"), ("Ann", "$95.00"), ("Ben", "$95.00")] {
        assert_eq!(game.asked(), format!("{name}: Bet (you have {bank})"));
        game.play(&format!("{name} 5"));
    }
}

#[test]
fn each_is_told_what_they_need_in_the_last_round_and_not_before() {
    let last_round = |first: &str| {
        let game = begun(&["Ann", "Ben"], 2, &ANN_WINS);
        assert_eq!(needs(&game), [""; 0]);
        game.after(&format!("{first}; Ann stand; Ben stand"))
    };
    // Ann has $120.00 and Ben $90.00, and then Ann has $150.00 and Ben $50.00.
    let (close, far) = ("Ann 20; Ben 10", "Ann 50; Ben 50");
    for (first, bets, expected) in [
        (close, "", ["needs to win over $60.00 to be sure", "is $30.00 behind the leader"]),
        (close, "Ann 10", ["can be passed even with a win", "needs to win over $40.00 to be sure"]),
        (
            close,
            "Ann 60",
            [
                "needs a win to be sure of joint first",
                "needs to win $90.00 to be sure of joint first",
            ],
        ),
        (close, "Ann 61", ["needs a win to be sure", "needs Ann not to win"]),
        (close, "Ann 61; Ben 5", ["needs only not to lose", "needs Ann to lose"]),
        (far, "", ["is safe with a bet under $50.00", "needs Ann to lose"]),
        (far, "Ann 49", ["cannot be caught", "cannot catch Ann"]),
        (far, "Ann 50", ["needs only not to lose", "needs Ann to lose"]),
    ] {
        let game = if bets.is_empty() { last_round(first) } else { last_round(first).after(bets) };
        assert_eq!(needs(&game), expected, "{first}; {bets}");
    }
    let told = last_round(close).play("Ann 10");
    assert_eq!(told, "Ann bets $10.00. Ben needs to win over $40.00 to be sure.");
}

#[test]
fn a_need_allows_for_every_rival_and_for_the_bets_so_far() {
    // Ann has $115.00, and the others $100.00 each.
    let last_round = begun(&["Ann", "Ben", "Cat"], 2, &[10, 10, 10, 8, 10, 8, 10, 8])
        .after("Ann 15; Ben 5; Cat 5; Ann stand; Ben stand; Cat stand; Ann 40");
    assert_eq!(needs(&last_round)[2], "is $15.00 behind the leader");
    let last_round = last_round.after("Ben 100; Cat 5");
    assert_eq!(needs(&last_round)[2], "needs Ann to lose, and Ben not to win");
}

#[test]
fn the_company_in_a_history_is_those_who_began_the_match() {
    let game = begun(&["Ann", "Ben", "Cat"], 1, &[]).after("Cat leaves; Dan sits");
    let company = game.table().company_of(player("Ann").id);
    assert_eq!(company, ["Ben", "Cat"].map(|name| player(name).name));
}

#[test]
fn every_ending_has_its_sentence() {
    let both = "Ann stand; Ben stand";
    for (names, rounds, draws, script, ending) in [
        (
            &["Ann", "Ben"][..],
            1,
            &ANN_WINS[..],
            format!("Ann 40; Ben 5; {both}"),
            "Ann wins the match with $140.00. Ben is 2nd of 2 with $95.00.",
        ),
        (
            &["Ann", "Ben"],
            9,
            &ANN_WINS,
            format!("Ann 5; Ben 100; {both}"),
            "Ann wins the match with $105.00. Ben is 2nd of 2 with $0.00.",
        ),
        (
            &["Ann", "Ben"],
            1,
            &[10, 8, 10, 8, 10, 8],
            format!("Ann 5; Ben 9; {both}"),
            "Ann and Ben share the match with $100.00.",
        ),
        (
            &["Ann", "Ben"],
            9,
            &[11, 11, 10, 8],
            format!("Ann 100; Ben 100; {both}"),
            "No one wins the match. Ann is 1st of 2 with $0.00. Ben is 1st of 2 with $0.00.",
        ),
        (
            &["Ann"],
            1,
            &[10, 10, 10, 8],
            "Ann 40; Ann stand".into(),
            "Ann ends the match with $140.00.",
        ),
        (&["Ann"], 9, &[11, 10, 8], "Ann 100; Ann stand".into(), "Ann ends the match with $0.00."),
    ] {
        let mut game = begun(names, rounds, draws);
        let told = game.play(&script);
        assert!(told.ends_with(&format!(". {ending}")), "{told}");
        assert_eq!(game.asked().matches("Play again?").count(), names.len());
    }
}

#[test]
fn those_with_nothing_rank_by_how_long_they_lasted_and_a_leaver_comes_last() {
    let draws = [11, 11, 10, 10, 10, 10, 10, 8, 11, 10, 10, 10, 8];
    let mut game = begun(&["Ann", "Ben", "Cat", "Dan"], 5, &draws)
        .after("Ann 100; Ben 50; Cat 5; Dan 90; Ann stand; Ben stand; Cat stand; Dan stand");
    assert_eq!(game.play("Dan leaves"), "Dan gets up from the table. Dan forfeits the match.");
    game.play("Ben 50; Cat 5; Ben stand; Cat stand");
    let places =
        ["1st Cat $110.00", "2nd Ben out of money", "3rd Ann out of money", "4th Dan left"];
    assert_eq!(podium(&game), places);
    assert_eq!(podium(&game.after("Cat no; Eve sits")), places, "it outlasts the seats");
}

#[test]
fn a_leavers_bet_is_settled_before_the_other_wins() {
    let mut game = begun(&["Ann", "Ben"], 5, &ANN_WINS).after("Ann 20; Ben 5; Ann leaves");
    assert_eq!(
        game.play("Ben stand"),
        "Ben stands on 11. Dealer draws 10: total 10. Dealer draws 8: total 18. Dealer stands on 18. \
         Ann wins $20.00. Ann has $120.00. Ben loses $5.00. Ben has $95.00. Ben wins the match with $95.00."
    );
    let ending = game.followed_by("Ann").0.ending(&[player("Ann").id]).unwrap();
    assert_eq!(
        (&*ending.headlines[0].text, ending.awaits_result),
        ("You forfeited the match.", false)
    );
}

#[test]
fn a_latecomer_plays_from_the_next_match_and_all_start_afresh() {
    let mut game = Story::new(a_match(3, 1), &ANN_WINS).after("Ann sits; Ben sits; Ann starts");
    assert_eq!(game.play("Cat sits"), "Cat sits down. They play from the next match.");
    assert_eq!(game.seen_by("Cat").cost_of_leaving, None);
    game.play("Ann 40; Ben 5; Ann stand; Ben stand");
    assert_eq!(podium(&game).len(), 2);
    let told = game.play("Ann yes; Ben yes; Cat yes");
    assert!(told.contains("-- Match 2 -- Round 1 of 1."), "{told}");
    let banks =
        Vec::from_iter(game.seen_by("Cat").occupied().map(|it| it.holding.bank.unwrap().cents()));
    assert_eq!((banks, game.table().stage), (vec![10_000; 3], Stage::Playing));
}

#[test]
fn the_one_who_says_yes_to_another_match_waits_for_a_rival_or_starts_it_alone() {
    for answers in ["Ann yes; Ben no", "Ben no; Ann yes"] {
        let alone = || {
            begun(&["Ann", "Ben"], 1, &ANN_WINS)
                .after("Ann 5; Ben 5; Ann stand; Ben stand")
                .after(answers)
        };
        let status = alone().seen_by("Ann").status.unwrap();
        assert_eq!(status.to_string(), "Waiting for players: 1 of 2 seated");
        assert!(alone().play("Cat sits").contains("-- Match 2 --"));
        let mut game = alone().after("Ann starts; Ann 5; Ann leaves");
        // 0.2.0 began such a match unasked, so its record has no start before it.
        let mut record = game.records.pop().unwrap();
        record.start.game = alone().table().game.clone();
        assert_eq!(crate::verify(&record), Ok(()));
    }
}

#[test]
fn someone_who_leaves_in_mid_hand_is_given_one_bank() {
    let told = begun(&["Ann"], 3, &[11, 10, 8]).after("Ann 100").play("Ann leaves");
    assert!(
        told.contains("Ann leaves the match before its end.") && told.contains("Ann has $0.00.")
    );
    assert!(!told.contains("with $100.00"), "{told}");
}

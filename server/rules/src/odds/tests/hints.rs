use parlor_protocol::games::GameSettings;
use parlor_protocol::games::pig::{self, Strategy};
use parlor_protocol::games::twentyone::Dealing;
use parlor_protocol::{Refusal, Target, Text};

use crate::odds::hint::hint;
use crate::play::tests::story::{self, Story, player};

/// The figures, which are all the lines after the first.
fn asks(name: &str, story: &Story) -> Result<String, Refusal> {
    let lines = hint(story.table(), player(name).id)?;
    Ok(lines[1..].iter().map(Text::as_str).collect::<Vec<_>>().join(" "))
}

fn advice(name: &str, story: &Story) -> String {
    hint(story.table(), player(name).id).unwrap()[0].to_string()
}

#[test]
fn at_pig_the_advice_comes_first_and_owns_up_to_a_close_call() {
    let after = |dice: &[u16]| {
        let game = Story::new(story::pig(100, Some(Strategy::Hold10)), dice).after("Ann sits");
        advice("Ann", &dice[1..].iter().fold(game, |game, _| game.after("Ann r")))
    };
    assert_eq!(after(&[5]), "Roll. It is worth the risk of a 1.");
    assert_eq!(after(&[5, 5, 5, 5]), "Roll, but holding is nearly as good.");
    assert_eq!(after(&[5, 5, 5, 6]), "Hold, but rolling is nearly as good.");
    assert_eq!(after(&[6; 6]), "Hold. Don't risk these 36 points.");
}

#[test]
fn at_twentyone_the_advice_gives_a_true_reason_at_every_total() {
    for total in 2..=20 {
        let game =
            Story::new(story::twentyone(1, Dealing::OneAtATime), &[total / 2, total - total / 2])
                .after("Ann sits; Ann 20; Ann 10; Ann hit");
        let (best, words) = match total {
            ..=10 => ("hit", "Hit. No card can bust you.".to_owned()),
            11..=16 => ("hit", format!("Hit. {total} wins only if the dealer busts.")),
            _ => ("stand", format!("Stand. {} of the 11 cards would bust you.", total - 10)),
        };
        assert_eq!(advice("Ann", &game), words);
        assert_eq!(advice("Ben", &game), format!("The best move for Ann is to {best}."));
    }
}

#[test]
fn with_no_move_to_make_the_advice_is_about_the_game() {
    let pig = pig::Settings { target: Target::clamped(20), computer: None, hints: true };
    for (game, words) in [
        (GameSettings::Pig(pig), "Whoever goes first has the better chance."),
        (story::twentyone(1, Dealing::OneAtATime), "Bet small. Over time, the dealer wins."),
        (story::craps(1), "Bet small. It is all luck, and over time you lose."),
    ] {
        assert_eq!(advice("Ann", &Story::new(game, &[]).after("Ann sits")), words);
    }
}

#[test]
fn against_the_computer_each_move_has_its_chance() {
    let game = Story::new(story::pig(100, Some(Strategy::Hold10)), &[5, 5, 5, 5]);
    let game = game.after("Ann sits; Ann r; Ann r; Ann r");
    assert_eq!(asks("Ann", &game).unwrap(), "Best: roll. Chance to win: roll 61.99%, hold 61.93%.");
}

#[test]
fn between_people_there_are_none_for_players_or_watchers() {
    let game = Story::new(story::pig(100, None), &[5]).after("Ann sits; Ben sits");
    for name in ["Ann", "Ben", "Cat"] {
        assert_eq!(asks(name, &game), Err(Refusal::HintsAreOff));
    }
}

#[test]
fn a_table_that_was_opened_with_hints_gives_them_to_all() {
    let settings = pig::Settings { target: Target::clamped(100), computer: None, hints: true };
    let game = Story::new(GameSettings::Pig(settings), &[5, 5, 5, 6]).after("Ann sits");
    assert!(asks("Ann", &game).unwrap().ends_with("whoever starts wins 53.06% of the time."));

    let game = game.after("Ben sits; Ann r; Ann r; Ann r");
    let odds = "Best: hold. Chance to win: roll 62.62%, hold 62.69%.";
    assert_eq!(asks("Ann", &game).unwrap(), odds);
    for name in ["Ben", "Cat"] {
        assert_eq!(asks(name, &game).unwrap(), format!("It is Ann's move. {odds}"));
    }
}

#[test]
fn a_target_above_200_has_none() {
    let game = Story::new(story::pig(201, Some(Strategy::Hold10)), &[5]).after("Ann sits");
    assert_eq!(asks("Ann", &game), Err(Refusal::Unsolved));
}

#[test]
fn twentyone_gives_the_gain_of_a_bet_and_then_of_each_move() {
    let game = Story::new(story::twentyone(1, Dealing::OneAtATime), &[10, 8]);
    let game = game.after("Ann sits; Ann 20");
    assert!(asks("Ann", &game).unwrap().ends_with("with the best play: -0.0935."));
    assert_eq!(
        asks("Ann", &game.after("Ann 10; Ann hit")).unwrap(),
        "Best: stand. Expected gain for each $1 bet: hit -0.5506, stand +0.0993."
    );
}

#[test]
fn craps_gives_the_odds_of_a_bet_and_of_each_point() {
    assert_eq!(
        asks("Ann", &Story::new(story::craps(1), &[]).after("Ann sits")).unwrap(),
        "A bet wins 49.29% of the time. Expected gain for each $1 bet: -0.0141. \
         Chance to make a point of 4 or 10: 33.33%; 5 or 9: 40.00%; 6 or 8: 45.45%."
    );
}

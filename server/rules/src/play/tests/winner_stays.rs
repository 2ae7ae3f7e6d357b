//! With a target of 2, whoever starts wins on a roll of 6, and loses on a 1 and then a 6.

use parlor_protocol::{Player, PlayerId, Refusal, Stage};

use super::story::{Story, player, winner_stays};
use crate::play::action::Action;

/// Ann has beaten Ben, and `waiting` have joined the queue.
fn after_one_game(waiting: &str, later_draws: &[u16]) -> Story {
    let game =
        Story::new(winner_stays(2), &[&[6], later_draws].concat()).after("Ann sits; Ben sits");
    waiting.split_whitespace().fold(game, |game, name| game.after(&format!("{name} sits")))
}

fn everyone(game: &Story) -> String {
    Vec::from_iter(game.table().players().map(|it| it.name.as_str())).join(" ")
}

#[test]
fn the_loser_goes_to_the_back_and_the_first_in_the_queue_starts() {
    let mut game = after_one_game("Cat Dan", &[1, 6]);
    assert_eq!(game.seen_by("Dan").status.unwrap().to_string(), "You are number 2 in the queue.");
    assert_eq!(
        game.play("Ben yes"),
        "Ben plays on. Ben goes to the back of the queue. Cat sits down."
    );
    assert_eq!(everyone(&game), "Ann Cat Dan Ben");
    let cat = game.seen_by("Cat");
    assert_eq!((cat.outcome, cat.centre.standing), (None, None));
    assert_eq!(game.seen_by("Ann").eager, None, "Cat has only just sat down");
    assert_eq!(
        game.play("Ann yes"),
        "Ann plays on. -- Game 2 -- Cat rolls 1: turn lost. Ann rolls 6: turn total 6. \
         Ann wins 6 to 0. Streak: Ann has won 2 games in a row."
    );
}

#[test]
fn a_new_winner_begins_a_new_streak() {
    let told = after_one_game("Cat", &[6]).play("Ann yes; Ben yes");
    assert!(told.ends_with("Cat wins 6 to 0. Streak: Cat has won 1 game."), "{told}");
}

#[test]
fn with_no_queue_it_is_a_rematch_and_the_other_starts() {
    assert!(after_one_game("", &[6]).play("Ben yes; Ann yes").contains("-- Game 2 -- Ben rolls 6"));
}

#[test]
fn whoever_stops_leaves_or_does_not_answer_is_replaced() {
    for (script, who) in [
        ("Ben no", "Ann Cat Dan"),
        ("Ann no", "Cat Ben Dan"),
        ("Ben leaves", "Ann Cat Dan"),
        ("Ann times out", "Cat Ben Dan"),
        ("Ann no; Ben no", "Cat Dan"),
        ("Ann no; Ben yes", "Cat Dan Ben"),
        ("Cat leaves; Ben yes", "Ann Dan Ben"),
    ] {
        assert_eq!(everyone(&after_one_game("Cat Dan", &[]).after(script)), who, "{script}");
    }
}

#[test]
fn someone_who_is_offline_when_their_turn_comes_is_passed_over() {
    let mut game = after_one_game("Cat Dan Eve", &[]);
    game.offline = ["Cat", "Eve"].map(|name| player(name).id).into();
    assert_eq!(
        game.play("Ben yes"),
        "Ben plays on. Cat is offline, and is out of the queue. Ben goes to the back of the queue. Dan sits down."
    );
    assert_eq!(everyone(&game), "Ann Dan Eve Ben");
}

#[test]
fn a_forfeit_does_not_close_the_table_and_the_last_one_waits_for_a_challenger() {
    let mut game =
        Story::new(winner_stays(50), &[6, 6]).after("Ann sits; Ben sits; Ann leaves; Ben yes");
    assert!(game.table().awaits_players());
    assert_eq!(
        game.seen_by("Ben").status.unwrap().to_string(),
        "Waiting for players: 1 of 2 seated"
    );
    assert_eq!(game.play("Cat sits"), "Cat sits down. -- Game 2 -- Cat rolls 6: turn total 6.");
    assert_eq!(game.after("Cat leaves; Ben no").table().stage, Stage::Closed);
}

#[test]
fn sixteen_can_wait_and_a_loser_still_finds_room() {
    let mut game = after_one_game("", &[]);
    for id in 10..26 {
        game.act(&Action::Sit(Player { id: PlayerId(id), ..player("Eve") })).unwrap();
    }
    assert_eq!(game.refusal("Cat sits"), Refusal::TableFull { code: game.table().code });
    let game = game.after("Ben yes");
    assert_eq!(game.seen_by("Ben").status.unwrap().to_string(), "You are number 16 in the queue.");
}

#[test]
fn closing_or_deserting_the_table_empties_the_queue() {
    for action in [Action::Close(parlor_protocol::Closure::ByHost), Action::Desert] {
        let mut game = after_one_game("Cat Dan", &[]);
        game.act(&action).unwrap();
        assert_eq!((everyone(&game).as_str(), game.table().stage), ("", Stage::Closed));
    }
}

#[test]
fn the_loser_can_read_a_review_in_the_queue_and_no_place_is_given_up_unasked() {
    let game = Story::new(winner_stays(5), &[6, 2]).after("Ann sits; Ben sits; Cat sits");
    for name in ["Ann", "Ben", "Cat"] {
        let view = game.seen_by(name);
        let parlor_view::Action::Regroup { from, game } = view.together[0].action else { panic!() };
        assert!(
            parlor_view::Attempt::Regroup { from, game }.needs_a_warning(&view, false),
            "{name}"
        );
    }
    let game = game.after("Ben yes; Ann yes");
    let review = parlor_view::Action::Review(super::story::player("Ben").id);
    let offer = game.seen_by("Ben").offers.into_iter().find(|it| it.action == review);
    assert_eq!(offer.map(|it| it.prominence), Some(parlor_view::Prominence::Tool));
}

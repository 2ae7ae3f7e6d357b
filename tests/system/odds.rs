//! Odds, hints, reviews and perfect play, as a person meets them.

use parlor_tests::{Exit, Terminal, TestServer, parlor};
use serde_json::Value;

fn run(arguments: &str, typed: &str) -> Exit {
    Terminal::start(parlor().args(arguments.split(' '))).types(typed).finish()
}

fn solo(command: &str, typed: &str) -> Exit {
    run(&format!("--solo --name Ann {command}"), typed)
}

#[test]
fn the_odds_need_no_server_and_come_at_full_precision() {
    for (position, first, second, best) in [
        ("pig 41 49 27", ("roll", 0.6555819940718578), ("hold", 0.6553649555786458), "roll"),
        (
            "pig 0 0 21 --target 100",
            ("roll", 0.6262460060165389),
            ("hold", 0.6269386361450702),
            "hold",
        ),
        ("twentyone 16", ("hit", -0.37987950968683776), ("stand", -0.3883269659574207), "hit"),
    ] {
        let json: Value = run(&format!("odds {position} --json"), "").output.parse().unwrap();
        for (key, known) in [first, second] {
            assert!((json[key].as_f64().unwrap() - known).abs() < 1e-9, "{position}: {json}");
        }
        assert_eq!(json["best"], best);
    }
    run("odds twentyone 17", "").shows("Best: stand.");
}

#[test]
fn a_position_with_no_odds_is_refused() {
    run("odds pig 90 0 10", "").fails_saying("won already");
    run("odds pig 0 0 2 --target 201", "").fails_saying("up to 200");
    assert_eq!(run("odds twentyone 22", "").status, Some(2));
}

#[test]
fn hints_and_perfect_play_need_a_solved_target() {
    solo("pig --computer perfect --target 201", "").fails_saying("up to 200");
    solo("pig --person --hints --target 201", "Ben").fails_saying("up to 200");
    solo("pig --computer perfect", "500;20").shows("Pig is solved\nTarget score\nTable ");
}

#[test]
fn a_perfect_game_goes_on_after_a_restart() {
    let mut server = TestServer::start("--draws 2,1,5,5,5,5,2,3");
    let mut ann = server.player("Ann", "pig --computer perfect --target 100");
    ann.sees("Roll or hold?");
    server.restart();
    ann.sees("Connected again.");
    ann.types("r").sees("Computer holds: score 22.");
    ann.types("/hint").sees("Best: roll. Chance to win: roll ");
}

#[test]
fn two_people_get_hints_only_at_a_table_that_was_opened_with_them() {
    let server = TestServer::start("--draws 6");
    for (option, answer) in [("", "Hints are off"), ("--hints", "It is Ann's move. Best: roll.")] {
        let mut ann = server.player("Ann", &format!("pig --target 20 {option}"));
        let mut ben = server.player("Ben", &format!("join {}", ann.table_code()));
        ben.sees("Ann rolls 6");
        ben.types("/hint").sees(answer);
        ben.types("/quit").exits();
        ann.exits();
    }
}

#[test]
fn a_game_of_pig_is_reviewed_when_it_ends_and_not_before() {
    solo("--draws 6,3,4,3,5,2 pig --target 20", "/review;r;r;r;r;y;/review").shows(
        "There is nothing to review yet.
         Ann wins 21 to 0.
         Review of Ann's game: best move 4 of 4 times (100%).
         Play again?
         -- Game 2 --
         Review of Ann's game: best move 4 of 4 times (100%).",
    );
}

#[test]
fn plain_words_come_before_the_figures_in_a_hint_and_in_a_review() {
    solo("--draws 10,10,5 twentyone", "100;20;y;/hint;y;n").shows(
        "Stand. 10 of the 11 cards would bust you.
         Best: stand. Expected gain
         Ann busts.
         Verdict for Ann: You lost by one choice.
         Review of Ann's last hand: best move 1 of 2 times",
    );
    let output = solo("--draws 10,11,11 twentyone", "100;20;n;n").output;
    let review: Vec<_> = output.lines().skip_while(|line| !line.starts_with("Verdict")).collect();
    let starts = ["Verdict", "  Your last hand", "  The move to learn", "Review of", "  Starting"];
    assert!(review.len() > starts.len(), "{output}");
    assert!(review.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{output}");
}

#[test]
fn a_sitting_is_reviewed_once_on_cashing_out() {
    let exit = solo("--draws 5,6,1,2 craps", "20;y;5;n");
    exit.shows("Ann leaves. Net: +$15.00.\nReview of Ann's last 2 bets");
    assert!(exit.output.contains("Starting odds -$0.35, luck +$15.35, choices $0.00: +$15.00"));
    assert_eq!(exit.output.matches("Review of").count(), 1);
    assert!(!solo("craps", "/leave").output.contains("eview"));
}

#[test]
fn everyone_at_one_keyboard_gets_their_own_review() {
    let exit = solo("--name Ben --draws 10,11,11,11,5,11,11 twentyone", "20;20;5;y;5;n;n");
    for review in ["Ann's last hand: best move 1 of 1", "Ben's last hand: best move 0 of 1"] {
        exit.shows(&format!("Review of {review}"));
    }
}

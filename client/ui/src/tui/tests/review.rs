//! The review: its words first, then its chart, and its figures behind a key.

use parlor_core::Reviewed;
use parlor_protocol::{Axis, Chart, ExplainedReview, Face, Marks, Point, Review, Text, Tick};

use super::screen::Screen;
use crate::tests::server::TestServer;
use crate::tui::state::Overlay;

/// Ann holds twice too soon, and loses.
async fn after_two_mistakes(room: &TestServer) -> Screen {
    let mut ann = room.player("Ann", "pig --target 10 --computer perfect").await;
    ann.plays("hh").await;
    ann
}

/// Shows a review that no server of this release would send.
fn show(screen: &mut Screen, review: ExplainedReview) -> &mut Screen {
    let reviewed = Reviewed { of: "Ann".parse().unwrap(), review: Box::new(review), asked: true };
    screen.session.ui.overlay = Some(Overlay::Review(reviewed));
    screen
}

#[tokio::test(start_paused = true)]
async fn the_verdict_comes_unasked_and_the_figures_only_when_asked_for() {
    let mut ann = after_two_mistakes(&TestServer::rehearsing("2,1,6,6,6").await).await;
    ann.sees("Verdict for Ann: You lost by one choice.").sees("On your 2nd turn, ahead 2 to 0");
    ann.does_not_see("Starting odds").does_not_see("best move 0 of 2");

    let text = ann.presses("v").await.does_not_see("Starting odds").sees("Play again?").text();
    let parts = ["You lost by one", "The move to learn from", "Your chance to win", "│ Your turn"];
    assert!(parts.map(|part| text.find(part).expect(part)).is_sorted(), "{text}");

    ann.presses("f").await.sees("Starting odds 70.94%").does_not_see("Your chance to win");
    ann.presses("f").await.sees("Your chance to win");
}

#[tokio::test(start_paused = true)]
async fn mistakes_are_marked_with_neither_colour_nor_more_than_ascii() {
    let mut ann = after_two_mistakes(&TestServer::rehearsing("2,1,6,6,6").await).await;
    (ann.session.ui.look.ascii, ann.session.ui.look.monochrome) = (true, true);
    let text = ann.presses("v").await.text();
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("pig_review_ascii", text);
    });
    let (_, plot) = text.split_once("! Biggest mistake  x Other mistake").expect(&text);
    let (plot, _) = plot.split_once("Your turn").expect(&text);
    assert_eq!(String::from_iter(plot.matches(['!', 'x'])), "!x", "{text}");
}

#[tokio::test(start_paused = true)]
async fn a_sitting_is_charted_in_the_lobby_with_its_figures_a_key_away() {
    let room = TestServer::rehearsing("5,6,1,1").await;
    let mut ann = room.player("Ann", "").await;
    ann.plays("/craps --seats 1\n20\ny5\nn").await;
    ann.sees("You won by luck.").sees("Money won or lost").sees("+$20").sees("Round");
    ann.does_not_see("Starting odds").presses("f").await.sees("Starting odds -$0.35");
}

#[tokio::test(start_paused = true)]
async fn no_review_from_a_hostile_server_breaks_the_screen() {
    let mut ann = TestServer::with(|_| {}).await.player("Ann", "").await;
    let (long, extremes) = (Text::lossy(&"語".repeat(300)), [i64::MAX, 0, i64::MIN]);
    let faces = vec![Face { value: u16::MAX, seen: u32::MAX, expected: u32::MAX }; 999];
    for (label, low, high) in [(&long, 0, 0), (&Text::lossy(""), i64::MAX, i64::MIN)] {
        let ticks = extremes.map(|value| Tick { value, label: label.clone() }).into();
        let axis = Axis { title: label.clone(), low, high, ticks };
        let line = Vec::from(extremes.map(|value| Point { x: value, y: value }));
        let marks = vec![Marks { label: label.clone(), is_main: true, points: line.clone() }];
        let chart = Chart { description: long.clone(), x: axis.clone(), y: axis, line, marks };
        let figures =
            Review { lines: vec![label.clone(); 99], chances: vec![], faces: faces.clone() };
        let (headline, reason, chart) = (label.clone(), label.clone(), Some(chart));
        show(&mut ann, ExplainedReview { headline, reason, lesson: None, chart, figures });
        ann.sees("Review for Ann").presses("f").await.sees("Figures for Ann");
    }
}

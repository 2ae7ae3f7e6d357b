//! What the screens look like, at any size and on any terminal.

use std::cell::RefCell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use ratatui::layout::{Position, Size};
use ratatui::style::Color;
use ratatui::text::Span;

use super::screen::{USUAL, text_of};
use super::tour::Tour;
use crate::ui::tui::Look;
use crate::ui::tui::session::Session;

const SHORT: [&str; 4] = ["Ann", "Ben", "Cy", "Di"];
/// Wide, combining, wide at the greatest length, and narrow at the greatest length.
const AWKWARD: [&str; 4] =
    ["山田太郎", "Ọ̀ṣunṭọ̀kun", "寿限無寿限無五劫のすりきれ海砂利水魚の水", "Wolfeschlegelsteinha"];

async fn tour(names: [&str; 4], mut on_stop: impl FnMut(&str, &mut Session)) {
    Tour { names, on_stop: &mut on_stop }.run().await;
}

#[tokio::test(start_paused = true)]
async fn every_screen_looks_as_it_did() {
    let snapshot = |title: &str, session: &mut Session, size| {
        let screen = text_of(&session.picture(size).buffer);
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(title, screen);
        });
    };
    tour(SHORT, |title, session| {
        snapshot(title, session, USUAL);
        if ["lobby", "twentyone_settled", "match_needs", "pig_turn", "craps_point"].contains(&title)
        {
            snapshot(&format!("{title}_large"), session, Size::new(132, 32));
        }
        if title == "pig_turn" {
            snapshot("too_small", session, Size::new(50, 10));
            session.ui.look.ascii = true;
            snapshot("ascii", session, USUAL);
            session.ui.look.ascii = false;
        }
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn every_screen_is_sound_at_any_size_in_any_look() {
    let config = Config { cases: 24, failure_persistence: None, ..Config::default() };
    let tiny = (0..4u16, 0..4u16);
    let sizes = prop_oneof![1 => tiny, 1 => (0..100u16, 0..30u16), 3 => (80..200u16, 24..60u16)];
    let cases = (sizes, any::<(bool, bool)>());
    let mut seed = 0;
    for names in [SHORT, AWKWARD] {
        tour(names, |title, session| {
            seed += 1;
            let mut runner =
                TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..config.clone() });
            let session = RefCell::new(session);
            let checked = runner.run(&cases, |(size, (ascii, monochrome))| {
                session.borrow_mut().ui.look = Look { ascii, monochrome };
                check(&mut session.borrow_mut(), size.into(), &names.concat());
                Ok(())
            });
            checked.unwrap_or_else(|failure| panic!("{title}: {failure}"));
        })
        .await;
    }
}

fn check(session: &mut Session, size: Size, names: &str) {
    let (picture, look) = (session.picture(size), session.ui.look);
    let (area, text) = (picture.buffer.area, text_of(&picture.buffer));
    assert!(picture.cursor.is_none_or(|cursor| area.contains(cursor)));
    for row in text.lines() {
        assert!(Span::raw(row).width() <= size.width.into(), "{row:?} spills over");
    }
    if size.width >= 24 && size.height >= 8 {
        assert_eq!(text.contains("too small"), size.width < 80 || size.height < 24);
    }
    if look.ascii {
        assert_eq!(text.chars().find(|&c| !c.is_ascii() && !names.contains(c)), None);
    }
    if look.monochrome {
        let mut colours = picture.buffer.content.iter().flat_map(|cell| [cell.fg, cell.bg]);
        assert!(colours.all(|colour| colour == Color::Reset));
    }
}

#[tokio::test(start_paused = true)]
async fn no_name_moves_or_covers_the_corner_of_a_box() {
    // The tournament's sentence takes the rows that its names need, and all below moves down as one.
    let corners = |session: &mut Session| {
        let mut corners = corners(session);
        let top = corners.first().filter(|_| session.model.tournament_sentence().is_some());
        let top = top.map_or(0, |corner| corner.y);
        corners.iter_mut().for_each(|corner| corner.y -= top);
        corners
    };
    let mut usual = BTreeMap::new();
    tour(SHORT, |title, session| _ = usual.insert(title.to_owned(), corners(session))).await;
    tour(AWKWARD, |title, session| {
        let screen = text_of(&session.picture(USUAL).buffer);
        assert_eq!(corners(session), usual[title], "{title}:\n{screen}");
    })
    .await;
}

/// Where a terminal would put each corner, going by the widths of what stands before it.
fn corners(session: &mut Session) -> Vec<Position> {
    let screen = text_of(&session.picture(USUAL).buffer);
    let in_row = |(y, row): (u16, &str)| {
        let found = row.match_indices(|c| "╭╮╰╯┏┓┗┛".contains(c));
        found
            .map(|(at, _)| Position::new(Span::raw(&row[..at]).width() as u16, y))
            .collect::<Vec<_>>()
    };
    (0..).zip(screen.lines()).flat_map(in_row).collect()
}

//! What the screens look like, at any size and on any terminal.

use std::collections::BTreeMap;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use ratatui::layout::{Position, Size};
use ratatui::style::Color;
use ratatui::text::Span;

use super::screen::{USUAL, text_of};
use super::tour::Tour;
use crate::tui::session::Session;
use crate::tui::theme::Look;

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
    let mut rng = StdRng::seed_from_u64(0);
    for names in [SHORT, AWKWARD] {
        tour(names, |title, session| {
            for _ in 0..24 {
                let (widths, heights) = match rng.random_range(0..5) {
                    0 => (0..4, 0..4),
                    1 => (0..100, 0..30),
                    _ => (80..200, 24..60),
                };
                let size = Size::new(rng.random_range(widths), rng.random_range(heights));
                session.ui.look = Look { ascii: rng.random(), monochrome: rng.random() };
                println!("{title} at {size}");
                check(session, size, &names.concat());
            }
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

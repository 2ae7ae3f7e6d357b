//! The tables, and who is here.

mod game_tiles;
mod hosting;
mod tournament;

use parlor_core::Model;
use parlor_protocol::games::GameKind;
use parlor_protocol::{Avatars, Listing, Visitor};
use parlor_view::{GameInfo, ListingView, short_title};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, StatefulWidget, Table, TableState};

use super::avatar::avatar;
use super::canvas::{Canvas, rows};
use crate::tui::state::Ui;
use crate::tui::theme;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, model: &Model, ui: &Ui) {
    let qr = hosting::qr_for(area, model, ui).unwrap_or_default();
    let side_width = match hosting::width(&qr) {
        _ if model.party().keyboard().solo => 0,
        0 => (area.width / 4).clamp(22, 30),
        width => width,
    };
    let [left, side] = area.layout(&Layout::horizontal([Fill(1), Length(side_width)]));
    let tables = hosting::draw_ways_in(canvas, left, model);
    draw_tables(canvas, tables, model, ui);
    let rest = hosting::draw_qr(canvas, side, &qr);
    if rest.height > 2 {
        let people = tournament::draw(canvas, rest, model);
        draw_people(
            canvas,
            people,
            model.room().lobby_lookup().visitors(),
            model.party().avatars(),
        );
    }
}

fn draw_tables(canvas: &mut Canvas, area: Rect, model: &Model, ui: &Ui) {
    let inside = canvas.frame(area, "Tables", theme::FAINT);
    let listings = model.room().lobby_lookup().tables();
    let selected = listings.iter().position(|listing| Some(listing.id) == ui.table);
    let (marker, style) =
        if selected.is_none() { ("▶ ", theme::CHOSEN) } else { ("  ", theme::STRONG) };
    let mut first = vec![
        Span::styled(marker, theme::ACCENT),
        Span::styled(" Quick play ", style),
        Span::styled("  or", theme::FAINT),
    ];
    for game in GameKind::ALL.iter().map(|&game| GameInfo::of(game)) {
        first.extend([
            Span::styled(format!("  {} ", game.menu_key), theme::ACCENT),
            Span::raw(game.name),
        ]);
    }
    canvas.line(inside, 0, first);
    let list = rows(inside, 2, inside.height);
    if listings.is_empty() {
        let advice = if model.party().keyboard().solo {
            "Choose a game. The dealer and the computer are ready."
        } else {
            "No tables yet. Open one for others to join."
        };
        canvas.centred(list, list.height.saturating_sub(1), Span::styled(advice, theme::FAINT));
        return game_tiles::draw(canvas, rows(inside, 1, list.height));
    }
    let titles = listings.iter().map(|listing| short_title(listing.game).len() as u16);
    let widths = [Length(4), Length(titles.fold(9, u16::max)), Length(5), Length(7), Fill(1)];
    let table = Table::new(listings.iter().map(table_row), widths)
        .header(Row::new(["Code", "Game", "Seats", "State", "Who"]).style(theme::FAINT))
        .column_spacing(2)
        .highlight_symbol("▶ ")
        .highlight_spacing(ratatui::widgets::HighlightSpacing::Always)
        .row_highlight_style(theme::CHOSEN);
    StatefulWidget::render(
        table,
        list,
        &mut canvas.buffer,
        &mut TableState::new().with_selected(selected),
    );
}

fn table_row(listing: &Listing) -> Row<'static> {
    let ListingView { code, title, players, seats, queued, state, is_inviting, .. } =
        ListingView::of(listing);
    let names: Vec<&str> = players.iter().map(|name| name.as_str()).collect();
    let seats_style = if is_inviting { theme::GOOD } else { theme::PLAIN };
    Row::new([
        Span::styled(code.to_string(), theme::STRONG),
        Span::raw(title),
        Span::styled(
            queued.map_or(format!("{}/{seats}", names.len()), |it| format!("{}+{it}", names.len())),
            seats_style,
        ),
        Span::raw(state),
        Span::raw(names.join(", ")),
    ])
}

fn draw_people(canvas: &mut Canvas, area: Rect, visitors: &[Visitor], avatars: &Avatars) {
    // Whoever looks is here, so an empty list is one that has yet to come.
    let title =
        if visitors.is_empty() { "Here".into() } else { format!("Here: {}", visitors.len()) };
    let inside = canvas.frame(area, &title, theme::FAINT);
    let room = usize::from(inside.height);
    let shown = if visitors.len() > room { room.saturating_sub(1) } else { room };
    for (row, Visitor { player, is_host, table }) in (0..).zip(visitors.iter().take(shown)) {
        let place =
            table.map_or(if *is_host { "host" } else { "" }.to_owned(), |code| code.to_string());
        canvas.line(inside, row, Line::styled(place, theme::FAINT).right_aligned());
        canvas.line(
            Rect { width: inside.width.saturating_sub(5), ..inside },
            row,
            vec![
                avatar(avatars, Some(player.id)),
                Span::styled(format!(" {player}"), theme::PLAIN.not_dim()),
            ],
        );
    }
    if visitors.len() > shown {
        canvas.line(
            inside,
            shown as u16,
            Span::styled(format!("and {} more: /who", visitors.len() - shown), theme::FAINT),
        );
    }
}

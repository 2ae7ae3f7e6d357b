//! The screens. They read the model, and change nothing.

mod avatar;
mod bars;
mod canvas;
mod clock;
mod dialog;
mod greedy;
mod lobby;
mod logs;
mod moment;
mod news_bars;
mod overlay;
mod pieces;
mod review;
mod start;
mod table;

use clock::Clock;
use parlor_core::{Dialog, Model};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Line;

use super::state::Ui;
use super::theme;

pub use canvas::Canvas;
pub(super) use overlay::help::hidden_help;

const SMALLEST: Size = Size::new(80, 24);
/// From this width up, the story and the chat stand beside the table and not under it.
const WIDE: u16 = 118;

pub(super) fn screen(canvas: &mut Canvas, model: &Model, ui: &Ui) {
    let area = canvas.buffer.area;
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        too_small(canvas, area, model, ui);
    } else {
        let news = news_bars::rows(model, ui);
        let heights = [Length(1), Length(news.len() as u16), Fill(1), Length(1)];
        let [header, bars, body, footer] = area.layout(&Layout::vertical(heights));
        bars::header(canvas, header, model, ui);
        news_bars::draw(canvas, bars, news);
        if model.party().room().is_some() {
            room(canvas, body, model, ui)
        } else {
            start::draw(canvas, body, model, ui)
        }
        if let Some(overlay) = &ui.overlay {
            overlay::draw(canvas, body, overlay, model, ui);
        }
        bars::footer(canvas, footer, model, ui);
    }
    ui.look.adapt(&mut canvas.buffer);
}

fn room(canvas: &mut Canvas, body: Rect, model: &Model, ui: &Ui) {
    let together = bars::together(model);
    let heights = [Fill(1), Length(together.is_some().into()), Length(1)];
    let [rest, offers, prompt] = body.layout(&Layout::vertical(heights));
    let wide = body.width >= WIDE;
    let [stage, logs] = match wide {
        true => rest.layout(&Layout::horizontal([Fill(1), Length((rest.width / 3).clamp(38, 56))])),
        false => {
            rest.layout(&Layout::vertical([Length((rest.height * 2 / 3).clamp(15, 24)), Fill(1)]))
        }
    };
    logs::draw(canvas, logs, wide, model, ui);
    match model.room().table_to_draw() {
        Some(copy) => table::draw(canvas, stage, wide, copy, model, ui),
        None => match (model.greedy_view(), &ui.review) {
            (Some(view), _) => greedy::draw(canvas, stage, view, model.party().avatars()),
            _ if model.is_at_greedy() => greedy::waiting(canvas, stage),
            (None, Some(reviewed)) => review::popup(canvas, stage, reviewed),
            (None, None) => lobby::draw(canvas, stage, model, ui),
        },
    }
    canvas.line(offers, 0, together.unwrap_or_default());
    bars::prompt(canvas, prompt, model, ui);
    if model.party().is_offline() {
        let banner = Rect { height: 1, ..stage };
        canvas.fill(banner, theme::BANNER);
        canvas.centred(
            banner,
            0,
            format!("The link is down. {} Reconnecting…", model.party().what_is_safe()),
        );
    }
    let is_drawn =
        |it: &Dialog| matches!(it, Dialog::Menu | Dialog::Replay | Dialog::StayOrBank(_));
    if let Some(dialog) = model.dialog().filter(|it| !is_drawn(it)) {
        dialog::popup(canvas, body, &dialog, ui);
    }
}

fn too_small(canvas: &mut Canvas, area: Rect, model: &Model, ui: &Ui) {
    let size = format!(
        "The window is too small: {}x{}. Make it {SMALLEST} or more, or use --plain.",
        area.width, area.height
    );
    let clock = model.prompt().and_then(|prompt| Clock::of(prompt.seconds_left, ui.since_asked));
    let clock = clock.map(|clock| format!("{clock} left"));
    let text = [size]
        .into_iter()
        .chain(model.party().bulletin().pause())
        .chain(model.question())
        .chain(clock)
        .collect::<Vec<_>>()
        .join("\n\n");
    let lines = canvas::wrap(&text, area.width);
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    for (row, line) in (top..).zip(lines) {
        canvas.centred(area, row, Line::from(line));
    }
}

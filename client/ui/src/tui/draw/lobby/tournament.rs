//! The tournament's standings, beside the lobby's tables.

use parlor_core::Model;
use parlor_protocol::{Doing, TournamentPhase};
use parlor_view::{PlaceView, TournamentView};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::tui::draw::avatar::avatar;
use crate::tui::draw::canvas::{Canvas, wrap};
use crate::tui::theme;

/// A finished tournament keeps its heading, its podium and one's own place.
const HEIGHT_WHEN_FINISHED: u16 = 8;

/// Draws the tournament, if there is one, and gives what is left of `area`.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, model: &Model) -> Rect {
    let Some(tournament) = model.tournament_view() else { return area };
    let TournamentView { phase, places, newcomers, entrants, .. } = &tournament;
    let height =
        if *phase == TournamentPhase::Finished { HEIGHT_WHEN_FINISHED } else { area.height };
    let [panel, rest] = area.layout(&Layout::vertical([Length(height), Fill(1)]));
    let inside = canvas.frame(panel, &format!("Tournament: {entrants}"), theme::ACCENT);
    let mut heading: Vec<Line> = wrap(&tournament.heading, inside.width)
        .into_iter()
        .map(|it| Line::styled(it, theme::FAINT))
        .collect();
    let key = tournament.sign_up().map(|offer| offer.button.keys);
    heading.extend(key.map(|key| Line::styled(format!("Press {key} to join."), theme::ACCENT)));
    let top = heading.len() as u16;
    (0..).zip(heading).for_each(|(row, line)| canvas.line(inside, row, line));

    let room = usize::from(inside.height.saturating_sub(top));
    let further_down = places.iter().skip(room).find(|place| place.is_own);
    let leaders = places.iter().take(room.saturating_sub(further_down.iter().len()));
    for (row, newcomer) in (top + places.len() as u16..).zip(*newcomers) {
        canvas.line(inside, row, newcomer.name.as_str());
    }
    for (row, view) in (top..).zip(leaders.chain(further_down)) {
        let PlaceView { place, shown_rank, is_own, .. } = view;
        let style = if *is_own { theme::STRONG } else { theme::PLAIN };
        let rank = format!("{shown_rank:>2} ");
        let face = avatar(model.party().avatars(), Some(place.player.id));
        let score = match place.doing {
            Doing::Playing(code) => format!(" {code} {}", place.points),
            _ => format!(" {}", place.points),
        };
        let name_area = Rect { width: inside.width.saturating_sub(score.len() as u16), ..inside };
        canvas.line(inside, row, Line::styled(score, style).right_aligned());
        canvas.line(
            name_area,
            row,
            vec![
                Span::styled(rank, theme::FAINT),
                face,
                Span::styled(format!(" {}", place.player), style),
            ],
        );
    }
    rest
}

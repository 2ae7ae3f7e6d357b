//! A tournament's standings: their figures, what broke each tie, and the podium.

use parlor_protocol::{
    Doing, Net, Ordinal, Place, PlayerId, TournamentGame, TournamentPhase, TournamentReport,
};
use serde::Serialize;
use ts_rs::TS;

use super::words::points;
use crate::spreadsheet::{Cell, Sheet};
use crate::table::podium::PodiumPlace;

/// Three steps, and room for those who share one.
const MOST_ON_THE_PODIUM: usize = 5;

/// One entrant's line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct PlaceView<'a> {
    #[serde(flatten)]
    pub place: &'a Place,
    /// The rank, or nothing until someone has a point.
    pub shown_rank: String,
    /// One for each of the view's columns.
    pub figures: Vec<String>,
    pub is_own: bool,
    /// Why they are not being paired, in a word.
    pub absence: Option<String>,
    /// If others have the same points, the figures that put this entrant among them.
    pub tie_break: Option<String>,
}

pub(super) fn columns(game: TournamentGame) -> &'static [&'static str] {
    match game {
        TournamentGame::Pig(_) => &["Points", "Opponents", "Margin"],
        TournamentGame::Match(_) => &["Points", "Money"],
    }
}

pub(super) fn note(game: TournamentGame) -> &'static str {
    match game {
        TournamentGame::Pig(_) => {
            "A win or a bye is a point. Ties go by opponents' points, then by margin."
        }
        TournamentGame::Match(_) => {
            "Places earn 12/8/4/0 at a table of four, 12/6/0 of three, and 12/0 of two. \
             Ties go by money won."
        }
    }
}

pub(super) fn views<'a>(report: &'a TournamentReport, viewer: &[PlayerId]) -> Vec<PlaceView<'a>> {
    let game = report.info.game;
    let is_ranked = report.places.iter().any(|place| place.points > 0)
        || report.info.phase == TournamentPhase::Finished;
    let view = |place: &'a Place, level: &[Place]| PlaceView {
        place,
        shown_rank: if is_ranked { place.rank.to_string() } else { String::new() },
        figures: match game {
            TournamentGame::Pig(_) => {
                vec![
                    place.points.to_string(),
                    place.opponents.to_string(),
                    place.margin.to_string(),
                ]
            }
            TournamentGame::Match(_) => vec![place.points.to_string(), money(place).to_string()],
        },
        is_own: viewer.contains(&place.player.id),
        absence: matches!(place.doing, Doing::Absent | Doing::Withdrawn)
            .then(|| place.doing.to_string()),
        tie_break: tie_break(game, place, level),
    };
    let levels = report.places.chunk_by(|one, other| one.points == other.points);
    levels.flat_map(|level| level.iter().map(move |place| view(place, level))).collect()
}

/// As many tie-breaks as it took to tell `place` from the others in `level`, who have its points.
fn tie_break(game: TournamentGame, place: &Place, level: &[Place]) -> Option<String> {
    let others = || level.iter().filter(|other| other.player.id != place.player.id);
    others().next()?;
    let (opponents, margin) = (place.opponents, place.margin);
    let figures = match game {
        TournamentGame::Pig(_) if others().any(|other| other.opponents == opponents) => {
            format!("opponents' points {opponents}, margin {margin:+}")
        }
        TournamentGame::Pig(_) => format!("opponents' points {opponents}"),
        TournamentGame::Match(_) => format!("money {}", money(place)),
    };
    let is_shared = others().any(|other| other.rank == place.rank);
    Some(if is_shared { figures + ", shared" } else { figures })
}

fn money(place: &Place) -> Net {
    Net::from_cents(place.margin.into())
}

/// Those who share a place are on it together or not at all.
pub(super) fn podium(report: &TournamentReport, viewer: &[PlayerId]) -> Vec<PodiumPlace> {
    let crowded_out = report.places.get(MOST_ON_THE_PODIUM).map(|place| place.rank);
    let is_on_it =
        |place: &&Place| place.rank <= 3 && place.points > 0 && Some(place.rank) != crowded_out;
    let step = |place: &Place| PodiumPlace {
        place: Some(Ordinal(place.rank.into())),
        id: place.player.id,
        name: place.player.to_string(),
        result: points(place.points),
        is_winner: place.rank == 1,
        is_own: viewer == [place.player.id],
    };
    let is_finished = report.info.phase == TournamentPhase::Finished;
    report.places.iter().filter(|_| is_finished).take_while(is_on_it).map(step).collect()
}

/// The standings for a spreadsheet.
pub fn tournament_sheet(report: &TournamentReport) -> Sheet {
    let tie_breaks = match report.info.game {
        TournamentGame::Pig(_) => ["opponents_points", "margin"],
        TournamentGame::Match(_) => ["ties", "money"],
    };
    let headings = ["rank", "name", "points", "wins", "losses"].into_iter().chain(tie_breaks);
    let row = |place: Place| {
        let Place { rank, player, points, games, opponents, margin, .. } = place;
        let tie_breaks = match report.info.game {
            TournamentGame::Pig(_) => [Cell::number(opponents), Cell::number(margin)],
            TournamentGame::Match(_) => {
                [Cell::number(games.ties), Cell::Money(f64::from(margin) / 100.0)]
            }
        };
        let who = [Cell::number(rank), Cell::text(&player.name), Cell::number(points)];
        [&who[..], &[games.wins, games.losses].map(Cell::number), &tie_breaks].concat()
    };
    Sheet::new(headings, report.places_with_newcomers().into_iter().map(row))
}

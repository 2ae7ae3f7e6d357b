//! A tournament's standings: their figures, what broke each tie, and the podium.

use parlor_protocol::{
    Doing, Net, Ordinal, Place, PlayerId, TournamentGame, TournamentPhase, TournamentReport,
    counted,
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
    /// Why they are not being paired, or are listed last, in a word or two.
    pub absence: Option<String>,
    /// Such as `1 bye` or `2 missed`, for what their figures owe to games that were not played.
    pub unplayed: Option<String>,
    /// If others have the same points, the figures that put this entrant among them.
    pub tie_break: Option<String>,
}

pub(super) fn columns(game: TournamentGame) -> &'static [&'static str] {
    match game {
        TournamentGame::Pig(_) => &["Points", "Opponents", "Margin"],
        TournamentGame::Match(_) => &["Points", "Money"],
        TournamentGame::TimedPig { .. } => &["Points", "Scored"],
    }
}

/// It has only the rules that have come into play.
pub(super) fn note(report: &TournamentReport) -> String {
    let game = report.info.game;
    let [points, bye, missed] = match game {
        TournamentGame::Pig(_) => [
            "A win or a bye is a point. Ties go by opponents' points, then by margin.",
            "A bye counts as an opponent with average points.",
            "A forfeit or a missed round counts as the heaviest defeat.",
        ],
        TournamentGame::Match(_) => [
            "Places earn 12/8/4/0 at a table of four, 12/6/0 of three, and 12/0 of two. \
             Ties go by money won.",
            "A bye earns 12.",
            "A forfeit or a missed round counts as $100.00 lost.",
        ],
        TournamentGame::TimedPig { .. } => [
            "A win is a point. Ties go by all that was scored in games.",
            "A bye counts as a win.",
            "A forfeit counts as the heaviest defeat.",
        ],
    };
    let any = |test: &dyn Fn(&Place) -> bool| report.places.iter().any(test);
    let rules = [
        (true, points),
        (any(&|it| it.byes > 0), bye),
        (any(&|it| it.missed > 0), missed),
        (any(&|it| has_not_played(report, it)), "Those who made no move come last."),
    ];
    Vec::from_iter(rules.into_iter().filter(|it| it.0).map(|it| it.1)).join(" ")
}

/// The first `count` places, and the viewer's own.
pub(super) fn views<'a>(
    report: &'a TournamentReport,
    viewer: &[PlayerId],
    count: usize,
) -> Vec<PlaceView<'a>> {
    let is_ranked = Place::are_ranked(&report.places);
    let view = |place: &'a Place| PlaceView {
        place,
        shown_rank: if is_ranked { place.rank.to_string() } else { String::new() },
        figures: match (report.info.game, place.points.to_string()) {
            (TournamentGame::Pig(_), points) => {
                vec![points, place.opponents.to_string(), place.margin.to_string()]
            }
            (TournamentGame::Match(_), points) => vec![points, money(place).to_string()],
            (TournamentGame::TimedPig { .. }, points) => vec![points, place.scored.to_string()],
        },
        is_own: viewer.contains(&place.player.id),
        absence: match place.doing {
            Doing::Withdrawn if report.info.game.is_timed() => Some("resting".to_owned()),
            Doing::Resting | Doing::Absent if has_not_played(report, place) => {
                Some("did not play".to_owned())
            }
            Doing::Absent | Doing::Withdrawn => Some(place.doing.to_string()),
            Doing::Resting | Doing::Called | Doing::Playing(_) => None,
        },
        unplayed: unplayed(report.info.game, place),
        tie_break: tie_break(report, place),
    };
    let is_shown = |(at, it): &(usize, &Place)| *at < count || viewer.contains(&it.player.id);
    report.places.iter().enumerate().filter(is_shown).map(|(_, place)| view(place)).collect()
}

/// Someone whose first game is still to end is not called that.
fn has_not_played(report: &TournamentReport, place: &Place) -> bool {
    place.is_a_no_show && (place.missed > 0 || report.info.phase == TournamentPhase::Finished)
}

fn unplayed(game: TournamentGame, place: &Place) -> Option<String> {
    let byes = (place.byes > 0).then(|| counted(place.byes, "bye"));
    let missed = (place.missed > 0 && !place.is_a_no_show).then(|| match game.is_timed() {
        true => counted(place.missed, "forfeit"),
        false => format!("{} missed", place.missed),
    });
    byes.into_iter().chain(missed).reduce(|byes, missed| format!("{byes}, {missed}"))
}

/// As many tie-breaks as it took to tell `place` from the others who have its points.
fn tie_break(report: &TournamentReport, place: &Place) -> Option<String> {
    let level = |it: &Place| (it.points, it.is_a_no_show);
    let all = report.places.iter().filter(|other| level(other) == level(place));
    let others = || all.clone().filter(|other| other.player.id != place.player.id);
    others().next()?;
    let (opponents, margin) = (place.opponents, place.margin);
    let figures = match report.info.game {
        TournamentGame::Pig(_) if others().any(|other| other.opponents == opponents) => {
            format!("opponents' points {opponents}, margin {margin:+}")
        }
        TournamentGame::Pig(_) => format!("opponents' points {opponents}"),
        TournamentGame::Match(_) => format!("money {}", money(place)),
        TournamentGame::TimedPig { .. } => format!("scored {}", place.scored),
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
        result: match place.byes {
            0 => points(place.points),
            byes => format!("{}, with {}", points(place.points), counted(byes, "bye")),
        },
        tie_break: tie_break(report, place).map(|figures| format!("Tie-break: {figures}")),
        is_winner: place.rank == 1,
        is_own: viewer == [place.player.id],
    };
    let is_finished = report.info.phase == TournamentPhase::Finished;
    report.places.iter().filter(|_| is_finished).take_while(is_on_it).map(step).collect()
}

/// The standings for a spreadsheet. Its last column is there only if anyone has had a bye.
pub fn tournament_sheet(report: &TournamentReport) -> Sheet {
    let tie_breaks = match report.info.game {
        TournamentGame::Pig(_) => ["opponents_points", "margin"],
        TournamentGame::Match(_) => ["ties", "money"],
        TournamentGame::TimedPig { .. } => ["ties", "scored"],
    };
    let has_byes = report.places.iter().any(|place| place.byes > 0);
    let is_ranked = Place::are_ranked(&report.places);
    let headings = ["rank", "name", "points", "wins", "losses"].into_iter().chain(tie_breaks);
    let row = |place: Place| {
        let Place { rank, player, points, games, opponents, margin, scored, byes, .. } = place;
        let tie_breaks = match report.info.game {
            TournamentGame::Pig(_) => [Cell::number(opponents), Cell::number(margin)],
            TournamentGame::Match(_) => {
                [Cell::number(games.ties), Cell::Money(f64::from(margin) / 100.0)]
            }
            TournamentGame::TimedPig { .. } => [Cell::number(games.ties), Cell::number(scored)],
        };
        let rank = if is_ranked { Cell::number(rank) } else { Cell::EMPTY };
        let who = [rank, Cell::text(&player.name), Cell::number(points)];
        let byes = Vec::from_iter(has_byes.then(|| Cell::number(byes)));
        [&who[..], &[games.wins, games.losses].map(Cell::number), &tie_breaks, &byes].concat()
    };
    let headings = headings.chain(has_byes.then_some("byes"));
    Sheet::new(headings, report.places_with_newcomers().into_iter().map(row))
}

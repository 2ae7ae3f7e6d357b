//! Greedy Pig as the board and the host's page show it.

mod slides;

use parlor_protocol::{GreedyOrder, GreedyPhase, Order, Player, Reaction, Stance};
use parlor_view::{Control, GREEDY_RULES, GreedyView};
use serde::Serialize;
use slides::Slide;
use ts_rs::TS;

use crate::room::{Face, SLIDES, Scene};

#[derive(Debug, Serialize, TS)]
pub(crate) struct GreedyBoard<'a> {
    view: GreedyView,
    rules: &'static [&'static str],
    faces: Vec<FaceJson<'a>>,
    /// Such as `12 of 20 have chosen`.
    count: Option<String>,
    waits_for_the_host: bool,
    /// In place of the podium.
    slide: Option<Slide>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "GreedyFace")]
struct FaceJson<'a> {
    #[serde(flatten)]
    player: &'a Player,
    #[ts(type = r#""waiting" | "standing" | "chosen" | "banked" | "caught""#)]
    stance: &'static str,
    banked: Option<u32>,
    reaction: Option<Reaction>,
}

/// The game's panel on the host's page.
#[derive(Debug, Serialize, TS)]
pub(crate) struct GreedyPanel {
    game: u32,
    is_over: bool,
    lines: Vec<String>,
    controls: Vec<Control>,
}

impl<'a> GreedyBoard<'a> {
    pub(crate) fn of(scene: &'a Scene) -> Self {
        Self {
            view: GreedyView::of(&scene.update, None),
            rules: GREEDY_RULES,
            faces: scene.faces.iter().map(FaceJson::of).collect(),
            count: count(scene),
            waits_for_the_host: scene.waits_for_the_host,
            slide: scene.lesson.as_ref().and_then(|lesson| Slide::of(lesson, scene.slide)),
        }
    }
}

impl<'a> FaceJson<'a> {
    fn of(face: &'a Face) -> Self {
        let (stance, banked) = match face.stance {
            Stance::Waiting => ("waiting", None),
            Stance::Standing if face.has_chosen => ("chosen", None),
            Stance::Standing => ("standing", None),
            Stance::Banked(pot) => ("banked", Some(pot)),
            Stance::Caught => ("caught", None),
        };
        Self { player: &face.player, stance, banked, reaction: face.reaction }
    }
}

impl GreedyPanel {
    pub(crate) fn of(scene: &Scene) -> Self {
        use GreedyOrder::{Back, End, Next, Pace};
        let (view, game) = (GreedyView::of(&scene.update, None), &scene.update.status);
        let is_over = view.is_over();
        let offers = [
            (Next, if is_over { scene.slide < SLIDES } else { view.is_paced }),
            (Back, scene.slide > 0),
            (Pace(!view.is_paced), !is_over),
            (End, !is_over && game.round < game.rounds.get()),
        ];
        let orders = offers.into_iter().filter(|&(_, is_offered)| is_offered);
        let slide = (scene.slide > 0).then(|| format!("Slide {} of {SLIDES}", scene.slide));
        Self {
            game: view.game,
            is_over,
            lines: [view.progress, view.caption]
                .into_iter()
                .chain(count(scene).or(slide))
                .collect(),
            controls: orders.filter_map(|(order, _)| Control::of(Order::Greedy(order))).collect(),
        }
    }
}

fn count(Scene { update, faces, .. }: &Scene) -> Option<String> {
    let chosen = faces.iter().filter(|it| it.has_chosen).count();
    match update.status.phase {
        GreedyPhase::Gathering => Some(format!("{} in", faces.len())),
        GreedyPhase::Asking => Some(format!("{chosen} of {} have chosen", update.status.standing)),
        _ => None,
    }
}

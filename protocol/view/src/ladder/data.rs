//! The ladder for a script, and for a spreadsheet.

use parlor_protocol::{BotFigures, LadderPlace, LadderReport, Name};
use serde::Serialize;
use serde_json::{Value, json};

use crate::spreadsheet::{Cell, Sheet};

/// One bot, with the same keys as in the arena's JSON.
#[derive(Serialize)]
struct Ranked<'a> {
    rank: u32,
    bot: &'a Name,
    #[serde(flatten)]
    figures: BotFigures,
    exact: bool,
    attempts: u32,
}

pub fn ladder_json(LadderReport { is_closed, places, landmarks, own }: &LadderReport) -> Value {
    let ranking =
        places.iter().map(|&LadderPlace { rank, ref player, figures, attempts, .. }| Ranked {
            rank,
            bot: &player.name,
            figures,
            exact: true,
            attempts,
        });
    let landmarks = landmarks.iter().map(|(bot, wins)| json!({"bot": bot, "against_others": wins}));
    json!({
        "target": 100,
        "closed": is_closed,
        "ranking": Vec::from_iter(ranking),
        "landmarks": Vec::from_iter(landmarks),
        "own": own,
    })
}

pub fn ladder_sheet(report: &LadderReport) -> Sheet {
    let headings = [
        "rank",
        "student",
        "against_others",
        "against_perfect",
        "distance",
        "against_hold20",
        "beats_hold20",
        "attempts",
    ];
    let row = |LadderPlace { rank, player, figures, attempts, .. }: &LadderPlace| {
        let BotFigures { against_others, against_perfect, distance, against_hold20, .. } = *figures;
        let chances = [against_others, against_perfect, distance, against_hold20];
        let rest = [Cell::yes_or_no(figures.beats_hold20), Cell::number(*attempts)];
        let cells = [Cell::number(*rank), Cell::text(&player.name)].into_iter();
        cells.chain(chances.map(|it| Cell::Chance(it.0))).chain(rest).collect()
    };
    Sheet::new(headings, report.places.iter().map(row))
}

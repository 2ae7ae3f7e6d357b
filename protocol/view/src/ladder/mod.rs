//! The ladder of Pig bots, as a viewer is told of it.

mod data;
mod own;

use parlor_protocol::{LadderPlace, LadderReport, Percent, Player, PlayerId, counted};
use serde::Serialize;
use ts_rs::TS;

use crate::spreadsheet::columns;

pub use data::{ladder_json, ladder_sheet};
use own::OwnView;

const NOTE: &str = "Wins is the exact chance to beat the other players' bots at Pig to 100. \
    The built-in bots are landmarks, and count in no one's rank.";
const HOW_TO_ENTER: &[&str] = &[
    "To enter, get a Pig bot in a terminal, make it better, and submit it:",
    "  parlor starter python > my_bot.py",
    "  parlor submit my_bot.py",
];

#[derive(Debug, Serialize, TS)]
pub struct LadderView {
    /// How many bots it has, and whether it is closed.
    pub heading: String,
    pub note: &'static str,
    /// For a viewer who has no bot on it, while it is open: a sentence, and then commands.
    pub how_to_enter: &'static [&'static str],
    /// The best first, with the landmarks where they would come.
    pub rows: Vec<LadderRow>,
    pub own: Option<OwnView>,
}

#[derive(Debug, Serialize, TS)]
pub struct LadderRow {
    /// A landmark has neither of these.
    pub rank: Option<u32>,
    pub player: Option<Player>,
    pub name: String,
    pub wins: String,
    /// The chance that the viewer's bot beats it, if they have one.
    pub own_chance: Option<String>,
    pub is_own: bool,
}

impl LadderView {
    pub fn of(report: &LadderReport, viewer: Option<PlayerId>) -> Self {
        let LadderReport { is_closed, places, landmarks, own } = report;
        let own_place = places.iter().find(|place| Some(place.player.id) == viewer);
        let mut rows: Vec<(Percent, LadderRow)> = Vec::new();
        for (index, LadderPlace { rank, player, figures, .. }) in places.iter().enumerate() {
            let is_own = Some(player.id) == viewer;
            let own_chance = own.as_ref().and_then(|it| it.against.get(index)).filter(|_| !is_own);
            let row = LadderRow {
                rank: Some(*rank),
                player: Some(player.clone()),
                is_own,
                ..LadderRow::new(player.name.in_a_line(), figures.against_others, own_chance)
            };
            rows.push((figures.against_others, row));
        }
        for &(bot, wins) in landmarks.iter().filter(|_| !places.is_empty()) {
            let own_chance = own_place.map(|place| place.figures.against(bot));
            let at = rows.iter().position(|(other, _)| other.0 < wins.0).unwrap_or(rows.len());
            let name = format!("({bot})");
            rows.insert(at, (wins, LadderRow::new(name, wins, own_chance.as_ref())));
        }
        let count =
            if places.is_empty() { "no bots".to_owned() } else { counted(places.len(), "bot") };
        Self {
            heading: format!(
                "The ladder has {count}{}.",
                if *is_closed { ", and is closed" } else { "" }
            ),
            note: NOTE,
            how_to_enter: if own_place.is_none() && !is_closed { HOW_TO_ENTER } else { &[] },
            rows: rows.into_iter().map(|(_, row)| row).collect(),
            own: own_place.zip(own.as_ref()).map(|(place, own)| OwnView::of(place, own, places)),
        }
    }

    /// Keeps the first few players, and every landmark. On a wall, no one is shown to be last.
    pub fn leaders(mut self, count: usize) -> Self {
        let mut players = 0;
        self.rows.retain(|row| {
            players += usize::from(row.player.is_some());
            row.player.is_none() || players <= count
        });
        self
    }

    /// Every place, for a terminal.
    pub fn table(&self) -> Vec<String> {
        let headings = ["#", "Bot", "Wins", "You beat it"];
        let row = |LadderRow { rank, name, wins, own_chance, is_own, .. }: &LadderRow| {
            let own = own_chance.clone().or(is_own.then(|| "(you)".to_owned()));
            let rank = rank.map(|it| it.to_string()).unwrap_or_default();
            [rank, name.clone(), wins.clone()].into_iter().chain(own).collect()
        };
        let mut lines = vec![self.heading.clone()];
        if !self.rows.is_empty() {
            let headings = &headings[..if self.own.is_some() { 4 } else { 3 }];
            lines.extend(columns(headings, self.rows.iter().map(row)));
            lines.push(self.note.to_owned());
        }
        lines.into_iter().chain(self.how_to_enter.iter().map(ToString::to_string)).collect()
    }
}

impl LadderRow {
    fn new(name: impl ToString, wins: Percent, own_chance: Option<&Percent>) -> Self {
        let (name, wins, own_chance) =
            (name.to_string(), wins.to_string(), own_chance.map(Percent::to_string));
        Self { rank: None, player: None, name, wins, own_chance, is_own: false }
    }
}

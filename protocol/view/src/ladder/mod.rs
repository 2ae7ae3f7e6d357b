//! The ladder of Pig bots, as a viewer is told of it.

mod data;
mod own;

use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{LadderPlace, LadderReport, Percent, Player, PlayerId, counted};
use serde::Serialize;
use ts_rs::TS;

use crate::words::columns::columns;

pub use data::{ladder_json, ladder_sheet};
use own::OwnView;

const NOTE: &str = "Wins is the mean chance to beat the other players' bots at Pig to 100, so the \
    leader can still lose to one of them. The built-in bots show where they would come, and count \
    in no one's rank.";
const HOW_TO_ENTER: &[&str] = &[
    "To enter, get a Pig bot in a terminal, make it better, and submit it. If it asks, give your \
     name and your rejoin code.",
    "  parlor starter python > my_bot.py",
    "  parlor --server HOST submit my_bot.py",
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

#[derive(Debug, Default, Serialize, TS)]
pub struct LadderRow {
    /// A landmark has none of these three.
    pub rank: Option<u32>,
    pub player: Option<Player>,
    pub wins: Option<String>,
    pub name: String,
    /// The chance that the viewer's bot beats it, if they have one.
    pub own_chance: Option<String>,
    pub is_own: bool,
}

impl LadderView {
    pub fn of(report: &LadderReport, viewer: Option<PlayerId>) -> Self {
        let LadderReport { is_closed, places, landmarks, own } = report;
        let own_place = places.iter().find(|place| Some(place.player.id) == viewer);
        let row = |(index, LadderPlace { rank, player, figures, .. }): (usize, &LadderPlace)| {
            let is_own = Some(player.id) == viewer;
            let own_chance = own.as_ref().and_then(|it| it.against.get(index)).filter(|_| !is_own);
            LadderRow {
                rank: Some(*rank),
                player: Some(player.clone()),
                wins: Some(figures.against_others.to_string()),
                name: player.name.in_a_line().to_string(),
                own_chance: own_chance.map(Percent::to_string),
                is_own,
            }
        };
        let mut rows = Vec::from_iter(places.iter().enumerate().map(row));
        let mut landmarks = Vec::from_iter(
            landmarks
                .iter()
                .filter(|_| !places.is_empty())
                .map(|&(bot, wins)| (count_ahead_of(bot, wins, places), bot)),
        );
        landmarks.sort_by_key(|&(ahead, _)| ahead);
        for (ahead, bot) in landmarks.into_iter().rev() {
            let own_chance = own_place.map(|place| place.figures.against(bot).to_string());
            rows.insert(
                ahead,
                LadderRow { name: format!("({bot})"), own_chance, ..LadderRow::default() },
            );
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
            rows,
            own: own_place.zip(own.as_ref()).map(|(place, own)| OwnView::of(place, own, places)),
        }
    }

    /// Keeps the first few players, and every landmark.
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
            [rank, name.clone(), wins.clone().unwrap_or_default()].into_iter().chain(own).collect()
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

/// How many would be level with it or ahead, were it to enter.
///
/// Its mean is over one bot more than a player's is, so the two cannot be compared as they stand.
fn count_ahead_of(bot: Strategy, wins: Percent, places: &[LadderPlace]) -> usize {
    let rivals = places.len() as f64;
    let with_it = |LadderPlace { figures, .. }: &LadderPlace| {
        (figures.against_others.0 * (rivals - 1.0) + figures.against(bot).0) / rivals
    };
    places.iter().filter(|place| with_it(place) + Percent::LEVEL >= wins.0).count()
}

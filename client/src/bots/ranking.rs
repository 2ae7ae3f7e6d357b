use parlor_protocol::view::{as_text, csv};
use parlor_protocol::{Answer, Target, Text};
use parlor_server::odds::{Contestant, Leak, Percent};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::model::sheets::columns;

/// What an arena has found. The bots are in the order that they were named.
pub(crate) struct Ranking<'a> {
    target: Target,
    bots: Vec<(&'a Text, Contestant)>,
    stopped: Vec<(&'a Text, Failure)>,
    /// The chance that the bot of the row, moving first, beats the bot of the column.
    first_wins: Vec<Vec<f64>>,
    /// Each bot's chance against the others, over both orders of play.
    scores: Vec<f64>,
}

/// More columns than this do not fit on a screen.
const PAIRINGS_SHOWN: usize = 8;
/// Bots that play alike can differ by this much, through rounding alone.
const LEVEL: f64 = 1e-12;

impl<'a> Ranking<'a> {
    pub(crate) fn new(
        target: Target,
        results: impl Iterator<Item = (&'a Text, Result<Contestant, Failure>)>,
    ) -> Self {
        let (mut bots, mut stopped) = (Vec::new(), Vec::new());
        for (name, result) in results {
            match result {
                Ok(contestant) => bots.push((name, contestant)),
                Err(failure) => stopped.push((name, failure)),
            }
        }
        let row = |(_, first): &(_, Contestant)| {
            bots.iter().map(|(_, second)| first.first_wins(second)).collect()
        };
        let first_wins: Vec<Vec<f64>> = bots.iter().map(row).collect();
        let scores = (0..bots.len()).map(|bot| score(&first_wins, bot)).collect();
        Self { target, bots, stopped, first_wins, scores }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bots.is_empty()
    }

    pub(crate) fn complaints(&self) -> impl Iterator<Item = String> {
        self.stopped.iter().map(|(name, why)| format!("{name} is not ranked. {why}"))
    }

    pub(crate) fn text(&self) -> Vec<String> {
        let row = |bot: usize| {
            let (name, contestant) = &self.bots[bot];
            let chances = [self.scores[bot], contestant.against_perfect, distance(contestant)];
            let cells = [self.rank(bot).to_string(), name.to_string()].into_iter();
            cells.chain(chances.map(|chance| Percent(chance).to_string())).collect()
        };
        let headings = ["Rank", "Bot", "Against the others", "Against perfect", "Distance"];
        let title = format!(
            "Exact chances to win at Pig to {}, if a coin decides who starts:",
            self.target
        );
        let ranks = [vec![title], columns(&headings, self.order().map(row))].concat();
        let parts =
            [ranks, self.pairings(), self.leaks()].into_iter().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(&String::new())
    }

    pub(crate) fn csv(&self) -> Vec<String> {
        let headings = ["rank", "bot", "against_others", "against_perfect", "distance"];
        let rivals =
            self.order().map(|rival| as_text(&format!("first_against {}", self.bots[rival].0)));
        let row = |bot: usize| {
            let (name, contestant) = &self.bots[bot];
            let chances = [self.scores[bot], contestant.against_perfect, distance(contestant)];
            let chances =
                chances.into_iter().chain(self.order().map(|rival| self.first_wins[bot][rival]));
            let cells = [self.rank(bot).to_string(), as_text(name.as_str())].into_iter();
            cells.chain(chances.map(|chance| chance.to_string())).collect()
        };
        let headings = headings.map(str::to_owned).into_iter().chain(rivals).collect();
        csv([headings].into_iter().chain(self.order().map(row)))
    }

    pub(crate) fn json(&self) -> Value {
        let leak = |leak @ Leak { spot, moves, visits }: &Leak| {
            json!({
                "mine": spot.mine, "theirs": spot.theirs, "turn": spot.turn,
                "roll": moves.roll, "hold": moves.hold, "best": moves.best(),
                "visits": visits, "loss": leak.loss(),
            })
        };
        let line = |bot: usize| {
            let (name, contestant) = &self.bots[bot];
            json!({
                "rank": self.rank(bot), "bot": name, "against_others": self.scores[bot],
                "against_perfect": contestant.against_perfect, "distance": distance(contestant),
                "leaks": contestant.leaks.iter().map(leak).collect::<Value>(),
            })
        };
        let stopped = |(name, why): &(_, Failure)| json!({ "bot": name, "why": why.to_string() });
        json!({
            "target": self.target,
            "bots": self.bots.iter().map(|(name, _)| name.as_str()).collect::<Value>(),
            "first_wins": self.first_wins,
            "ranking": self.order().map(line).collect::<Value>(),
            "stopped": self.stopped.iter().map(stopped).collect::<Value>(),
        })
    }

    fn pairings(&self) -> Vec<String> {
        if self.bots.len() > PAIRINGS_SHOWN {
            return vec!["--csv and --json have the chances in every pairing.".to_owned()];
        }
        let numbers: Vec<String> =
            (1..=self.bots.len()).map(|number| format!("#{number}")).collect();
        let headings: Vec<&str> =
            ["", ""].into_iter().chain(numbers.iter().map(String::as_str)).collect();
        let row = |(bot, number): (usize, &String)| {
            let chances =
                self.order().map(|rival| Percent(self.first_wins[bot][rival]).to_string());
            [number.clone(), self.bots[bot].0.to_string()].into_iter().chain(chances).collect()
        };
        let title = "The chance that a row's bot, moving first, beats a column's:".to_owned();
        [vec![title], columns(&headings, self.order().zip(&numbers).map(row))].concat()
    }

    fn leaks(&self) -> Vec<String> {
        let row = |name: &Text, Leak { spot, moves, visits }: &Leak| {
            let did = if moves.best() == Answer::Roll { "holds" } else { "rolls" };
            let [roll, hold] = [moves.roll, moves.hold].map(|chance| Percent(chance).to_string());
            vec![
                name.to_string(),
                spot.to_string(),
                did.to_owned(),
                roll,
                hold,
                format!("1 in {:.0}", visits.recip().ceil()),
            ]
        };
        let bots = self.order().map(|bot| &self.bots[bot]);
        let rows: Vec<_> =
            bots.flat_map(|(name, it)| it.leaks.iter().map(|leak| row(name, leak))).collect();
        if rows.is_empty() {
            return Vec::new();
        }
        let headings = ["Bot", "Position", "It", "Roll wins", "Hold wins", "Games"];
        let title = "Where each gives away most to perfect, by cost and by how often it comes up:"
            .to_owned();
        [vec![title], columns(&headings, rows.into_iter())].concat()
    }

    /// The bots' places in the list, the best first.
    fn order(&self) -> impl Iterator<Item = usize> + use<> {
        let mut order: Vec<usize> = (0..self.bots.len()).collect();
        order.sort_by_cached_key(|&bot| self.rank(bot));
        order.into_iter()
    }

    fn rank(&self, bot: usize) -> usize {
        1 + self.scores.iter().filter(|&&other| other > self.scores[bot] + LEVEL).count()
    }
}

/// A bot with no rival is level with itself.
fn score(first_wins: &[Vec<f64>], bot: usize) -> f64 {
    let against = |rival: usize| (first_wins[bot][rival] + 1.0 - first_wins[rival][bot]) / 2.0;
    let rivals: Vec<f64> =
        (0..first_wins.len()).filter(|&rival| rival != bot).map(against).collect();
    if rivals.is_empty() { 0.5 } else { rivals.iter().sum::<f64>() / rivals.len() as f64 }
}

/// How far a bot falls short of an even chance against perfect play.
fn distance(contestant: &Contestant) -> f64 {
    if contestant.leaks.is_empty() { 0.0 } else { (0.5 - contestant.against_perfect).max(0.0) }
}

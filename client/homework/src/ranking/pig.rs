//! Pig bots, ranked by their chances against each other.

use std::cmp::Ordering;

use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{Answer, BotFigures, Percent, Refusal, Target, Text};
use parlor_rules::odds::{Arena, Contestant, Leak, Policy, after_a_toss, ranks};
use parlor_view::{Cell, Sheet, columns};
use serde_json::json;

use super::{Measure, Place, Ranking, in_order};

/// More columns than this do not fit on a screen.
const PAIRINGS_SHOWN: usize = 8;
const COLUMNS: [&str; 5] =
    ["against_others", "against_perfect", "distance", "against_hold20", "beats_hold20"];

pub(crate) struct PigArena {
    target: Target,
    arena: Arena,
}

/// The bots of one ranking, and how each pair of them would do.
struct League<'a> {
    bots: &'a [(&'a Text, &'a Contestant)],
    /// The chance that the bot of the row, moving first, beats the bot of the column.
    first_wins: Vec<Vec<f64>>,
    figures: Vec<BotFigures>,
    ranks: Vec<usize>,
}

impl PigArena {
    pub(crate) fn new(target: Target) -> Result<Self, Refusal> {
        Ok(Self { target, arena: Arena::new(target)? })
    }

    fn place(&self, league: &League, number: usize) -> Place {
        let (leaks, figures) = (&league.bots[number].1.measures.leaks, league.figures[number]);
        let BotFigures { against_perfect, distance, against_hold20, beats_hold20, .. } = figures;
        let leak = |leak @ Leak { spot, moves, visits }: &Leak| {
            json!({
                "mine": spot.mine, "theirs": spot.theirs, "turn": spot.turn,
                "roll": moves.roll, "hold": moves.hold, "best": moves.best(),
                "visits": visits, "loss": leak.loss(),
            })
        };
        let mut json = json!(figures);
        json["leaks"] = leaks.iter().map(leak).collect();
        let cells =
            headline(figures).into_iter().chain([against_hold20]).map(|it| Cell::Chance(it.0));
        let mut shown = Vec::from(headline(figures).map(|it| it.to_string()));
        if league.bots.len() == 1 {
            shown[0] = "no others".to_owned();
        }
        Place {
            rank: league.ranks[number],
            distance: distance.0,
            verdict: format!(
                "Its distance from perfect is {distance}. It wins {against_perfect} of games against perfect, and {against_hold20} against hold20."
            ),
            shown,
            cells: cells.chain([Cell::yes_or_no(beats_hold20)]).collect(),
            advice: leaks.iter().map(Leak::to_string).collect(),
            json,
        }
    }
}

impl Measure for PigArena {
    type Figures = Contestant;

    fn measure(&self, moves: Vec<Answer>) -> Contestant {
        self.arena.admit(Policy::answering(self.target, moves))
    }

    fn rank(&self, bots: &[(&Text, &Contestant)]) -> (Ranking, Vec<Place>) {
        let league = League::of(bots);
        let comparison = match bots {
            [(name, _)] => alone(name, league.figures[0]),
            _ => league.pairings(),
        };
        let ranking = Ranking {
            title: format!(
                "Exact chances to win at Pig to {}, if a coin decides who starts:",
                self.target
            ),
            headings: &["Against the others", "Against perfect", "Distance"],
            columns: &COLUMNS,
            details: vec![comparison, league.leaks()],
            pairings: Some(league.sheet()),
            json: json!({"target": self.target, "first_wins": league.first_wins}),
        };
        (ranking, (0..bots.len()).map(|number| self.place(&league, number)).collect())
    }
}

impl<'a> League<'a> {
    fn of(bots: &'a [(&'a Text, &'a Contestant)]) -> Self {
        let first_wins = Contestant::first_wins(&Vec::from_iter(bots.iter().map(|&(_, bot)| bot)));
        let figures = Vec::from_iter(bots.iter().enumerate().map(|(own, (_, bot))| {
            let against =
                |rival: usize| after_a_toss(first_wins[own][rival], first_wins[rival][own]);
            bot.measures.among((0..bots.len()).filter(|&rival| rival != own).map(against))
        }));
        let ranks = ranks(&Vec::from_iter(figures.iter().map(|it| it.against_others.0)));
        Self { bots, first_wins, figures, ranks }
    }

    fn sheet(&self) -> Sheet {
        let order = in_order(&self.ranks);
        let rivals = order.iter().map(|&rival| format!("first_against {}", self.bots[rival].0));
        let row = |&bot: &usize| {
            let pairings = order.iter().map(|&rival| self.first_wins[bot][rival]);
            let chances = headline(self.figures[bot])
                .map(|it| it.0)
                .into_iter()
                .chain(pairings)
                .map(Cell::Chance);
            [Cell::Number(self.ranks[bot] as f64), Cell::text(self.bots[bot].0)]
                .into_iter()
                .chain(chances)
                .collect()
        };
        let headings = ["rank", "bot"].iter().chain(&COLUMNS[..3]).map(|&it| it.to_owned());
        Sheet::new(headings.chain(rivals), order.iter().map(row))
    }

    fn pairings(&self) -> Vec<String> {
        if self.bots.len() > PAIRINGS_SHOWN {
            return vec!["--json has the chances in every pairing.".to_owned()];
        }
        let order = in_order(&self.ranks);
        let numbers: Vec<String> = (1..=order.len()).map(|number| format!("#{number}")).collect();
        let headings: Vec<&str> =
            ["", ""].into_iter().chain(numbers.iter().map(String::as_str)).collect();
        let row = |(&bot, number): (&usize, &String)| {
            let chances =
                order.iter().map(|&rival| Percent(self.first_wins[bot][rival]).to_string());
            [number.clone(), self.bots[bot].0.to_string()].into_iter().chain(chances).collect()
        };
        let title = "The chance that a row's bot, moving first, beats a column's:".to_owned();
        [vec![title], columns(&headings, order.iter().zip(&numbers).map(row))].concat()
    }

    fn leaks(&self) -> Vec<String> {
        let row = |name: &Text, leak @ Leak { spot, moves, .. }: &Leak| {
            let [roll, hold] = [moves.roll, moves.hold].map(|chance| Percent(chance).to_string());
            vec![
                name.to_string(),
                spot.to_string(),
                leak.what_it_does().to_owned(),
                roll,
                hold,
                leak.how_often(),
            ]
        };
        let bots = in_order(&self.ranks).into_iter().map(|bot| self.bots[bot]);
        let rows: Vec<_> = bots
            .flat_map(|(name, it)| it.measures.leaks.iter().map(|leak| row(name, leak)))
            .collect();
        if rows.is_empty() {
            return Vec::new();
        }
        let headings = ["Bot", "Position", "It", "Roll wins", "Hold wins", "Games"];
        let title = "Where each gives away most to perfect, by cost and by how often it comes up:";
        [vec![title.to_owned()], columns(&headings, rows.into_iter())].concat()
    }
}

/// The figures of the first three columns.
fn headline(figures: BotFigures) -> [Percent; 3] {
    [figures.against_others, figures.against_perfect, figures.distance]
}

fn alone(name: &Text, figures: BotFigures) -> Vec<String> {
    let line = |&rival: &Strategy| {
        let verdict = match figures.against(rival).against_even() {
            Ordering::Greater => "beats",
            Ordering::Less => "loses to",
            Ordering::Equal => "is level with",
        };
        format!("{name} {verdict} {rival}: it wins {} of games.", figures.against(rival))
    };
    Strategy::ALL.iter().map(line).collect()
}

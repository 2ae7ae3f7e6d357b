//! TwentyOne bots, ranked by what they can expect to gain.

use parlor_protocol::{Answer, Text};
use parlor_rules::odds::{HandPolicy, Slip, ranks};
use parlor_view::Cell;
use serde_json::{Value, json};

use super::{Measure, Place, Ranking, in_order};
use crate::words::listed;

pub(crate) struct TwentyOneArena;

impl Measure for TwentyOneArena {
    type Figures = HandPolicy;

    fn measure(&self, moves: Vec<Answer>) -> HandPolicy {
        HandPolicy::answering(&moves)
    }

    fn rank(&self, bots: &[(&Text, &HandPolicy)]) -> (Ranking, Vec<Place>) {
        let ranks = ranks(&Vec::from_iter(bots.iter().map(|(_, it)| it.expected_gain)));
        let places: Vec<Place> =
            bots.iter().zip(&ranks).map(|((_, it), &rank)| place(it, rank)).collect();
        let advice = |bot: usize| format!("{}: {}", bots[bot].0, places[bot].advice.concat());
        let best = HandPolicy::best_gain();
        let ranking = Ranking {
            title: format!(
                "Exact expected gain at TwentyOne, for each $1 bet. The best play gets {best:+.4}:"
            ),
            headings: &["Expected gain", "Distance"],
            columns: &["expected_gain", "distance"],
            details: vec![in_order(&ranks).into_iter().map(advice).collect()],
            pairings: None,
            json: json!({"best_expected_gain": best}),
        };
        (ranking, places)
    }
}

fn place(policy: &HandPolicy, rank: usize) -> Place {
    let (gain, distance) = (policy.expected_gain, policy.distance());
    let difference = |slip @ Slip { total, moves, chance }: &Slip| {
        json!({
            "total": total, "hit": moves.hit, "stand": moves.stand, "best": moves.best(),
            "chance": chance, "loss": slip.loss(),
        })
    };
    Place {
        rank,
        shown: vec![format!("{gain:+.4}"), format!("{distance:.4}")],
        cells: vec![Cell::Figure(gain), Cell::Figure(distance)],
        distance,
        verdict: format!(
            "Its distance from the best play is {distance:.4}. Its expected gain is {gain:+.4} for each $1 bet."
        ),
        advice: vec![in_words(&policy.slips)],
        json: json!({
            "expected_gain": gain, "distance": distance,
            "differences": policy.slips.iter().map(difference).collect::<Value>(),
        }),
    }
}

fn in_words(slips: &[Slip]) -> String {
    let sentence = |(best, does, better)| {
        let slips = slips.iter().filter(|it| it.moves.best() == best);
        let totals = listed(slips.map(|it| it.total));
        (!totals.is_empty()).then(|| format!("It {does} on {totals}, where {better} is better."))
    };
    let kinds =
        [(Answer::Hit, "stands", "another card"), (Answer::Stand, "takes a card", "standing")];
    match slips {
        [] => "It makes the best move at every total.".to_owned(),
        _ => Vec::from_iter(kinds.into_iter().filter_map(sentence)).join(" "),
    }
}

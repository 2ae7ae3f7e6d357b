use parlor_protocol::{Net, Point};

use super::breakdown::Breakdown;
use super::chart;
use super::faces::Faces;
use super::findings::{Ending, Findings};
use super::played_round::PlayedRound;

/// A player's net through a sitting, at any game of bets.
pub(super) struct Winnings {
    /// By the round's number, from just before the first.
    line: Vec<Point>,
}

impl Winnings {
    pub(super) fn before(rounds: &[PlayedRound]) -> Self {
        let start = |first: &PlayedRound| Point { x: i64::from(first.number()) - 1, y: 0 };
        Self { line: rounds.first().map(start).into_iter().collect() }
    }

    /// Enters what a round paid, and gives the round's place on the chart.
    pub(super) fn settle(&mut self, round: &PlayedRound, paid: Net) -> Point {
        let point = Point { x: round.number().into(), y: self.net().plus(paid).cents() };
        self.line.push(point);
        point
    }

    pub(super) fn into_findings(
        self,
        subject: String,
        draws: &'static str,
        breakdown: Breakdown,
        faces: Faces,
    ) -> Findings {
        Findings {
            subject,
            ending: Ending::Bets { net: self.net() },
            draws,
            chart: Some(chart::of_money(&self.line, breakdown.mistakes())),
            breakdown: Some(breakdown),
            chances: Vec::new(),
            faces,
        }
    }

    fn net(&self) -> Net {
        Net::from_cents(self.line.last().map_or(0, |point| point.y))
    }
}

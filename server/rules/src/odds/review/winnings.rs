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
        Self::before_round(rounds.first().map_or(1, PlayedRound::number))
    }

    pub(super) fn before_round(first: u32) -> Self {
        Self { line: vec![Point { x: i64::from(first) - 1, y: 0 }] }
    }

    pub(super) fn bets(&self) -> usize {
        self.line.len() - 1
    }

    /// Enters what a round paid, and gives the round's place on the chart.
    pub(super) fn settle(&mut self, round: u32, paid: Net) -> Point {
        let point = Point { x: round.into(), y: self.net().plus(paid).cents() };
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

//! What a bot's author is told of it.

use std::cmp::Ordering;

use parlor_protocol::{
    Axis, Chart, LadderPlace, Ordinal, OwnEntry, Percent, Point, Text, Tick, counted,
};
use serde::Serialize;
use ts_rs::TS;

use crate::words::list::in_a_list;

/// The rest of the rivals are counted. The table has them all.
const RIVALS_NAMED: usize = 4;
/// A terminal's chart has a line for each attempt.
const BARS_SHOWN: usize = 10;
/// A chart's whole numbers are these parts of a chance of 1.
const CHART_UNITS: f64 = 10_000.0;

#[derive(Debug, Serialize, TS)]
pub struct OwnView {
    /// The place, and how it has moved.
    pub headline: String,
    /// Whom the bot beats, and loses to.
    pub rivals: Vec<String>,
    pub worst_title: &'static str,
    pub worst: Vec<Text>,
    pub chart: Chart,
    #[serde(skip)]
    bars: Vec<String>,
}

impl OwnView {
    pub(super) fn of(place: &LadderPlace, own: &OwnEntry, places: &[LadderPlace]) -> Self {
        let ordinal = |rank: u32| Ordinal(rank as usize);
        let movement = match own.earlier_rank {
            None => String::new(),
            Some(before) if before > place.rank => format!(", up from {}", ordinal(before)),
            Some(before) if before < place.rank => format!(", down from {}", ordinal(before)),
            Some(_) => ", as you were before this attempt".to_owned(),
        };
        let rivals = [
            ("You beat", Ordering::Greater),
            ("You are level with", Ordering::Equal),
            ("You lose to", Ordering::Less),
        ];
        let rivals = rivals.into_iter().filter_map(|(words, outcome)| {
            let all = places.iter().zip(&own.against).filter(|(it, _)| it.player != place.player);
            let names = all.filter(|(_, chance)| chance.against_even() == outcome);
            let mut names =
                Vec::from_iter(names.map(|(it, _)| it.player.name.in_a_line().to_string()));
            // The nearest on the ladder come first.
            if outcome == Ordering::Less {
                names.reverse();
            }
            (!names.is_empty()).then(|| format!("{words} {}.", nearest(names)))
        });
        let first = (place.attempts as usize).saturating_sub(own.attempts.len()) + 1;
        let attempts = Vec::from_iter((first..).zip(own.attempts.iter().copied()));
        Self {
            headline: format!("You are {} of {}{movement}.", ordinal(place.rank), places.len()),
            rivals: rivals.collect(),
            worst_title: match own.worst[..] {
                [] => "Your bot never makes the worse move.",
                _ => "Your bot's worst positions:",
            },
            worst: own.worst.clone(),
            chart: chart(&attempts),
            bars: bars(&attempts[attempts.len().saturating_sub(BARS_SHOWN)..]),
        }
    }

    /// For a terminal.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = [vec![self.headline.clone()], self.rivals.clone()].concat();
        lines.push(self.worst_title.to_owned());
        lines.extend(self.worst.iter().map(|words| format!("  {words}")));
        lines.push("Your attempts, by wins against perfect, where 50% is the most:".to_owned());
        [lines, self.bars.clone()].concat()
    }
}

fn nearest(mut names: Vec<String>) -> String {
    if names.len() > RIVALS_NAMED + 1 {
        let rest = names.split_off(RIVALS_NAMED);
        names.push(counted(rest.len(), "other"));
    }
    in_a_list(&Vec::from_iter(names.iter().map(String::as_str)))
}

/// A gain is often under a point, so the axis starts at the even percentage just below the worst.
fn floor_of(attempts: &[(usize, Percent)]) -> f64 {
    let worst = attempts.iter().map(|(_, chance)| chance.0).fold(0.5, f64::min);
    ((worst * 50.0 - 0.25).floor() / 50.0).max(0.0)
}

/// Each mark is one in a hundred.
fn bars(attempts: &[(usize, Percent)]) -> Vec<String> {
    let bar = |&(number, chance): &(usize, Percent)| {
        let length = 100.0 * chance.0.clamp(0.0, 0.5);
        format!("{number:>4}  {chance:>6}  {}", "#".repeat(length.round() as usize))
    };
    attempts.iter().map(bar).collect()
}

fn chart(attempts: &[(usize, Percent)]) -> Chart {
    let units = |chance: f64| (chance * CHART_UNITS).round() as i64;
    let point =
        |&(number, chance): &(usize, Percent)| Point { x: number as i64, y: units(chance.0) };
    let line = Vec::from_iter(attempts.iter().map(point));
    let (first, last) = (line.first().map_or(1, |it| it.x), line.last().map_or(1, |it| it.x));
    let axis = |title, values: Vec<i64>, label: fn(i64) -> String| Axis {
        title: Text::lossy(title),
        low: values[0],
        high: values[values.len() - 1],
        ticks: values
            .into_iter()
            .map(|value| Tick { value, label: Text::lossy(&label(value)) })
            .collect(),
    };
    let mut numbers = vec![first, first.midpoint(last), last];
    numbers.dedup();
    let (low, high) = (units(floor_of(attempts)), units(0.5));
    let latest = attempts.last().map(|(_, chance)| chance.to_string()).unwrap_or_default();
    Chart {
        description: Text::lossy(&format!(
            "Your latest attempt wins {latest} of games against perfect, where 50% is the most."
        )),
        x: axis("Attempt", numbers, |it| it.to_string()),
        y: axis("Wins against perfect", vec![low, low.midpoint(high), high], |it| {
            format!("{}%", it / 100)
        }),
        line,
        marks: Vec::new(),
    }
}

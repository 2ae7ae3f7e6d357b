use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::values::text::Text;

/// A line chart with all its words, so that a view has only to lay it out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Chart {
    /// What it shows, for someone who cannot see it.
    pub description: Text,
    pub x: Axis,
    pub y: Axis,
    /// From left to right.
    pub line: Vec<Point>,
    pub marks: Vec<Marks>,
}

/// One side of a [`Chart`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Axis {
    pub title: Text,
    pub low: i64,
    pub high: i64,
    pub ticks: Vec<Tick>,
}

/// A labelled value on an [`Axis`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Tick {
    pub value: i64,
    pub label: Text,
}

/// A place on a [`Chart`], in the units of its axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

/// Points that share a symbol, and a label in the legend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Marks {
    pub label: Text,
    /// Whether they should stand out from the other marks.
    pub is_main: bool,
    pub points: Vec<Point>,
}

impl Axis {
    /// How far along the axis `value` lies. It is from 0 to 1, whatever numbers a peer has sent.
    pub fn fraction(&self, value: i64) -> f64 {
        let (low, high) = (self.low as f64, self.high as f64);
        ((value as f64 - low) / (high - low).max(1.0)).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_value_lies_off_an_axis() {
        let axis = |low, high| Axis { title: Text::lossy(""), low, high, ticks: Vec::new() };
        assert_eq!([-30, -20, 10, 20].map(|it| axis(-20, 20).fraction(it)), [0.0, 0.0, 0.75, 1.0]);
        let extremes = [i64::MIN, 0, i64::MAX];
        for (low, high) in extremes.into_iter().flat_map(|low| extremes.map(|high| (low, high))) {
            let fractions = extremes.map(|value| axis(low, high).fraction(value));
            assert!(fractions.iter().all(|it| (0.0..=1.0).contains(it)), "{low} to {high}");
        }
    }
}

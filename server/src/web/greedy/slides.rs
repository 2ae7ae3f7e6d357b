//! The lesson's slides. Each is one chart with all its words, so the board has only to lay it out.

use std::cmp::Ordering;

use parlor_protocol::{PlayerId, counted};
use parlor_rules::greedy::{Lesson, Ones};
use parlor_rules::odds::{BEST_GREEDY_RULE, greedy_average};
use serde::Serialize;
use ts_rs::TS;

use crate::room::SLIDES;

/// Runs of 0 to 4 rolls with no 1, and then all longer ones.
const RUNS: usize = 6;
const HIGHEST_RULE: u32 = 40;

const MAKERS: [fn(&Lesson) -> Slide; SLIDES] =
    [where_the_class_banked, rules, ones_in_class, ones_in_the_long_run, why_twenty];

#[derive(Debug, Default, Serialize, TS)]
pub(super) struct Slide {
    /// Such as `2 of 5`.
    number: String,
    is_the_last: bool,
    title: &'static str,
    /// What to take from it.
    point: String,
    x: Scale,
    y: Scale,
    bars: Vec<Bar>,
    bars_are: &'static str,
    line: Vec<(f64, f64)>,
    line_is: String,
    faces: Vec<(PlayerId, f64, f64)>,
}

#[derive(Debug, Default, Serialize, TS)]
struct Scale {
    title: &'static str,
    low: f64,
    high: f64,
    ticks: Vec<(f64, String)>,
}

#[derive(Debug, Serialize, TS)]
struct Bar {
    x: f64,
    y: f64,
    label: String,
    is_bad: bool,
}

impl Slide {
    /// They are counted from 1.
    pub(super) fn of(lesson: &Lesson, number: usize) -> Option<Self> {
        let make = MAKERS.get(number.checked_sub(1)?)?;
        Some(Self {
            number: format!("{number} of {SLIDES}"),
            is_the_last: number == SLIDES,
            ..make(lesson)
        })
    }
}

impl Bar {
    fn at(x: u32, y: impl Into<f64>, label: impl ToString) -> Self {
        Self { x: x.into(), y: y.into(), label: label.to_string(), is_bad: false }
    }
}

impl Scale {
    /// From 0 to a round number above `most`, so that a label fits on top.
    fn above(title: &'static str, most: f64, unit: &str) -> Self {
        let steps = [5, 10, 20, 25, 50, 100, 200, 500, 1000];
        let step = steps.into_iter().find(|&it| most <= f64::from(it) * 4.5).unwrap_or(10_000);
        let high = (most * 1.15).max(5.0);
        let ticks = (0..=high as u32).step_by(step as usize);
        Self {
            title,
            low: 0.0,
            high,
            ticks: ticks.map(|it| (it.into(), format!("{it}{unit}"))).collect(),
        }
    }

    /// With a tick under each bar.
    fn under(title: &'static str, bars: &[Bar], label: impl Fn(f64) -> String) -> Self {
        let (first, last) = (bars[0].x, bars[bars.len() - 1].x);
        let half = (bars[1].x - first) / 2.0;
        let ticks = bars.iter().map(|bar| (bar.x, label(bar.x))).collect();
        Self { title, low: first - half, high: last + half, ticks }
    }
}

fn where_the_class_banked(lesson: &Lesson) -> Slide {
    let pupils = lesson.pupils.iter();
    let faces = Vec::from_iter(pupils.map(|(&id, it)| (id, it.rule.into(), it.score.into())));
    let mut rules = Vec::from_iter(lesson.pupils.values().map(|it| it.rule));
    rules.sort_unstable();
    let best = lesson.pupils.values().max_by_key(|it| it.score);
    let point = rules.get(rules.len() / 2).zip(best).map(|(middle, best)| {
        format!(
            "The middle of the class banked at about {middle}. The top score came from banking at about {}. Was that skill?",
            best.rule
        )
    });
    let y = Scale::above("Score", best.map_or(0.0, |it| it.score.into()), "");
    Slide {
        title: "Where did we bank?",
        point: point.unwrap_or_default(),
        x: Scale::above(
            "The pot at which each player tended to bank",
            most(rules.iter().map(|&it| it.into())),
            "",
        ),
        // A face at 0 must not cover the figures under it.
        y: Scale { low: -y.high / 10.0, ..y },
        faces,
        ..Slide::default()
    }
}

fn rules(lesson: &Lesson) -> Slide {
    let rounds = lesson.rounds.len();
    let bars = pots(|rule| Bar::at(rule, lesson.score_of(rule), lesson.score_of(rule)));
    let average = |rule: u32| (f64::from(rule), greedy_average(rule) * rounds as f64);
    let (_, top) = average(BEST_GREEDY_RULE);
    let best = bars.iter().rev().max_by(|one, other| one.y.total_cmp(&other.y));
    Slide {
        title: "What would a rule have scored?",
        point: format!(
            "Today, banking at {} did best. In the long run 20 and 21 do, with {top:.1} in {}.",
            best.map_or(0.0, |bar| bar.x),
            counted(rounds, "round")
        ),
        x: Scale::under("Always bank once the pot reaches", &bars, |x| x.to_string()),
        y: Scale::above("Score", most(bars.iter().map(|bar| bar.y)).max(top), ""),
        bars,
        bars_are: "On our dice",
        line: (3..=HIGHEST_RULE + 2).map(average).collect(),
        line_is: "The exact long-run average".to_owned(),
        ..Slide::default()
    }
}

fn ones_in_class(lesson: &Lesson) -> Slide {
    let counts = lesson.ones();
    let rolls: u32 = counts.iter().map(|it| it.rolls).sum();
    Slide {
        title: "Is a 1 due after a long run?",
        point: format!("These are our {rolls} rolls. Are they enough to tell?"),
        bars_are: "Our rolls",
        ..ones(counts, |Ones { rolls, ones }, _| format!("{ones} of {rolls}"))
    }
}

fn ones_in_the_long_run(lesson: &Lesson) -> Slide {
    Slide {
        title: "The die has no memory",
        point: format!(
            "In {},000 more rolls, a 1 comes about 1 time in 6, however long the run has been.",
            Lesson::SIMULATED_ROLLS / 1000
        ),
        bars_are: "Rolled by the computer",
        ..ones(lesson.simulated_ones(), |_, share| format!("{share:.1}%"))
    }
}

fn ones(counts: [Ones; RUNS], label: fn(Ones, f64) -> String) -> Slide {
    let bar = |(run, count): (u32, Ones)| {
        let share = 100.0 * f64::from(count.ones) / f64::from(count.rolls.max(1));
        Bar::at(run, share, label(count, share))
    };
    let bars = Vec::from_iter((0..).zip(counts).map(bar));
    let run = |x: f64| if x as usize == RUNS - 1 { format!("{x} or more") } else { x.to_string() };
    let x = Scale::under("Rolls since the last 1", &bars, run);
    Slide {
        y: Scale::above("The next roll was a 1", most(bars.iter().map(|bar| bar.y)).max(40.0), "%"),
        line: vec![(x.low, 100.0 / 6.0), (x.high, 100.0 / 6.0)],
        line_is: "1 in 6".to_owned(),
        x,
        bars,
        ..Slide::default()
    }
}

fn why_twenty(_: &Lesson) -> Slide {
    let bars = pots(|pot| match pot.cmp(&BEST_GREEDY_RULE) {
        Ordering::Less => Bar::at(pot, pot, "Stay"),
        Ordering::Equal => Bar::at(pot, pot, "Either"),
        Ordering::Greater => Bar { is_bad: true, ..Bar::at(pot, pot, "Bank") },
    });
    let (x, gain) = (Scale::under("The pot", &bars, |x| x.to_string()), BEST_GREEDY_RULE.into());
    Slide {
        title: "Why 20?",
        point:
            "The six faces are equally likely. Five add 20 between them, and one takes the pot. \
            So stay under 20, and bank above it."
                .to_owned(),
        y: Scale::above("Points", HIGHEST_RULE.into(), ""),
        bars,
        bars_are: "What the 1 takes",
        line: vec![(x.low, gain), (x.high, gain)],
        line_is: "What the others add: 2 + 3 + 4 + 5 + 6".to_owned(),
        x,
        ..Slide::default()
    }
}

/// A bar at 5, 10, 15 and so on.
fn pots(bar: impl Fn(u32) -> Bar) -> Vec<Bar> {
    (5..=HIGHEST_RULE).step_by(5).map(bar).collect()
}

fn most(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, f64::max)
}

//! A review's chart: how the player stood as play went on, and where they went wrong.

use parlor_protocol::{Axis, Chart, Marks, Net, Point, Review, Text, Tick, counted};

use super::breakdown::JudgedMove;
use super::wording::whole_percent;

/// More than a screen has columns, and a small part of a frame.
pub(super) const CHART_POINTS: usize = 400;
/// More would hide the line.
pub(super) const CHART_MARKS: usize = 30;
/// As many numbers as fit under a chart on a phone.
const TICKS: usize = 5;

/// The chance to win after each move. `turns` has the place of each of the player's first rolls.
pub(super) fn of_chances(line: &[Point], turns: &[i64], mistakes: &[JudgedMove]) -> Chart {
    let turns = turns.iter().copied().zip(1..).collect();
    let show = |chance| whole_percent(chance as f64 / f64::from(Review::CERTAIN));
    let marks = marks(mistakes);
    Chart {
        description: describe("your chance to win, turn by turn", line, &marks, show),
        x: numbered_axis("Your turn", line, turns),
        y: chance_axis(),
        line: thinned(line),
        marks,
    }
}

/// The player's net in cents after each round, by the round's number.
pub(super) fn of_money(line: &[Point], mistakes: &[JudgedMove]) -> Chart {
    let rounds = line.iter().skip(1).map(|point| (point.x, point.x)).collect();
    let show = |cents| Net::from_cents(cents).in_brief();
    // Zero is in the middle, so that above it is always ahead and below it behind.
    let high = line.iter().map(|point| point.y.abs()).max().filter(|&it| it > 0).unwrap_or(100);
    let ticks = [-high, 0, high].map(|value| Tick { value, label: Text::lossy(&show(value)) });
    let marks = marks(mistakes);
    Chart {
        description: describe("your money won or lost, round by round", line, &marks, show),
        x: numbered_axis("Round", line, rounds),
        y: Axis { title: Text::lossy("Money won or lost"), low: -high, high, ticks: ticks.into() },
        line: thinned(line),
        marks,
    }
}

/// Evenly spaced items, with the first and the last among them.
pub(super) fn thinned<T: Copy>(all: &[T]) -> Vec<T> {
    let kept = all.len().min(CHART_POINTS);
    (0..kept).map(|at| all[at * (all.len() - 1) / (kept - 1).max(1)]).collect()
}

/// An axis as long as `line`. Of the numbered `places` on it, a few round ones are labelled.
fn numbered_axis(title: &str, line: &[Point], mut places: Vec<(i64, i64)>) -> Axis {
    let [low, high] = [line.first(), line.last()].map(|end| end.map_or(0, |point| point.x));
    let multiples = |step: i64| places.iter().filter(|(_, number)| number % step == 0).count();
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let step = steps.find(|&step| multiples(step) <= TICKS).unwrap_or(1);
    places.retain(|(_, number)| number % step == 0);
    // A turn can be over in one roll, and then two labels would run into each other.
    places.dedup_by(|(next, _), (kept, _)| 10 * (*next - *kept) < high - low);
    let tick =
        |(value, number): (i64, i64)| Tick { value, label: Text::lossy(&number.to_string()) };
    Axis { title: Text::lossy(title), low, high, ticks: places.into_iter().map(tick).collect() }
}

/// The costliest mistake, which is the lesson, and then the others.
fn marks(mistakes: &[JudgedMove]) -> Vec<Marks> {
    let points: Vec<Point> = mistakes.iter().take(CHART_MARKS).map(|it| it.at).collect();
    let Some((&worst, others)) = points.split_first() else { return Vec::new() };
    let (main, rest) = match others {
        [] => ("Your mistake", ""),
        [_] => ("Biggest mistake", "Other mistake"),
        _ => ("Biggest mistake", "Other mistakes"),
    };
    let marks = [(main, true, vec![worst]), (rest, false, others.to_vec())].into_iter();
    marks
        .filter(|(.., points)| !points.is_empty())
        .map(|(label, is_main, points)| Marks { label: Text::lossy(label), is_main, points })
        .collect()
}

fn describe(subject: &str, line: &[Point], marks: &[Marks], show: impl Fn(i64) -> String) -> Text {
    let values = || line.iter().map(|point| point.y);
    let [first, lowest, highest, last] =
        [values().next(), values().min(), values().max(), values().next_back()]
            .map(|value| show(value.unwrap_or_default()));
    let marked = counted(marks.iter().map(|it| it.points.len()).sum::<usize>(), "mistake");
    Text::lossy(&format!(
        "Chart of {subject}, with {marked} marked. It starts at {first} and ends at {last}. \
         Its lowest is {lowest} and its highest {highest}."
    ))
}

/// The upright axis of a chart of the chance to win.
fn chance_axis() -> Axis {
    let certain = i64::from(Review::CERTAIN);
    let tick = |percent| Tick {
        value: certain * percent / 100,
        label: Text::lossy(&format!("{percent}%")),
    };
    let ticks = [0, 50, 100].map(tick).into();
    Axis { title: Text::lossy("Your chance to win"), low: 0, high: certain, ticks }
}

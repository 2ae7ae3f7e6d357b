//! What a review's chart plots, labels and marks.

use parlor_protocol::{Axis, Chart, Point, Reply, wire};

use super::random_play::{games, play};
use super::stories::{anns, craps, pig, twentyone};
use crate::odds::review::chart::CHART_MARKS;
use crate::odds::review::{ROUNDS_IN_A_REVIEW, review};
use crate::play::tests::story::{self, Story, player};

fn ticks(axis: &Axis) -> Vec<(i64, &str)> {
    axis.ticks.iter().map(|tick| (tick.value, tick.label.as_str())).collect()
}

fn pairs(points: &[Point]) -> Vec<(i64, i64)> {
    points.iter().map(|point| (point.x, point.y)).collect()
}

fn marks(chart: &Chart) -> Vec<(&str, Vec<(i64, i64)>)> {
    chart.marks.iter().map(|it| (it.label.as_str(), pairs(&it.points))).collect()
}

#[test]
fn pig_numbers_the_players_turns_and_marks_a_mistake_where_it_was_made() {
    let chart = pig(10, &[6, 1, 4], "Ann h").chart.unwrap();
    assert_eq!(pairs(&chart.line), [(0, 7094), (1, 8424), (2, 3505), (3, 8557), (4, 10_000)]);
    assert_eq!(ticks(&chart.x), [(0, "1"), (3, "2")]);
    assert_eq!(ticks(&chart.y), [(0, "0%"), (5000, "50%"), (10_000, "100%")]);
    assert_eq!(marks(&chart), [("Your mistake", vec![(1, 8424)])]);
    assert_eq!(
        chart.description.as_str(),
        "Chart of your chance to win, turn by turn, with 1 mistake marked. \
         It starts at 71% and ends at 100%. Its lowest is 35% and its highest 100%."
    );
}

#[test]
fn money_is_plotted_by_round_with_the_costliest_mistake_apart() {
    let moves = "Ann 10; Ann stand; Ann yes; Ann 22.50; Ann hit; Ann hit";
    let chart = twentyone(&[10, 11, 11, 10, 10, 5], moves).chart.unwrap();
    assert_eq!(pairs(&chart.line), [(0, 0), (1, 1000), (2, -1250)]);
    assert_eq!(ticks(&chart.y), [(-1250, "-$12.50"), (0, "$0"), (1250, "+$12.50")]);
    assert_eq!(
        marks(&chart),
        [("Biggest mistake", vec![(2, -1250)]), ("Other mistake", vec![(1, 1000)])]
    );
    assert_eq!(craps(&[5, 6], "Ann 20").chart.unwrap().marks, []);
}

#[test]
fn a_latecomers_rounds_keep_the_numbers_that_the_table_gave_them() {
    let game = Story::new(story::craps(2), &[5, 6, 5, 6])
        .after("Ben sits; Ben starts; Ben 1; Ann sits; Ben yes; Ben 1; Ann 5");
    let chart = anns(&game).chart.unwrap();
    assert_eq!((pairs(&chart.line), ticks(&chart.x)), (vec![(1, 0), (2, 500)], vec![(2, "2")]));
}

#[test]
fn everything_lies_within_the_axes_and_no_two_numbers_are_crowded() {
    for game in games() {
        let records = play(game, 40, |_| true);
        for rounds in [1, 7, 40].into_iter().flat_map(|length| records.chunks(length)) {
            let Chart { x, y, line, marks, .. } =
                review(rounds, player("Ann").id).unwrap().chart.unwrap();
            let holds = |axis: &Axis, value| (axis.low..=axis.high).contains(&value);
            assert!(line.iter().all(|point| holds(&x, point.x) && holds(&y, point.y)), "{game}");
            assert!(marks.iter().flat_map(|it| &it.points).all(|it| line.contains(it)), "{game}");
            let places: Vec<f64> = x.ticks.iter().map(|tick| x.fraction(tick.value)).collect();
            assert!(places.windows(2).all(|pair| pair[1] - pair[0] > 0.099), "{game}: {x:?}");
        }
    }
}

#[test]
fn the_longest_sitting_keeps_to_round_numbers_and_fits_in_a_frame() {
    let records = play(games()[1], ROUNDS_IN_A_REVIEW, |_| true);
    let review = review(&records, player("Ann").id).unwrap();
    let chart = review.chart.as_ref().unwrap();
    assert_eq!(Vec::from_iter(chart.x.ticks.iter().map(|it| it.value)), [100, 200, 300, 400, 500]);
    assert_eq!(chart.marks.iter().map(|it| it.points.len()).sum::<usize>(), CHART_MARKS);
    let mut frame = Default::default();
    wire::put_frame(&Reply::ExplainedReview(Box::new(review)), &mut frame);
    assert!(frame.len() < wire::MAX_TO_CLIENT);
}

use std::fmt;

/// One thing, measured several times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    pub(crate) median: f64,
    least: f64,
    most: f64,
}

impl Figure {
    pub(crate) fn of<T>(samples: &[T], value: impl Fn(&T) -> f64) -> Self {
        let mut values: Vec<f64> = samples.iter().map(value).collect();
        values.sort_by(f64::total_cmp);
        let [least, median, most] = [0.0, 0.5, 1.0].map(|share| percentile(&values, share));
        Self { median, least, most }
    }
}

/// The least of `sorted` that `share` of them do not exceed. Of nothing, it is not a number.
pub(crate) fn percentile(sorted: &[f64], share: f64) -> f64 {
    let rank = (sorted.len() as f64 * share).ceil() as usize;
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
}

/// About three significant digits.
pub(crate) fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|&step| value.abs() < step).count();
    format!("{value:.decimals$}")
}

/// The median, and half of the range as a share of it.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let half_range = (self.most - self.least) / 2.0;
        let spread = if half_range == 0.0 { 0.0 } else { half_range / self.median.abs() };
        write!(f, "{} ±{:.0}%", rounded(self.median), 100.0 * spread)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_its_median_and_half_its_range() {
        assert_eq!(Figure::of(&[26.0, 18.0, 20.0], |&it| it).to_string(), "20.0 ±20%");
    }

    #[test]
    fn a_percentile_is_a_value_that_was_seen() {
        let values: Vec<f64> = (1..=200).map(f64::from).collect();
        assert_eq!(
            [0.0, 0.5, 0.99, 1.0].map(|share| percentile(&values, share)),
            [1.0, 100.0, 198.0, 200.0]
        );
        assert!(percentile(&[], 0.5).is_nan());
    }
}

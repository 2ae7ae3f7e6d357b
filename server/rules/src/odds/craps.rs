use std::ops::RangeInclusive;

use parlor_protocol::Percent;

pub(super) const SUMS: RangeInclusive<u16> = 2..=12;

/// How many of the 36 rolls of two dice have this sum.
pub(super) fn ways(sum: u16) -> u16 {
    6_u16.saturating_sub(sum.abs_diff(7))
}

/// The chance that a bet wins, before the first roll.
pub(super) fn chance() -> f64 {
    SUMS.map(|sum| f64::from(ways(sum)) / 36.0 * chance_after(sum)).sum()
}

/// The chance that a bet wins, once the first roll has shown `sum`.
pub(super) fn chance_after(sum: u16) -> f64 {
    match sum {
        7 | 11 => 1.0,
        2 | 3 | 12 => 0.0,
        // No other sum decides anything, so only these two count.
        point => f64::from(ways(point)) / f64::from(ways(point) + ways(7)),
    }
}

/// What a bet with this chance to win is expected to gain, for each unit.
pub(super) fn gain(chance: f64) -> f64 {
    2.0 * chance - 1.0
}

pub(super) fn tell() -> Vec<String> {
    let points =
        [4, 5, 6].map(|low| format!("{low} or {}: {}", 14 - low, Percent(chance_after(low))));
    vec![
        format!(
            "A bet wins {} of the time. Expected gain for each $1 bet: {:+.4}.",
            Percent(chance()),
            gain(chance())
        ),
        format!("Chance to make a point of {}.", points.join("; ")),
    ]
}

//! Greedy Pig's long-run figures.

/// What a round earns on average for someone who banks as soon as the pot reaches `rule`.
pub fn greedy_average(rule: u32) -> f64 {
    // What each pot is worth to them. The largest that they can reach is 5 over the rule.
    let mut worth = Vec::from_iter((0..=rule + 6).map(f64::from));
    let after_a_roll = |worth: &[f64], pot: usize| worth[pot + 2..=pot + 6].iter().sum::<f64>();
    for pot in (2..rule as usize).rev() {
        worth[pot] = after_a_roll(&worth, pot) / 6.0;
    }
    // The first roll is never a 1.
    after_a_roll(&worth, 0) / 5.0
}

/// Five faces add 2 + 3 + 4 + 5 + 6, so at this pot a roll risks as much as it gains.
pub const BEST_GREEDY_RULE: u32 = 20;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_known_figures_hold_and_no_rule_beats_20_and_21() {
        let known = [(2, 4.0), (10, 8.248457), (20, 9.770154), (21, 9.770154), (30, 9.095271)];
        for (rule, average) in known {
            assert!((greedy_average(rule) - average).abs() < 5e-7, "{rule}");
        }
        let is_as_good = |&rule: &u32| greedy_average(rule) > greedy_average(20) - 1e-9;
        assert_eq!(Vec::from_iter((0..=200).filter(is_as_good)), [BEST_GREEDY_RULE, 21]);
    }
}

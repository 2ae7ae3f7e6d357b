//! An amount that is accepted is in range, keeps the digits that were typed, and reads back.

#![no_main]

use parlor_protocol::{Stake, tidy};

libfuzzer_sys::fuzz_target!(|typed: &str| {
    let Ok(stake) = typed.parse::<Stake>() else { return };
    let cents = stake.money().cents();
    assert!((1..=100_000_000).contains(&cents));
    assert_eq!(stake.to_string().parse(), Ok(stake));
    assert!(!tidy(typed).contains(['-', '\u{2212}']));

    // Zeros at either end depend on the spelling. No other digit may be dropped or made up.
    let digits: String = tidy(typed).chars().filter(char::is_ascii_digit).collect();
    assert_eq!(digits.trim_matches('0'), cents.to_string().trim_matches('0'));
});

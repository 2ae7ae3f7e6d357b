//! Reading an amount as people around the world type it.

use std::str::FromStr;

use super::{AmountError, Stake};
use crate::values::text::tidy;

impl FromStr for Stake {
    type Err = AmountError;

    fn from_str(typed: &str) -> Result<Self, AmountError> {
        let typed = tidy(typed);
        let (negative, number) = strip_signs(&typed);
        let (dollars, decimals) = split_decimals(number)?;
        let dollars = ungroup(dollars).ok_or(AmountError::NotAnAmount)?;
        if !all_digits(decimals) || (dollars.is_empty() && decimals.is_empty()) {
            return Err(AmountError::NotAnAmount);
        }
        if negative {
            return Err(AmountError::TooSmall);
        }
        if decimals.len() > 2 {
            return Err(AmountError::TooFine);
        }
        let cents = format!("{dollars}{decimals:0<2}").parse::<u64>();
        Self::try_from(cents.map_err(|_overflow| AmountError::TooLarge)?)
    }
}

/// Takes off one `$` and one sign, in either order, and says whether the sign was a minus.
fn strip_signs(typed: &str) -> (bool, &str) {
    const MINUS: [char; 2] = ['-', '\u{2212}'];
    fn unsigned(text: &str) -> Option<&str> {
        text.strip_prefix(MINUS).or_else(|| text.strip_prefix('+'))
    }
    fn bare(text: &str) -> &str {
        text.strip_prefix('$').or_else(|| text.strip_suffix('$')).unwrap_or(text).trim()
    }
    let number = match unsigned(typed) {
        Some(rest) => bare(rest),
        None => unsigned(bare(typed)).unwrap_or(bare(typed)),
    };
    (typed.contains(MINUS), number)
}

/// Splits at the decimal mark, which is a dot in some countries and a comma in others.
fn split_decimals(number: &str) -> Result<(&str, &str), AmountError> {
    let Some((at, mark)) = number.rmatch_indices(['.', ',']).next() else {
        return Ok((number, ""));
    };
    let (before, after) = (&number[..at], &number[at + 1..]);
    let reads_as_thousands = is_first_group(before) && after.len() == 3 && all_digits(after);
    match mark {
        _ if before.contains(mark) => Ok((number, "")),
        "," if reads_as_thousands => Ok((number, "")),
        "." if reads_as_thousands => Err(AmountError::Ambiguous),
        _ => Ok((before, after)),
    }
}

/// The digits of a whole number, if its thousands are set off properly or not at all.
fn ungroup(whole: &str) -> Option<String> {
    let Some(mark) = whole.matches([',', '.', ' ', '\'', '\u{2019}']).next() else {
        return all_digits(whole).then(|| whole.to_owned());
    };
    let groups: Vec<&str> = whole.split(mark).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    // Pairs in the middle are the Indian way: 1,00,000.
    let well_cut = last.len() == 3 && middle.iter().all(|group| matches!(group.len(), 2 | 3));
    let digits = groups.concat();
    (is_first_group(first) && well_cut && all_digits(&digits)).then_some(digits)
}

fn is_first_group(text: &str) -> bool {
    matches!(text.len(), 1..=3) && all_digits(text) && !text.starts_with('0')
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::AmountError::*;
    use super::*;

    fn check(expected: Result<u64, AmountError>, spellings: &[&str]) {
        for typed in spellings {
            let cents = typed.parse::<Stake>().map(|stake| stake.money().cents());
            assert_eq!(cents, expected, "{typed:?}");
        }
    }

    #[test]
    fn ordinary_spellings_work() {
        check(Ok(2000), &["20", "20.00", "$20", "20$", "$ 20", "  20  ", "20.", "+20", "020"]);
        check(Ok(2000), &["２０", "＄２０", "\u{feff}20\r"]);
        check(Ok(2050), &["20.5", "20,50", "20,5 $"]);
        check(Ok(1), &["0.01", ",01"]);
        check(Ok(50), &[".50"]);
        check(Ok(201), &["2.01"]);
        check(Ok(1999), &["19.99"]);
        check(Ok(100_000), &["1,000", "1 000", "1\u{a0}000", "1\u{202f}000", "1'000"]);
        check(Ok(123_450), &["1,234.50", "1.234,50", "1 234,5"]);
        check(Ok(10_000_000), &["1,00,000"]);
        check(Ok(100_000_000), &["1000000", "1.000.000", "$1,000,000.00"]);
    }

    #[test]
    fn each_kind_of_bad_amount_has_its_own_reason() {
        check(Err(Ambiguous), &["1.000", "12.345"]);
        check(Err(TooFine), &["0.125", "0,125", "1234.567", "1,000.125", "0.001"]);
        check(Err(TooSmall), &["0", "0.00", "-5", "-$5", "$-5", "\u{2212}5"]);
        check(Err(TooLarge), &["1000000.01", "99999999999999999999999"]);
        check(Err(NotAnAmount), &["1e3", "NaN", "ten", "1,2,3", "", "$", ".", "$$5", "$5$"]);
        check(Err(NotAnAmount), &["1 0", "5-", "--5", "1,000 000", "1.2.3", "1,0.5", "½"]);
    }
}

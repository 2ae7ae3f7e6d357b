//! Choosing table codes that spell nothing.

use parlor_protocol::TableCode;
use rand::{Rng, RngExt};

/// People read these as vowels. Codes that have them are still understood.
const NEVER_DEALT: [char; 4] = ['3', '4', 'X', 'Y'];
/// What can be read without vowels, once 7 is taken for T, 9 for G, J for I and Q for K.
///
/// The word filter is no use here. It goes by whole words, and knows few of these spellings.
const RUDE: [&str; 33] = [
    "CCK", "CKK", "CNT", "CRP", "DCK", "DIC", "DIK", "DKH", "DKK", "DMN", "FCK", "FGG", "FGT",
    "FK", "GTF", "KKK", "KNT", "MF", "NGG", "NGR", "NIG", "PCP", "PIMP", "PMP", "PP", "PRN",
    "RTRD", "THC", "TIT", "TWT", "WNK", "WTF", "WTH",
];

pub(crate) fn deal(private: bool, rng: &mut impl Rng) -> TableCode {
    loop {
        let code = TableCode::spell(private, |letters| rng.random_range(..letters));
        if is_fit_to_deal(code) {
            return code;
        }
    }
}

pub(crate) fn is_fit_to_deal(code: TableCode) -> bool {
    let read = |letter| match letter {
        '7' => 'T',
        '9' => 'G',
        'J' => 'I',
        'Q' => 'K',
        letter => letter,
    };
    let reading: String = code.as_str().chars().map(read).collect();
    !code.as_str().contains(NEVER_DEALT) && !RUDE.iter().any(|word| reading.contains(word))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::limits::TABLES;

    #[test]
    fn no_code_that_is_dealt_spells_anything() {
        let mut rng = StdRng::seed_from_u64(21);
        let words =
            ["KKK", "FCK", "WTF", "CNT", "DYK", "XXX", "W7F", "F49", "R4P3", "N99R", "D4MN"];
        for private in [[false; 9].as_slice(), &[true]].concat().repeat(2000) {
            let code = deal(private, &mut rng);
            assert!(!words.iter().any(|word| code.as_str().contains(word)), "{code}");
        }
    }

    #[test]
    fn a_full_room_leaves_most_codes_free() {
        let every_code = (0..19_usize.pow(4)).map(|mut rest| {
            TableCode::spell(false, |letters| {
                let letter = rest % letters;
                rest /= letters;
                letter
            })
        });
        assert!(every_code.filter(|&code| is_fit_to_deal(code)).count() > 5 * TABLES / 2);
    }
}

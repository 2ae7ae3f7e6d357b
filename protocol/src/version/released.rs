//! Each released version, as the number of variants in every enum that can grow.
//!
//! A release adds its own entry. None is ever edited.

use super::scan::Vocabulary;

/// From version 1 on.
pub(super) const VERSIONS: &[Vocabulary] = &[
    // Parlor 0.1.0
    Vocabulary(&[
        ("Answer", 9),
        ("ClientMessage", 2),
        ("Closure", 2),
        ("CrapsEvent", 6),
        ("Departure", 5),
        ("Doing", 5),
        ("Event", 14),
        ("Game", 3),
        ("GameEvent", 3),
        ("GameSettings", 3),
        ("Goodbye", 5),
        ("Notice", 8),
        ("Order", 17),
        ("Outcome", 2),
        ("PigEvent", 4),
        ("Question", 7),
        ("Refusal", 50),
        ("Reply", 10),
        ("Request", 22),
        ("ServerMessage", 7),
        ("Strategy", 3),
        ("TwentyOneEvent", 10),
    ]),
];

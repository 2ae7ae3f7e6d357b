use super::breakdown::Breakdown;
use super::faces::Faces;

/// What a game's own file makes of a player's rounds.
pub(super) struct Findings {
    /// What was played, such as `last 3 hands`.
    pub(super) subject: String,
    /// Nothing, where the odds are not known.
    pub(super) breakdown: Option<Breakdown>,
    pub(super) chances: Vec<f64>,
    pub(super) faces: Faces,
}

/// Such as `last hand` or `last 3 hands`.
pub(super) fn last(count: usize, noun: &str) -> String {
    if count == 1 { format!("last {noun}") } else { format!("last {count} {noun}s") }
}

//! A look back at finished play: what was luck, and what was choice.

mod breakdown;
mod craps;
mod faces;
mod findings;
mod pig;
mod played_round;
#[cfg(test)]
mod tests;
mod twentyone;

use findings::Findings;
use parlor_protocol::games::GameSettings;
use parlor_protocol::{PlayerId, Record, Refusal, Review, Text};
use played_round::PlayedRound;

/// More than a screen has columns, and a small part of a frame.
const CHART_POINTS: usize = 400;

/// Reviews `player`'s latest game of Pig, or latest sitting, among `records` in the order played.
///
/// Only play that has a result for them counts, so this cannot serve as a hint.
pub(crate) fn review(records: &[Record], player: PlayerId) -> Result<Review, Refusal> {
    let rounds = sitting(records, player);
    let latest = rounds.last().ok_or(Refusal::NothingToReview)?;
    let Findings { subject, breakdown, chances, faces } = examine(&rounds)?;
    let name = latest.record.start.name(latest.seat);
    let (summary, details) = breakdown.map_or_else(pig::unsolved, |breakdown| breakdown.tell());
    let heading = format!("Review of {name}'s {subject}: {summary}");
    let details = details.into_iter().chain(faces.tell()).map(|line| format!("  {line}"));
    Ok(Review {
        lines: [heading].into_iter().chain(details).map(|line| Text::lossy(&line)).collect(),
        chances: chart(&chances),
        faces: faces.chart(),
    })
}

/// The rounds with a result for `player`, since they last sat down.
fn sitting(records: &[Record], player: PlayerId) -> Vec<PlayedRound<'_>> {
    let played = |record| Some(PlayedRound { record, seat: record.start.seat_of(player)? });
    let mut rounds: Vec<_> =
        records.iter().filter_map(played).filter(PlayedRound::has_result).collect();
    rounds.split_off(rounds.iter().rposition(PlayedRound::is_their_first).unwrap_or(0))
}

fn examine(rounds: &[PlayedRound]) -> Result<Findings, Refusal> {
    let latest = rounds.last().ok_or(Refusal::NothingToReview)?;
    match latest.record.start.settings.game {
        GameSettings::Pig(settings) => Ok(pig::examine(latest, settings.target)),
        GameSettings::TwentyOne(_) => Ok(twentyone::examine(rounds)),
        GameSettings::Craps(_) => Ok(craps::examine(rounds)),
        // A game need not have reviews. A test holds its view to whether it has.
        _ => Err(Refusal::Unsupported),
    }
}

/// Evenly spaced points, with the first and the last among them.
fn chart(chances: &[f64]) -> Vec<u16> {
    let points = chances.len().min(CHART_POINTS);
    let chance_at = |point: usize| chances[point * (chances.len() - 1) / (points - 1).max(1)];
    (0..points)
        .map(|point| (chance_at(point) * f64::from(Review::CERTAIN)).round() as u16)
        .collect()
}

//! A look back at finished play: what was luck, and what was choice.

mod breakdown;
mod cause;
mod chart;
mod craps;
mod faces;
mod findings;
mod headline;
mod pig;
mod pig_move;
mod played_round;
#[cfg(test)]
mod tests;
mod twentyone;
mod winnings;
mod wording;

use breakdown::Breakdown;
use findings::Findings;
use parlor_protocol::games::GameSettings;
use parlor_protocol::{ExplainedReview, Lesson, PlayerId, Record, Refusal, Review, Text};
use played_round::PlayedRound;

/// More than a lesson's play. A longer sitting is reviewed by its latest rounds.
pub const ROUNDS_IN_A_REVIEW: usize = 500;

/// Reviews `player`'s latest game of Pig, match or sitting, among `records` in the order played.
///
/// Only play that has a result for them counts, so this cannot serve as a hint.
pub fn review(records: &[Record], player: PlayerId) -> Result<ExplainedReview, Refusal> {
    let rounds = sitting(records, player);
    let latest = rounds.last().ok_or(Refusal::NothingToReview)?;
    let findings = examine(&rounds)?;
    let (headline, reason) = match latest.record.start.settings.game {
        GameSettings::Match(_) => headline::tell_of_a_match(&findings),
        _ => headline::tell(&findings),
    };
    Ok(ExplainedReview {
        headline: Text::lossy(&headline),
        reason: Text::lossy(&reason),
        lesson: findings.breakdown.as_ref().and_then(lesson),
        figures: figures(&findings, latest.record.start.name(latest.seat)),
        chart: findings.chart,
    })
}

/// The costliest mistake, or with none, the right move that was the closest call.
fn lesson(breakdown: &Breakdown) -> Option<Lesson> {
    let chosen = breakdown.moves.first()?;
    let title = if chosen.is_mistake() { "The move to learn from" } else { "A move you got right" };
    Some(Lesson { title: Text::lossy(title), text: Text::lossy(&chosen.story) })
}

/// Scripts rely on how these lines start.
fn figures(findings: &Findings, name: &str) -> Review {
    let Findings { subject, breakdown, chances, faces, .. } = findings;
    let (summary, details) = breakdown.as_ref().map_or_else(pig::unsolved, Breakdown::tell);
    let heading = format!("Review of {name}'s {subject}: {summary}");
    let details = details.into_iter().chain(faces.tell()).map(|line| format!("  {line}"));
    Review {
        lines: [heading].into_iter().chain(details).map(|line| Text::lossy(&line)).collect(),
        chances: chances.clone(),
        faces: faces.chart(),
    }
}

/// The rounds with a result for `player`, since they last sat down.
fn sitting(records: &[Record], player: PlayerId) -> Vec<PlayedRound<'_>> {
    let played = |record| Some(PlayedRound { record, seat: record.start.seat_of(player)? });
    let mut rounds: Vec<_> =
        records.iter().filter_map(played).filter(|it| it.outcome().is_some()).collect();
    rounds.split_off(rounds.iter().rposition(PlayedRound::is_their_first).unwrap_or(0))
}

fn examine(rounds: &[PlayedRound]) -> Result<Findings, Refusal> {
    let latest = rounds.last().ok_or(Refusal::NothingToReview)?;
    match latest.record.start.settings.game {
        game if let Some(target) = game.target() => {
            pig::examine(latest, target).ok_or(Refusal::NothingToReview)
        }
        GameSettings::TwentyOne(_) => Ok(twentyone::examine(rounds)),
        GameSettings::Match(_) => twentyone::examine_match(latest).ok_or(Refusal::NothingToReview),
        GameSettings::Craps(_) => Ok(craps::examine(rounds)),
        // A new game need not have reviews. A test checks that its view then offers none.
        _ => Err(Refusal::Unsupported),
    }
}

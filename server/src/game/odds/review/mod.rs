//! A look back at finished play: what was luck, and what was choice.

mod breakdown;
mod craps;
mod faces;
mod pig;
#[cfg(test)]
mod tests;
mod twentyone;

use breakdown::Breakdown;
use faces::Faces;
use parlor_protocol::games::{Game, GameEvent, GameSettings};
use parlor_protocol::{Event, PlayerId, Record, Refusal, Review, Seat, Text};

/// What a game's own file makes of a player's rounds.
struct Findings {
    /// What was played, such as `last 3 hands`.
    subject: String,
    /// Nothing, where the odds are not known.
    breakdown: Option<Breakdown>,
    chances: Vec<f64>,
    faces: Faces,
}

/// One round, and where the player sat in it.
struct PlayedRound<'a> {
    record: &'a Record,
    seat: Seat,
}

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

/// Such as `last hand` or `last 3 hands`.
fn last(count: usize, noun: &str) -> String {
    if count == 1 { format!("last {noun}") } else { format!("last {count} {noun}s") }
}

impl PlayedRound<'_> {
    /// Each event of the game, between the states before and after it.
    fn plays(&self) -> impl Iterator<Item = (Game, GameEvent, Game)> {
        let mut table = self.record.start.clone();
        let steps = self.record.events.iter().map_while(move |event| {
            let before = table.game.clone();
            table.apply(event).ok()?;
            Some((before, event, table.game.clone()))
        });
        steps.filter_map(|(before, event, after)| match *event {
            Event::Play(play) => Some((before, play, after)),
            _ => None,
        })
    }

    fn has_result(&self) -> bool {
        let mut outcomes = self.plays().flat_map(|(before, play, _)| before.outcomes(play));
        outcomes.any(|(seat, _)| seat == self.seat)
    }

    fn is_their_first(&self) -> bool {
        self.record.start.occupants[self.seat].as_ref().is_some_and(|it| it.last_outcome.is_none())
    }
}

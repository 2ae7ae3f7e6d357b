//! Marking a whole field at one game.

mod scale;

use std::cell::Cell;
use std::num::NonZero;
use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::Semaphore;

use crate::Failure;
use crate::bot::{Entrant, Field};
use crate::exam::Answers;
use crate::questions::{BotGame, Game, Questions};
use crate::ranking::{self, Measure, PigArena, Place, Ranking, TwentyOneArena};
use crate::remedy::{Blame, Remedy};
use crate::runner::{Attempt, Runner};
use crate::submission::Origin;

pub use scale::Scale;

const GARBLED: &str = "A name here looks wrong because it was not saved in UTF-8, as in a zip from an older \
    Windows. Parlor does not guess at the letters. Unpack the zip on the computer that made it, or zip it again.";

/// Measuring a bot takes several MiB and little time, so however many cores there are, only a few do it at once.
static MEASURING: Semaphore = Semaphore::const_new(2);

/// One part of the assignment, marked.
pub struct Part {
    pub(crate) game: Game,
    pub(crate) scale: Scale,
    pub(crate) ranking: Ranking,
    /// In the order of the field.
    pub(crate) rows: Vec<Row>,
}

pub(crate) struct Row {
    pub(crate) origin: Origin,
    pub(crate) result: Result<Ranked, Remedy>,
}

pub(crate) struct Ranked {
    pub(crate) place: Place,
    pub(crate) is_exact: bool,
    pub(crate) mark: f64,
}

/// A bot's figures, and whether they are exact. Its answers are too many to keep for a whole class.
type Measured<M> = (Origin, Result<(<M as Measure>::Figures, bool), Remedy>);

impl Part {
    /// `progress` hears of each batch of answers. It fails if the fault is this computer's.
    pub async fn mark(
        field: &Field,
        runner: &Runner,
        questions: &Questions,
        scale: Scale,
        progress: &dyn Fn(usize),
    ) -> Result<Self, Failure> {
        let marker = Marker { field, runner, questions, progress };
        match questions.game {
            BotGame::Pig(target) => marker.mark(PigArena::new(target)?, scale).await,
            BotGame::TwentyOne => marker.mark(TwentyOneArena, scale).await,
        }
    }

    /// A row's mean mark in `parts`, as a share of full marks. If it is unranked in any, the teacher decides.
    pub(crate) fn mean_share(parts: &[Self], row: usize) -> Option<f64> {
        let shares =
            parts.iter().map(|it| Some(it.rows[row].result.as_ref().ok()?.mark / it.scale.top()));
        Some(shares.sum::<Option<f64>>()? / parts.len() as f64)
    }

    /// The rows' numbers with the best first, and then the unranked in the field's order.
    pub(crate) fn in_order(&self) -> Vec<usize> {
        let rank = |row: &Row| row.result.as_ref().map_or(usize::MAX, |it| it.place.rank);
        ranking::in_order(&Vec::from_iter(self.rows.iter().map(rank)))
    }

    /// The rows of students with the same source, in groups.
    pub(crate) fn same_sources(&self, field: &Field) -> Vec<Vec<usize>> {
        let mut all = Vec::from_iter(
            self.rows
                .iter()
                .enumerate()
                .filter_map(|(row, it)| Some((it.origin.fingerprint?, row))),
        );
        all.sort_unstable();
        let groups = all
            .chunk_by(|one, other| one.0 == other.0)
            .map(|it| Vec::from_iter(it.iter().map(|it| it.1)));
        let mut groups = Vec::from_iter(groups.filter(|rows| !field.are_one_submission(rows)));
        groups.sort_unstable();
        groups
    }
}

struct Marker<'a> {
    field: &'a Field,
    runner: &'a Runner,
    questions: &'a Questions,
    progress: &'a dyn Fn(usize),
}

impl Marker<'_> {
    async fn mark<M: Measure>(&self, game: M, scale: Scale) -> Result<Part, Failure> {
        let (game, entrants) = (Arc::new(game), &self.field.entrants);
        let measured = self.measure_all(&game).await?;
        let figures = entrants
            .iter()
            .zip(&measured)
            .filter_map(|(it, (_, result))| Some((&it.name, &result.as_ref().ok()?.0)));
        let (ranking, places) = game.rank(&Vec::from_iter(figures));
        let mut places = places.into_iter();
        let row = |(origin, result): Measured<M>| {
            let result = result.map(|(_, is_exact)| {
                let place = places.next().expect("each has a place");
                let mark =
                    if origin.is_a_starter { scale.least } else { scale.mark(place.distance) };
                Ranked { place, is_exact, mark }
            });
            Row { origin, result }
        };
        let rows = measured.into_iter().map(row).collect();
        Ok(Part { game: self.questions.game.kind(), scale, ranking, rows })
    }

    /// As many run at a time as there are cores. Any that is too slow then runs again, alone.
    async fn measure_all<M: Measure>(&self, game: &Arc<M>) -> Result<Vec<Measured<M>>, Remedy> {
        let entrants = &self.field.entrants;
        let is_alone = entrants.iter().filter(|it| it.is_a_program()).count() == 1;
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let each = entrants.iter().enumerate().map(async |(row, entrant)| {
            let unanswered = Cell::new(self.questions.count());
            let progress = |answers| {
                unanswered.update(|left| left - answers);
                (self.progress)(answers);
            };
            let attempt = match is_alone {
                true => self.runner.attempt_alone(&entrant.work, self.questions, progress).await,
                false => self.runner.attempt(&entrant.work, self.questions, 1, progress).await,
            };
            progress(unanswered.get());
            let tries_again = attempt.may_be_crowded_out() && !is_alone;
            Ok::<_, Remedy>((row, tries_again, measure(entrant, attempt, game).await?))
        });
        let mut first: Vec<_> = stream::iter(each).buffer_unordered(cores).try_collect().await?;
        first.sort_by_key(|&(row, ..)| row);
        let mut all = Vec::new();
        for (entrant, (_, tries_again, mut measured)) in entrants.iter().zip(first) {
            if tries_again {
                let again = self.runner.attempt_alone(&entrant.work, self.questions, |_| {}).await;
                measured = measure(entrant, again, game).await?;
            }
            all.push(measured);
        }
        Ok(all)
    }
}

async fn measure<M: Measure>(
    entrant: &Entrant,
    Attempt { mut origin, answers }: Attempt,
    game: &Arc<M>,
) -> Result<Measured<M>, Remedy> {
    origin.notes.extend(entrant.has_a_garbled_name().then(|| GARBLED.to_owned()));
    let Answers { moves, is_exact, notes } = match answers {
        Ok(answers) => answers,
        Err(remedy) if remedy.blame == Blame::Computer => return Err(remedy),
        Err(remedy) => return Ok((origin, Err(remedy))),
    };
    origin.notes.extend(notes);
    let (game, _turn) = (Arc::clone(game), MEASURING.acquire().await);
    let figures = tokio::task::spawn_blocking(move || game.measure(moves))
        .await
        .expect("measuring does not panic");
    Ok((origin, Ok((figures, is_exact))))
}

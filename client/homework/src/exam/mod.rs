//! Finding out a program's answer in every position, or what keeps it from giving one.
//!
//! A short run on a sample comes first, and shows how the program prints. The whole run follows.
//! The two are then compared, to see whether its answers depend on the position alone.

mod crash;
mod diagnosis;
mod examiner;
#[cfg(any(fuzzing, test))]
pub(crate) mod fuzzing;
mod notes;
mod replies;
mod snippets;
mod uncalled;

use examiner::{Examiner, Sitting};
use parlor_protocol::Answer;
use replies::{Chatter, Replies};

use crate::program::{Ending, Program, Reader, Run, Source};
use crate::questions::Questions;
use crate::remedy::Remedy;

pub(super) use uncalled::missing_main;

const TWO_READINGS: &str =
    "Its output can be read in two ways. Print only the answer for each line.";

/// A bot's move in every position, in their order.
pub(crate) struct Answers {
    pub(super) moves: Vec<Answer>,
    /// It answered alike when it was asked again.
    pub(super) is_exact: bool,
    /// What its author should know, though it is ranked.
    pub(super) notes: Vec<String>,
}

/// `progress` hears of each batch of answers in the whole run.
pub(super) async fn examine(
    program: &Program,
    questions: &Questions,
    progress: impl Fn(usize),
) -> Result<Answers, Remedy> {
    let is_misplaced = program
        .source
        .as_ref()
        .and_then(Source::game)
        .is_some_and(|it| it != questions.game.kind());
    // A compiler's warning may be the only sign of why a program crashes, or varies.
    match ask_twice(program, questions, progress).await {
        Err(_) if is_misplaced => Err(diagnosis::other_game(questions.game)),
        Err(remedy) => Err(remedy.after(program.warning.as_ref())),
        Ok(mut answers) => {
            answers.notes.extend(program.warning.clone().filter(|_| !answers.is_exact));
            Ok(answers)
        }
    }
}

async fn ask_twice(
    program: &Program,
    questions: &Questions,
    progress: impl Fn(usize),
) -> Result<Answers, Remedy> {
    let (game, sampled) = (questions.game, questions.sample.len());
    let input: String = questions.sample.iter().map(|&it| questions.lines(it..it + 1)).collect();
    let plain = Examiner { program, questions, chatter: &Chatter::default() };
    let (output, outcome) = plain.capture(&input).await?;
    let mut chatter = Chatter::default();
    if Replies::of(game, plain.chatter, sampled, &output).bad.is_some() {
        let (unasked, _) = plain.capture("").await?;
        chatter =
            Chatter::infer(game, &output, &unasked, sampled).ok_or(Remedy::new(TWO_READINGS))?;
    }
    let examiner = Examiner { chatter: &chatter, ..plain };
    let sample = Sitting { replies: Replies::of(game, &chatter, sampled, &output), outcome };
    let lingers = matches!(sample.outcome.ending, Ending::Idle(_) | Ending::Slow(_));
    if lingers && !sample.replies.is_complete() && sample.replies.bad.is_none() {
        // The whole run would only take as long again to show the same.
        let position = questions.position(questions.sample[sample.replies.answers.len()]);
        return Err(diagnosis::too_slow(sample.outcome.ending, position));
    }

    let run = Run { is_unbuffered: lingers, ..Run::new(questions.lines(0..questions.count())) };
    let whole = examiner.ask(run, questions.count(), progress).await?;
    if !whole.replies.is_complete() {
        return Err(diagnosis::missing_answers(examiner, &whole).await);
    }
    let again = questions.sample.iter().map(|&position| whole.replies.answers[position]);
    let agrees = again.zip(&sample.replies.answers).all(|(one, &other)| one == other);
    let has_extra_answers = whole.replies.extra.answers + sample.replies.extra.answers > 0;
    if has_extra_answers
        && !extra_comes_last(examiner, &input, &sample.replies, &whole.replies, agrees).await?
    {
        return Err(diagnosis::extra_answers(examiner).await);
    }
    // One that only counts its lines may end early, which says nothing against its answers.
    let ended_well = matches!(sample.outcome.ending, Ending::Exited(status) if status.success());
    let is_exact =
        agrees && (sample.replies.is_complete() || (ended_well && sample.replies.bad.is_none()));
    let notes = notes::about(&whole, &chatter, is_exact);
    Ok(Answers { moves: whole.replies.answers, is_exact, notes })
}

/// Whether a program's extra answers start only once its input has ended, and so shift no other.
async fn extra_comes_last(
    examiner: Examiner<'_>,
    input: &str,
    sample: &Replies<'_>,
    whole: &Replies<'_>,
    agrees: bool,
) -> Result<bool, Remedy> {
    let are_endless = sample.extra.is_endless() && whole.extra.is_endless();
    if !are_endless && sample.extra.answers != whole.extra.answers {
        return Ok(false);
    }
    let run = Run { holds_input_open: true, ..Run::unbuffered(input) };
    let waiting = examiner.ask(run, sample.answers.len(), |_| {}).await?.replies;
    // If it uses chance, that run is the only proof. It is none if the program has not flushed.
    let uses_chance = waiting.is_complete() && waiting.answers != sample.answers;
    Ok(waiting.extra.answers == 0 && (agrees || uses_chance))
}

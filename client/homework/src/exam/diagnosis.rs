//! Why a program did not give one answer for each position, in words that its author can act on.

use std::process::ExitStatus;

use parlor_protocol::Text;

use super::examiner::{Examiner, Sitting};
use super::replies::{BadOutput, Replies};
use super::{crash, snippets, uncalled};
use crate::program::{Ending, Language, Outcome, Reader, Run};
use crate::questions::BotGame;
use crate::remedy::{Blame, Remedy};

/// More answers than any language holds back before it flushes.
const MOST_UNFLUSHED: usize = 1 << 16;

pub(super) async fn missing_answers(
    examiner: Examiner<'_>,
    Sitting { replies, outcome }: &Sitting<'_>,
) -> Remedy {
    let position = examiner.questions.position(replies.answers.len());
    match (&replies.bad, outcome.ending) {
        (Some(BadOutput::Line(line)), _) => something_else(examiner, line, position),
        (Some(BadOutput::Flood), _) => Remedy::new(format!(
            "It printed a flood of lines with no answer, at position \"{position}\". Print {} for each line that it reads.",
            examiner.questions.game.choices()
        )),
        (None, Ending::Exited(status)) if status.success() => {
            ends_early(examiner, replies.answers.len()).await.after(outcome.wall)
        }
        // That is how Linux ends a program when the whole computer is out of memory.
        (None, Ending::Exited(status)) if status.to_string().contains("SIGKILL") => Remedy::new(
            format!("It was killed at position \"{position}\". Have it use less memory."),
        )
        .blaming(Blame::MaybeLoad),
        (None, Ending::Exited(status)) => crashes(examiner, replies.answers.len(), status, outcome)
            .await
            .caused_by(crash::cause(status, &outcome.errors)),
        (None, ending) => too_slow(ending, position),
    }
}

/// What it had printed but not flushed is lost, so the trouble may lie further on than `position`.
pub(super) fn too_slow(ending: Ending, position: &str) -> Remedy {
    Remedy::new(match ending {
        Ending::Idle(time) => format!(
            "It hung for {} s, with no answer from position \"{position}\" on. Look for a loop that \
             never ends, or allow more with --patience.",
            time.as_secs()
        ),
        _ => format!(
            "It was too slow, and had come only to position \"{position}\". Take out any sleep, and \
             work that is done again for every line, or allow more with --patience."
        ),
    })
    .blaming(Blame::MaybeLoad)
}

pub(super) fn other_game(game: BotGame) -> Remedy {
    Remedy::new(match game {
        BotGame::Pig(_) => {
            "It answers y or n, as a TwentyOne bot does, so there is no Pig bot here. A Pig bot reads four numbers and prints r or h. This one is ranked with --game twentyone."
        }
        BotGame::TwentyOne => {
            "It answers r or h, as a Pig bot does, so there is no TwentyOne bot here. A TwentyOne bot reads one number and prints y or n. This one is ranked with --game pig."
        }
    })
}

pub(super) async fn extra_answers(examiner: Examiner<'_>) -> Remedy {
    const FAULT: &str =
        "It gives more answers than there are positions, so they cannot be matched up.";
    let has_extra = |replies: &Replies| replies.extra.answers > 0;
    // One that answers even with no input would seem to fail at any position.
    let is_quiet_unasked =
        examiner.ask(Run::unbuffered(""), 0, |_| {}).await.is_ok_and(|it| !has_extra(&it.replies));
    let all = 0..if is_quiet_unasked { examiner.questions.count() } else { 0 };
    Remedy::new(match examiner.find(all, has_extra).await {
        Some(position) => format!(
            "{FAULT} It prints more than one for \"{position}\", so look for a missing else. {}",
            how_to_try(examiner, position)
        ),
        None => {
            format!(
                "{FAULT} Print one answer for each line that it reads, and none before or after the loop."
            )
        }
    })
}

fn something_else(examiner: Examiner, line: &Text, position: &str) -> Remedy {
    let (game, source) = (examiner.questions.game, examiner.program.source.as_ref());
    let fault = format!(
        "It printed \"{line}\" in place of {}, at position \"{position}\".",
        game.choices()
    );
    let are_run_together = line.as_str().bytes().all(|it| it == b' ' || game.read(&[it]).is_some());
    match (line.as_str(), source) {
        _ if are_run_together => Remedy::new(format!("{fault} End each answer with a new line.")),
        ("None" | "undefined" | "null", _) => Remedy::new(format!(
            "{fault} Have your function return an answer in every case, and print it in one place only."
        )),
        ("True" | "False" | "true" | "false", _) | (_, None) => {
            Remedy::new(format!("{fault} Print only {}, on a line of its own.", game.choices()))
        }
        (_, Some(source)) => Remedy::new(format!(
            "{fault} Print only {}, on a line of its own. Anything else can be printed like this:",
            game.choices()
        ))
        .with_code(vec![snippets::print_aside(source.language).to_owned()]),
    }
}

async fn ends_early(examiner: Examiner<'_>, answers: usize) -> Remedy {
    let Examiner { questions, program, .. } = examiner;
    let (game, source) = (questions.game, program.source.as_ref());
    if let Some(remedy) = source.filter(|_| answers == 0).and_then(|it| uncalled::remedy(it, game))
    {
        return remedy;
    }
    let skipped = match answers {
        0 => None,
        _ => examiner.find(0..questions.count(), |replies| !replies.is_complete()).await,
    };
    let fault = match (answers, skipped) {
        (_, Some(position)) => {
            let fault = format!(
                "It prints no answer for position \"{position}\", so look for a missing else."
            );
            return Remedy::new(format!("{fault} {}", how_to_try(examiner, position)));
        }
        (0, _) => "It ends with no answer at all".to_owned(),
        (1, _) => "It answers once and ends".to_owned(),
        (_, None) => format!("It ends after {answers} answers, of {}", questions.count()),
    };
    needs_a_loop(examiner, &fault)
}

fn needs_a_loop(examiner: Examiner, fault: &str) -> Remedy {
    let advice = format!("{fault}. It needs a loop over its input, with the print inside it");
    match &examiner.program.source {
        Some(source) => Remedy::new(advice + ", such as:").with_code(snippets::answer_loop(
            source.language,
            examiner.questions.game,
            None,
        )),
        None => Remedy::new(advice + "."),
    }
}

async fn crashes(
    examiner: Examiner<'_>,
    answers: usize,
    status: ExitStatus,
    Outcome { errors, wall, .. }: &Outcome,
) -> Remedy {
    let (cause, source) = (crash::cause(status, errors), examiner.program.source.as_ref());
    let line = source.and_then(|source| crash::line_in(source, errors));
    let line = line.map(|line| format!(" on line {line}")).unwrap_or_default();
    if let Some(wall) = wall {
        return Remedy::new(format!("It was stopped{line}: {cause}. {wall}"));
    }
    if crash::is_a_syntax_error(&cause) {
        return Remedy::does_not_compile(&line, &cause);
    }
    if crash::is_a_missing_file(&cause) {
        return Remedy::new(format!(
            "It needs a file that is missing{line}: {cause}. A bot gets only its own files, so hand in a folder with the program and all that it uses. A name must match in letter case, with / between folders."
        ));
    }
    if crash::is_a_missing_module(&cause) {
        return Remedy::new(format!(
            "It imports something{line} that is neither handed in nor installed here: {cause}. If that is a file of yours, hand in a folder with both. If it is a package, it has to be installed on this computer."
        ));
    }
    if answers == 0 && source.is_some_and(|it| !it.could_be_main()) {
        return needs_a_loop(
            examiner,
            &format!("It crashes{line} before it reads a position: {cause}"),
        );
    }
    let count = examiner.questions.count();
    let suspects = answers..count.min(answers + MOST_UNFLUSHED);
    let Some(position) = examiner.find(suspects, |replies| !replies.is_complete()).await else {
        return Remedy::new(format!(
            "It crashes{line} after some {answers} answers: {cause}. No position does that alone, so look at what it keeps from line to line, and open its input only once, before the loop."
        ));
    };
    let remedy = format!(
        "It crashes{line} at position \"{position}\": {cause}. {}",
        how_to_try(examiner, position)
    );
    // A first program often asks for each number on a line of its own.
    match source.filter(|it| it.language == Language::Python && cause.contains(position)) {
        Some(it) => Remedy::new(remedy + "\nAll of a position's numbers are on one line:")
            .with_code(snippets::answer_loop(it.language, examiner.questions.game, None)),
        None => Remedy::new(remedy),
    }
}

fn how_to_try(examiner: Examiner, position: &str) -> String {
    match &examiner.program.as_typed {
        Some(command) => format!("To try it: echo {position} | {command}"),
        None => format!("To try it, run the program and type {position}."),
    }
}

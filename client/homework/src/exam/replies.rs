//! Reading answers out of all that a program prints.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use parlor_protocol::{Answer, Text};

use crate::program::Reader;
use crate::questions::BotGame;

/// Longer than any answer with its prompt.
const LONGEST_LINE: usize = 300;
/// As much of a line as is worth quoting.
const LONGEST_QUOTE: usize = 80;
/// Lines with no answer do no harm, unless they never end.
const IDLE_LINES_IN_A_ROW: usize = 1000;
/// A program that prints this many after its last answer would go on for good.
const EXTRA_LINES: usize = 1000;

/// What a program prints besides its answers.
///
/// It has printed all of this when given no position, so none of it can mean anything about one.
#[derive(Clone, Debug, Default)]
pub(super) struct Chatter {
    /// What stands before every answer, on its line.
    pub(super) prompt: Vec<u8>,
    pub(super) lines: BTreeSet<Vec<u8>>,
}

pub(super) struct Replies<'a> {
    game: BotGame,
    chatter: &'a Chatter,
    wanted: usize,
    /// The line that has yet to end.
    line: Vec<u8>,
    idle_lines: usize,
    pub(super) answers: Vec<Answer>,
    /// The line, before the last answer, at which reading stopped.
    pub(super) bad: Option<BadOutput>,
    /// The first line of chatter before any answer.
    pub(super) greeting: Option<Text>,
    /// The first line of chatter between two answers.
    pub(super) between_answers: Option<Text>,
    pub(super) extra: Extra,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum BadOutput {
    Line(Text),
    Flood,
}

/// What comes after as many answers as were wanted.
#[derive(Clone, Debug, Default)]
pub(super) struct Extra {
    pub(super) answers: usize,
    /// The first line that is neither an answer nor a prompt.
    pub(super) words: Option<Text>,
    lines: usize,
}

impl Extra {
    pub(super) fn is_endless(&self) -> bool {
        self.lines >= EXTRA_LINES
    }
}

impl Chatter {
    /// Works out the prompt from a run's `output`, and from what is printed with no input at all.
    /// It gives nothing if two prompts would each explain as many answers.
    pub(super) fn infer(
        game: BotGame,
        output: &[u8],
        unasked: &[u8],
        wanted: usize,
    ) -> Option<Self> {
        let lines = |bytes: &[u8]| -> BTreeSet<Vec<u8>> {
            bytes.split(|&byte| byte == b'\n').map(|line| line.trim_ascii().to_vec()).collect()
        };
        let (unasked, mut prompts) = (lines(unasked), BTreeSet::from([Vec::new()]));
        for line in output.split(|&byte| byte == b'\n').take(100).map(<[u8]>::trim_ascii) {
            let splits = (1..line.len().min(LONGEST_LINE)).map(|at| line.split_at(at));
            let is_a_prompt = |&(start, rest): &(&[u8], &[u8])| {
                unasked.iter().any(|it| it.starts_with(start))
                    && game.read(rest.trim_ascii()).is_some()
            };
            prompts
                .extend(splits.filter(is_a_prompt).map(|(start, _)| start.trim_ascii().to_vec()));
        }
        let reading = |prompt| {
            let chatter = Self { prompt, lines: unasked.clone() };
            (Replies::of(game, &chatter, wanted, output).answers.len(), chatter)
        };
        let mut readings: Vec<(usize, Self)> = prompts.into_iter().map(reading).collect();
        // The sort is stable, so with no answer at all, it is the reading with no prompt that is taken.
        readings.sort_by_key(|&(answers, _)| std::cmp::Reverse(answers));
        let is_a_tie = matches!(readings[..], [(best @ 1.., _), (next, _), ..] if best == next);
        (!is_a_tie).then(|| readings.swap_remove(0).1)
    }
}

impl<'a> Replies<'a> {
    pub(super) fn new(game: BotGame, chatter: &'a Chatter, wanted: usize) -> Self {
        let (line, idle_lines, bad, greeting, between_answers, extra) = Default::default();
        let answers = Vec::with_capacity(wanted);
        Self {
            game,
            chatter,
            wanted,
            line,
            idle_lines,
            answers,
            bad,
            greeting,
            between_answers,
            extra,
        }
    }

    pub(super) fn of(game: BotGame, chatter: &'a Chatter, wanted: usize, output: &[u8]) -> Self {
        let mut replies = Self::new(game, chatter, wanted);
        if replies.take(output).is_continue() {
            replies.finish();
        }
        replies
    }

    /// The last line may have no end.
    pub(super) fn finish(&mut self) {
        if !self.line.is_empty() {
            let _ = self.end_line();
        }
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        let line = std::mem::take(&mut self.line);
        self.read(&line)
    }

    fn read(&mut self, line: &[u8]) -> ControlFlow<()> {
        let (line, Chatter { prompt, lines }) = (line.trim_ascii(), self.chatter);
        let answer =
            line.strip_prefix(&prompt[..]).and_then(|rest| self.game.read(rest.trim_ascii()));
        let is_blank = line.is_empty() || line == prompt;
        match answer {
            _ if self.is_complete() => self.note_extra(line, answer, is_blank),
            Some(answer) => {
                self.answers.push(answer);
                self.idle_lines = 0;
            }
            None if self.idle_lines == IDLE_LINES_IN_A_ROW => self.bad = Some(BadOutput::Flood),
            None if is_blank => self.idle_lines += 1,
            None if lines.contains(line) && self.game.read(line).is_none() => {
                self.idle_lines += 1;
                let first = if self.answers.is_empty() {
                    &mut self.greeting
                } else {
                    &mut self.between_answers
                };
                first.get_or_insert_with(|| quote(line));
            }
            None => self.bad = Some(BadOutput::Line(quote(line))),
        }
        match self.bad.is_some() || self.extra.is_endless() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    fn note_extra(&mut self, line: &[u8], answer: Option<Answer>, is_blank: bool) {
        self.extra.lines += 1;
        self.extra.answers += usize::from(answer.is_some());
        if answer.is_none() && !is_blank && self.extra.words.is_none() {
            let words = quote(line.strip_prefix(&self.chatter.prompt[..]).unwrap_or(line));
            self.extra.words = Some(words).filter(|it| Some(it) != self.between_answers.as_ref());
        }
    }
}

impl Reader for Replies<'_> {
    fn take(&mut self, mut output: &[u8]) -> ControlFlow<()> {
        // Most programs print one letter to a line. Reading those apart takes a third off Parlor's own time.
        while let [letter, b'\n', rest @ ..] = output
            && self.line.is_empty()
            && self.chatter.prompt.is_empty()
            && !self.is_complete()
            && let Some(answer) = self.game.read(&[*letter])
        {
            self.answers.push(answer);
            (output, self.idle_lines) = (rest, 0);
        }
        for piece in output.split_inclusive(|&byte| byte == b'\n') {
            let has_ended = piece.ends_with(b"\n");
            if has_ended && self.line.is_empty() {
                self.read(piece)?;
                continue;
            }
            self.line.extend(piece);
            if has_ended || self.line.len() > LONGEST_LINE {
                self.end_line()?;
            }
        }
        ControlFlow::Continue(())
    }

    fn is_complete(&self) -> bool {
        self.answers.len() == self.wanted
    }
}

/// In a form that is safe to print.
pub(super) fn quote(line: &[u8]) -> Text {
    Text::lossy(&String::from_iter(
        String::from_utf8_lossy(line).trim().chars().take(LONGEST_QUOTE),
    ))
}

#[cfg(test)]
mod tests {
    use parlor_protocol::games::pig::USUAL_TARGET;

    use super::*;

    const PIG: BotGame = BotGame::Pig(USUAL_TARGET);

    /// Three answers as letters, or why not, from a program that prints `unasked` with no input.
    fn three_from(output: &[u8], unasked: &str) -> String {
        let Some(chatter) = Chatter::infer(PIG, output, unasked.as_bytes(), 3) else {
            return "two readings".into();
        };
        let mut replies = Replies::new(PIG, &chatter, 3);
        if output.chunks(2).try_for_each(|piece| replies.take(piece)).is_continue() {
            replies.finish();
        }
        match replies.bad {
            Some(BadOutput::Line(line)) => format!("bad: {line}"),
            Some(BadOutput::Flood) => "flood".to_owned(),
            None => replies
                .answers
                .iter()
                .map(|&it| if it == Answer::Roll { 'r' } else { 'h' })
                .collect(),
        }
    }

    #[test]
    fn case_spaces_line_ends_and_a_byte_order_mark_do_not_matter() {
        for output in ["r\nh\nr\n", "R\r\nH\r\nR", "\u{feff}r\n\n HOLD \n\r\nRoll\n\n"] {
            assert_eq!(three_from(output.as_bytes(), ""), "rhr", "{output:?}");
        }
    }

    #[test]
    fn what_is_printed_with_no_position_is_passed_over() {
        for (output, unasked) in [
            ("Position: roll\nPosition: hold\nPosition: roll\nPosition: ", "Position: "),
            ("r or h? r\nr or h? h\nr or h? r\nr or h? Bye\n", "r or h? Bye\n"),
            ("Enterr\nEnterh\nEnterr\n", "Enter"),
            ("I print r or h\nr\nh\nr\n", "I print r or h\n"),
            ("Hi!\nNext:\n> r\nNext:\n> h\nNext:\n> r\nNext:\n> ", "Hi!\nNext:\n> "),
            ("? r\n? h\n? r\n? r\n? r\n", "? h\n? h\n? h\n"),
        ] {
            assert_eq!(three_from(output.as_bytes(), unasked), "rhr", "{output:?}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        assert_eq!(three_from(b"do not roll\ndo not hold\ndo not roll\n", ""), "bad: do not roll");
        assert_eq!(three_from(b"Hi\nr\n0 0 3 100\nh\n", "Hi\n"), "bad: 0 0 3 100");
        assert_eq!(three_from(b"a r\nb h\na r\nb h\na r\nb h\n", "a r\nb h\n"), "two readings");
    }

    #[test]
    fn anything_else_is_quoted_in_a_form_that_is_safe_to_print() {
        assert_eq!(three_from(b"r\n\x1b[2Jhi\xff\n", ""), "bad: [2Jhi\u{fffd}");
        assert_eq!(three_from(&[b'r'; 999], ""), format!("bad: {}", "r".repeat(80)));
        assert_eq!(three_from(&[b'\n'; 2000], ""), "flood");
    }
}

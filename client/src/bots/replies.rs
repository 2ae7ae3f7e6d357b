use parlor_protocol::{Answer, Question, Text};

/// Reads answers from a program's output, in whatever pieces it comes.
pub(super) struct Replies {
    pub(super) answers: Vec<Answer>,
    wanted: usize,
    /// The line that has yet to end.
    line: Vec<u8>,
    /// Blank lines do no harm, unless they never end.
    blank_lines: usize,
}

/// Output that answers no question.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum BadOutput {
    #[error("printed \"{0}\" in place of r or h")]
    Line(Text),
    #[error("printed \"{0}\" after its last answer. Print one line for each line read")]
    Surplus(Text),
    #[error("printed a flood of blank lines")]
    Blanks,
}

/// Far longer than any answer, and as much of anything else as is worth quoting.
const LONGEST_LINE: usize = 80;
const BLANK_LINES_IN_A_ROW: usize = 1000;

impl Replies {
    pub(super) fn new(wanted: usize) -> Self {
        Self { answers: Vec::with_capacity(wanted), wanted, line: Vec::new(), blank_lines: 0 }
    }

    pub(super) fn take(&mut self, output: &[u8]) -> Result<(), BadOutput> {
        for &byte in output {
            match byte {
                b'\n' => self.end_line()?,
                _ if self.line.len() == LONGEST_LINE => return Err(self.bad_output()),
                _ => self.line.push(byte),
            }
        }
        Ok(())
    }

    pub(super) fn end_line(&mut self) -> Result<(), BadOutput> {
        match read(self.line.trim_ascii()) {
            Some(answer) if !self.is_complete() => {
                self.answers.push(answer);
                self.blank_lines = 0;
            }
            _ if !self.line.trim_ascii().is_empty() => return Err(self.bad_output()),
            _ if self.blank_lines == BLANK_LINES_IN_A_ROW => return Err(BadOutput::Blanks),
            _ => self.blank_lines += 1,
        }
        self.line.clear();
        Ok(())
    }

    pub(super) fn is_complete(&self) -> bool {
        self.answers.len() == self.wanted
    }

    fn bad_output(&self) -> BadOutput {
        let line = Text::lossy(String::from_utf8_lossy(&self.line).trim());
        if self.is_complete() { BadOutput::Surplus(line) } else { BadOutput::Line(line) }
    }
}

/// A program may answer in any way that a person may.
fn read(line: &[u8]) -> Option<Answer> {
    match line {
        // There are millions of lines, so the usual ones take no detour through Unicode.
        b"r" | b"R" | b"roll" => Some(Answer::Roll),
        b"h" | b"H" | b"hold" => Some(Answer::Hold),
        _ => Question::RollOrHold { mine: 0, theirs: 0, turn: 0 }
            .read(str::from_utf8(line).ok()?)
            .ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn three_from(output: &[u8]) -> Result<Vec<Answer>, String> {
        let mut replies = Replies::new(3);
        let read = output.chunks(2).try_for_each(|piece| replies.take(piece));
        read.and_then(|()| replies.end_line()).map_err(|bad_output| bad_output.to_string())?;
        Ok(replies.answers)
    }

    #[test]
    fn case_spaces_line_ends_and_a_byte_order_mark_do_not_matter() {
        for output in ["r\nh\nr\n", "R\r\nH\r\nR", "\u{feff}r\n\n HOLD \n\r\nRoll\n\n"] {
            let answers = vec![Answer::Roll, Answer::Hold, Answer::Roll];
            assert_eq!(three_from(output.as_bytes()), Ok(answers), "{output:?}");
        }
    }

    #[test]
    fn anything_else_is_quoted_in_a_form_that_is_safe_to_print() {
        let complaint = |output: &[u8]| three_from(output).unwrap_err();
        assert_eq!(
            complaint(b"r\n\x1b[2Jhi\xff\n"),
            "printed \"[2Jhi\u{fffd}\" in place of r or h"
        );
        assert!(complaint(b"r\nr\nr\nh\n").starts_with("printed \"h\" after its last answer"));
        assert!(complaint(&[b'r'; 999]).starts_with(&format!("printed \"{}\"", "r".repeat(80))));
        assert_eq!(complaint(&[b'\n'; 2000]), "printed a flood of blank lines");
    }
}

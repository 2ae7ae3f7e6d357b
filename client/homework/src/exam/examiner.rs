use std::ops::{ControlFlow, Range};

use super::replies::{Chatter, Replies};
use crate::program::{Capture, Ending, Outcome, Program, Reader, Run};
use crate::questions::Questions;
use crate::remedy::Remedy;

/// Puts questions to one program, as often as it takes to learn what it does.
#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    pub(super) program: &'a Program,
    pub(super) questions: &'a Questions,
    pub(super) chatter: &'a Chatter,
}

/// All that came of one run.
pub(super) struct Sitting<'a> {
    pub(super) replies: Replies<'a>,
    pub(super) outcome: Outcome,
}

/// Tells of each batch of answers as it is read.
struct Progress<'a, 'b, F>(&'a mut Replies<'b>, F);

impl<'a> Examiner<'a> {
    pub(super) async fn capture(&self, input: &str) -> Result<(Vec<u8>, Outcome), Remedy> {
        let mut capture = Capture::of(input.lines().count());
        let outcome = self.program.run(Run::unbuffered(input), &mut capture).await?;
        Ok((capture.bytes, outcome))
    }

    pub(super) async fn ask(
        &self,
        run: Run<'_>,
        count: usize,
        progress: impl Fn(usize),
    ) -> Result<Sitting<'a>, Remedy> {
        let mut replies = Replies::new(self.questions.game, self.chatter, count);
        let outcome = self.program.run(run, &mut Progress(&mut replies, progress)).await?;
        if outcome.ending != Ending::Stopped {
            replies.finish();
        }
        Ok(Sitting { replies, outcome })
    }

    /// Halves `positions` down to one that shows a fault when it is asked alone, if there is one.
    pub(super) async fn find(
        &self,
        mut positions: Range<usize>,
        shows_it: impl Fn(&Replies) -> bool,
    ) -> Option<&'a str> {
        let shown_in = async |positions: Range<usize>| {
            let run = Run::new(self.questions.lines(positions.clone()));
            self.ask(run, positions.len(), |_| {}).await.is_ok_and(|it| shows_it(&it.replies))
        };
        // A crash is nearly always at the first position that has no answer.
        let mut middle = positions.start + 1;
        while positions.len() > 1 {
            match shown_in(positions.start..middle).await {
                true => positions.end = middle,
                false => positions.start = middle,
            }
            middle = positions.start + positions.len() / 2;
        }
        (!positions.is_empty() && shown_in(positions.clone()).await)
            .then(|| self.questions.position(positions.start))
    }
}

impl<F: Fn(usize)> Reader for Progress<'_, '_, F> {
    fn take(&mut self, output: &[u8]) -> ControlFlow<()> {
        let Self(replies, tell) = self;
        let before = replies.answers.len();
        let flow = replies.take(output);
        tell(replies.answers.len() - before);
        flow
    }

    fn is_complete(&self) -> bool {
        self.0.is_complete()
    }
}

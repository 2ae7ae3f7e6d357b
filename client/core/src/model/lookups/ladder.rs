//! Sending a bot's answers to the ladder, and showing how it stands.

use std::collections::VecDeque;

use parlor_protocol::{LadderReport, Refusal, Reply, Request};
use parlor_view::{LadderView, ladder_json, ladder_sheet};

use crate::command::LadderForm;
use crate::failure::Failure;
use crate::line::Tone;
use crate::model::output::Output;
use crate::model::party::Party;

/// Each step is one request.
pub(super) enum LadderLookup {
    Sending { parts: VecDeque<Request> },
    Ranking { is_told_to_wait: bool },
    Fetching(LadderForm),
}

pub(super) enum Progress {
    /// With anything to say meanwhile.
    Next(LadderLookup, Option<&'static str>),
    Done(LadderReport, LadderForm),
}

impl LadderLookup {
    pub(super) fn request(&self) -> Request {
        match self {
            Self::Sending { parts } => parts[0].clone(),
            Self::Ranking { .. } => Request::Submit,
            Self::Fetching(_) => Request::Ladder,
        }
    }

    pub(super) fn on_reply(self, reply: Reply) -> Result<Progress, Failure> {
        let next = match (self, reply) {
            (Self::Ranking { is_told_to_wait }, Reply::Refused(Refusal::StillRanking)) => {
                let news = (!is_told_to_wait)
                    .then_some("Other bots came first. Yours is waiting for its turn.");
                return Ok(Progress::Next(Self::Ranking { is_told_to_wait: true }, news));
            }
            (_, Reply::Refused(refusal)) => return Err(refusal.into()),
            (Self::Sending { mut parts }, _) if parts.len() > 1 => {
                parts.pop_front();
                Self::Sending { parts }
            }
            (Self::Sending { .. }, _) => Self::Ranking { is_told_to_wait: false },
            (Self::Ranking { .. }, _) => Self::Fetching(LadderForm::OwnEntry),
            (Self::Fetching(form), Reply::Ladder(report)) => {
                return Ok(Progress::Done(*report, form));
            }
            (Self::Fetching(_), _) => return Err(super::MISFIT.into()),
        };
        Ok(Progress::Next(next, None))
    }
}

/// Puts out the whole ladder for the full screen, which keeps it up to date while it is open.
pub(crate) fn show_on_screen(report: &LadderReport, asked: bool, party: &Party, out: &mut Output) {
    for line in lines(report, LadderForm::Whole, party, true) {
        out.tell(Tone::Ladder { asked }, line);
    }
}

/// A viewer's own part goes where they look first: the top of a sheet, or the end of what is printed.
pub(super) fn lines(
    report: &LadderReport,
    form: LadderForm,
    party: &Party,
    is_a_sheet: bool,
) -> Vec<String> {
    let view = LadderView::of(report, party.viewer().first().copied());
    let mut parts = match (form, &view.own) {
        (LadderForm::Json, _) => return vec![ladder_json(report).to_string()],
        (LadderForm::Csv, _) => return ladder_sheet(report).csv(),
        (_, None) => return view.table(),
        (LadderForm::OwnEntry, Some(own)) => {
            [own.lines(), vec!["The command ladder shows every place.".to_owned()]]
        }
        (LadderForm::Whole, Some(own)) => [view.table(), own.lines()],
    };
    if is_a_sheet {
        parts.reverse();
    }
    parts.join(&String::new())
}

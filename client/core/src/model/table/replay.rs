//! Going through a finished game again, a step at a time.

use std::collections::VecDeque;

use parlor_protocol::{Event, Record};

use super::copy::TableCopy;
use crate::command::ReplayStep;
use crate::line::Tone;
use crate::model::output::Output;

pub(crate) struct Replay {
    copy: TableCopy,
    to_come: VecDeque<Event>,
}

impl Replay {
    pub(crate) fn new(Record { start, events }: Record, out: &mut Output) -> Self {
        out.tell(Tone::Aside, format!("Replay: {}", start.settings.game));
        let seated = start.seated();
        let mut copy = TableCopy::new(start);
        copy.set_present(Vec::new(), seated);
        Self { copy, to_come: events.into() }
    }

    /// Gives nothing once the replay is over. That is one step after its last sentence, so that
    /// the last position stays in view.
    pub(crate) fn update(mut self, step: ReplayStep, out: &mut Output) -> Option<Self> {
        if step == ReplayStep::Stop {
            return None;
        }
        while let Some(event) = self.to_come.pop_front()
            && let Ok(lines) = self.copy.apply(&event, &[])
        {
            let has_news = !lines.is_empty();
            out.show(lines);
            if has_news && step == ReplayStep::Next {
                return Some(self);
            }
        }
        out.tell(Tone::Aside, "Replay: the end.");
        None
    }

    pub(crate) fn copy(&self) -> &TableCopy {
        &self.copy
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Seed;

    use super::*;
    use crate::model::fixtures::craps_table;

    #[test]
    fn a_step_passes_over_events_that_have_no_words() {
        let events =
            vec![Event::Started, Event::RoundBegan { commitment: Seed([0; 32]).commitment() }];
        let mut out = Output::default();
        let replay = Replay::new(Record { start: craps_table(&["Ann"]), events }, &mut out);
        let replay = replay.update(ReplayStep::Next, &mut out).unwrap();
        assert_eq!(out.printed(), ["Replay: Craps", "-- Round 1 --"]);
        assert!(replay.update(ReplayStep::Next, &mut out).is_none());
        assert_eq!(out.printed(), ["Replay: the end."]);
    }
}

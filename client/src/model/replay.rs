//! Going through a finished game again, a step at a time.

use std::collections::VecDeque;

use parlor_protocol::{Event, Record, Seats, Snapshot};

use super::{Dialog, Model, TableView, Tone};
use crate::Failure;

pub(crate) struct Replay {
    pub(crate) view: TableView,
    to_come: VecDeque<Event>,
}

impl Model {
    pub(super) fn begin_replay(&mut self, Record { start, events }: Record) {
        self.tell(Tone::Aside, format!("Replay: {}", start.settings.game));
        let mut view = TableView::new(Snapshot { present: start.last_event, table: start });
        view.online = view.table.seated();
        self.replay = Some(Replay { view, to_come: events.into() });
        // A script's lines are meant for other questions.
        self.replay_steps(if self.plan.piped { usize::MAX } else { 1 });
    }

    pub(super) fn steer_replay(&mut self, choice: &str) -> Result<(), Failure> {
        match choice {
            "" | "n" | "next" => self.replay_steps(1),
            "a" | "all" => self.replay_steps(usize::MAX),
            "q" | "quit" | "stop" => self.replay = None,
            _ => {
                return Err(
                    "Press Enter for the next step, or type a for all, or q to stop.".into()
                );
            }
        }
        Ok(())
    }

    /// Plays events until `steps` of them have had something to say. The replay ends once there
    /// are too few, so its last position stays in view for one step more.
    fn replay_steps(&mut self, mut steps: usize) {
        let Some(Replay { view, to_come }) = &mut self.replay else { return };
        while steps > 0
            && let Some(event) = to_come.pop_front()
            && view.step(&event, Seats::NONE).is_ok()
        {
            steps -= usize::from(!view.unshown.is_empty());
            self.transcript.append(&mut view.unshown);
        }
        if steps == 0 {
            self.dialog = Some(Dialog::Replay);
        } else {
            self.replay = None;
            self.tell(Tone::Aside, "Replay: the end.");
        }
    }
}

use crate::limits::SILENT_BEATS;

/// Whether a peer is alive, judged in beats and not by the clock.
///
/// So a server whose own laptop was asleep does not take everyone else for dead on waking.
#[derive(Debug, Default)]
pub(super) struct Pulse {
    beats_since_heard: u32,
}

pub(super) enum Health {
    Talking,
    Quiet,
    Silent,
}

impl Pulse {
    pub(super) fn heard(&mut self) {
        self.beats_since_heard = 0;
    }

    pub(super) fn beat(&mut self) -> Health {
        self.beats_since_heard += 1;
        match self.beats_since_heard {
            1 => Health::Talking,
            ..=SILENT_BEATS => Health::Quiet,
            _ => Health::Silent,
        }
    }
}

use crate::limits::SILENT_BEATS;

/// Whether a client is alive, judged by counting beats and not by the clock.
///
/// So a server whose own laptop was asleep does not take everyone else for dead on waking.
#[derive(Debug, Default)]
pub(crate) struct Heartbeat {
    beats_since_message: u32,
}

pub(crate) enum Liveness {
    /// It has sent something since the last beat.
    Active,
    /// It should be sent a ping.
    Idle,
    /// It has been silent for too long.
    Dead,
}

impl Heartbeat {
    pub(crate) fn on_message(&mut self) {
        self.beats_since_message = 0;
    }

    pub(crate) fn beat(&mut self) -> Liveness {
        self.beats_since_message += 1;
        match self.beats_since_message {
            1 => Liveness::Active,
            ..=SILENT_BEATS => Liveness::Idle,
            _ => Liveness::Dead,
        }
    }
}

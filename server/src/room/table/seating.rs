use std::mem;
use std::time::Duration;

use parlor_protocol::{BySeat, Event, PlayerId, Seat, Table};
use tokio::time::Instant;

use crate::room::lobby::Lobby;

/// What a table remembers of who came and went. None of it is saved, so a restart forgets it.
pub(super) struct Seating {
    seated_since: BySeat<Instant>,
    /// Those who have left, and are still to be sent the end of what that set off.
    leavers: Vec<PlayerId>,
}

impl Seating {
    pub(super) fn new(now: Instant) -> Self {
        Self { seated_since: BySeat::from_fn(|_| now), leavers: Vec::new() }
    }

    /// Takes in an event of a step that began at `before`. A leaver is then free to sit elsewhere.
    pub(super) fn follow(&mut self, event: &Event, before: &Table, lobby: &Lobby) {
        match *event {
            Event::SatDown { seat, ref player } => {
                self.seated_since[seat] = Instant::now();
                self.leavers.retain(|&leaver| leaver != player.id);
            }
            Event::Left { seat, .. } => {
                if let Some(occupant) = &before.occupants[seat] {
                    lobby.release_seat(occupant.player.id, before.code);
                    self.leavers.push(occupant.player.id);
                }
            }
            _ => {}
        }
    }

    pub(super) fn restart_waits(&mut self, now: Instant) {
        self.seated_since = BySeat::from_fn(|_| now);
    }

    pub(super) fn time_seated(&self, seat: Seat) -> Duration {
        self.seated_since[seat].elapsed()
    }

    pub(super) fn take_leavers(&mut self) -> Vec<PlayerId> {
        mem::take(&mut self.leavers)
    }
}

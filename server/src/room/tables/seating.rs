use std::mem;
use std::time::Duration;

use parlor_protocol::{BySeat, Departure, Event, PlayerId, QueueEvent, Seat, Table};
use parlor_rules::RoomTime;

use super::context::TableContext;
use crate::limits::TIME_TO_RECONNECT;

/// What a table remembers of who came and went. None of it is saved, so a restart forgets it.
pub(super) struct Seating {
    seated_since: BySeat<RoomTime>,
    quiet_since: RoomTime,
    /// Until then, someone who is not connected may only be on their way back.
    reconnecting_until: RoomTime,
    /// Those who have left, and are still to be sent the end of what that set off.
    leavers: Vec<PlayerId>,
}

impl Seating {
    pub(super) fn new(now: RoomTime) -> Self {
        Self {
            seated_since: BySeat::from_fn(|_| now),
            quiet_since: now,
            reconnecting_until: now,
            leavers: Vec::new(),
        }
    }

    /// Takes in an event of a step that began at `before`. A leaver is then free to sit elsewhere.
    pub(super) fn follow(&mut self, event: &Event, before: &Table, context: &TableContext) {
        let (leaver, why) = match *event {
            Event::SatDown { seat, ref player } => {
                self.seated_since[seat] = context.clock.now();
                return self.leavers.retain(|&leaver| leaver != player.id);
            }
            Event::Left { seat, why } if let Some(it) = &before.occupants[seat] => {
                (it.player.id, why)
            }
            Event::Queue(QueueEvent::Left { player, why }) => (player, why),
            _ => return,
        };
        context.lobby.release_seat(leaver, before.code);
        self.leavers.push(leaver);
        if why != Departure::Removed && !before.is_in_a_tournament() {
            context.groups.note_leaver(leaver, before.code, context.clock.now());
        }
    }

    /// The server has been stopped or asleep until `now`.
    pub(super) fn restart_waits(&mut self, now: RoomTime) {
        self.seated_since = BySeat::from_fn(|_| now);
        self.quiet_since = now;
        self.reconnecting_until = now + TIME_TO_RECONNECT;
    }

    pub(super) fn note_activity(&mut self, now: RoomTime) {
        self.quiet_since = now;
    }

    pub(super) fn quiet_for(&self, now: RoomTime) -> Duration {
        now - self.quiet_since
    }

    pub(super) fn awaits_reconnections(&self, now: RoomTime) -> bool {
        now < self.reconnecting_until
    }

    pub(super) fn time_seated(&self, seat: Seat, now: RoomTime) -> Duration {
        now - self.seated_since[seat]
    }

    pub(super) fn take_leavers(&mut self) -> Vec<PlayerId> {
        mem::take(&mut self.leavers)
    }
}

use parlor_protocol::{Departure, Event, Parting, PlayerId, QueueEvent, Table, Text};
use parlor_view::{Narrate, TableFollower};

use crate::limits::PARTING_LINES;

/// How things ended for each player who leaves in `events`, or whose bet is settled without them.
///
/// It is saved with the events, so that someone who was disconnected at that moment is told later.
pub(super) fn partings(before: &Table, events: &[Event]) -> Vec<(PlayerId, Parting)> {
    let parting = |event: &Event| {
        let (player, result) = match *event {
            Event::Left { seat, why } => {
                let by_choice = matches!(why, Departure::Finished | Departure::Quit);
                let result = before.tell_last_result(seat).filter(|_| !by_choice);
                (before.occupants[seat].as_ref()?.player.id, result)
            }
            Event::Queue(QueueEvent::Left { player, .. }) => (player, None),
            _ => return None,
        };
        let lines = result.into_iter().chain(story(before, events)).map(|line| Text::lossy(&line));
        Some((player, Parting { table: before.code, lines: lines.collect() }))
    };
    events.iter().filter_map(parting).chain(late_results(before, events)).collect()
}

/// What `events` make of the bets of those who had left already, and have not come back.
pub(super) fn late_results(before: &Table, events: &[Event]) -> Vec<(PlayerId, Parting)> {
    let late_result = |player| {
        let mut follower = TableFollower::new(before.clone());
        events.iter().try_for_each(|event| follower.apply(event, &[player]).map(drop)).ok()?;
        let lines = follower.late_result(player)?.iter().map(|line| Text::lossy(line)).collect();
        Some((player, Parting { table: before.code, lines }))
    };
    let leavers = before.occupants.taken().filter(|(_, it)| it.gone).map(|(_, it)| it.player.id);
    leavers.filter(|&player| before.seat_of(player).is_none()).filter_map(late_result).collect()
}

fn story(before: &Table, events: &[Event]) -> Vec<String> {
    let mut lines: Vec<String> = before.story(events).flatten().collect();
    lines.split_off(lines.len().saturating_sub(PARTING_LINES))
}

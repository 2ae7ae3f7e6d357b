//! Those who wait at a winner-stays table.

use parlor_protocol::{Name, Player, PlayerId, Table};
use serde::Serialize;
use ts_rs::TS;

use super::seat::Presence;

/// Someone in the queue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Queued {
    pub id: PlayerId,
    pub name: Name,
    pub is_own: bool,
    /// Why they would be passed over, in a word.
    pub absence: Option<&'static str>,
}

/// The next to play first.
pub(super) fn queue(table: &Table, viewer: &[PlayerId], offline: &[PlayerId]) -> Vec<Queued> {
    let queued = |it: &Player| Queued {
        id: it.id,
        name: it.name.clone(),
        is_own: viewer.contains(&it.id),
        absence: Presence::Offline.absence().filter(|_| offline.contains(&it.id)),
    };
    table.queue().iter().map(queued).collect()
}

/// Where in the queue the viewer's players are, in a sentence each.
pub(super) fn own_places(table: &Table, viewer: &[PlayerId]) -> Option<String> {
    let own = (1..).zip(table.queue()).filter(|(_, player)| viewer.contains(&player.id));
    let sentence = |(number, player): (u32, &Player)| match viewer {
        [_] => format!("You are number {number} in the queue."),
        _ => format!("{} is number {number} in the queue.", player.name.in_a_line()),
    };
    Some(own.map(sentence).collect::<Vec<_>>().join(" ")).filter(|words| !words.is_empty())
}

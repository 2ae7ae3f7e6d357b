//! Those who wait at a winner-stays table.

use parlor_protocol::{Player, PlayerId, Table};
use serde::Serialize;

/// Someone in the queue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Queued {
    pub name: String,
    pub is_own: bool,
}

/// The next to play first.
pub(super) fn queue(table: &Table, viewer: &[PlayerId]) -> Vec<Queued> {
    let queued =
        |it: &Player| Queued { name: it.name.to_string(), is_own: viewer.contains(&it.id) };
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

//! Who on the class list is missing, and a list that the host has pasted, as it was read.

use std::collections::BTreeSet;

use parlor_protocol::{Name, Order, Text};
use parlor_view::Control;
use serde::Serialize;
use ts_rs::TS;

use crate::room::{Overview, Reading};
use crate::storage::records::student::Listed;

#[derive(Debug, Serialize, TS)]
#[ts(rename = "Student")]
pub(super) struct StudentJson<'a> {
    name: &'a Text,
    is_linked: bool,
    is_here: bool,
    /// For someone who has never come, and so has no name of their own to press.
    forget: Option<Control>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "Reading")]
pub(crate) struct ReadingJson {
    names: Vec<Text>,
    notes: Vec<String>,
}

pub(super) fn students(room: &Overview) -> Vec<StudentJson<'_>> {
    let is_here = |id| room.people.iter().any(|it| it.player.id == id && it.address.is_some());
    let players = BTreeSet::from_iter(room.people.iter().map(|it| it.player.name.folded()));
    let forget = |student: &Text| {
        let name: Name =
            String::from_iter(student.as_str().chars().take(Name::MAX_CHARS)).parse().ok()?;
        // The order would be taken to be about a player who is called that.
        let is_a_players = players.contains(&name.folded());
        Control::of(Order::Forget(name)).filter(|_| !is_a_players)
    };
    let students = room.class_list.iter().map(|Listed { student, player, .. }| StudentJson {
        name: &student.name,
        is_linked: player.is_some(),
        is_here: player.as_ref().is_some_and(|player| is_here(player.id)),
        forget: forget(&student.name).filter(|_| player.is_none()),
    });
    students.collect()
}

impl From<Reading> for ReadingJson {
    fn from(Reading { students, notes }: Reading) -> Self {
        Self { names: students.into_iter().map(|student| student.name).collect(), notes }
    }
}

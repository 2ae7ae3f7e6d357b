//! Who has a row in the report, and which players each row stands for.

use std::collections::BTreeMap;

use parlor_protocol::{Name, PlayerId, Text};

use crate::storage::KnownPlayer;
use crate::storage::records::student::{Listed, only_fit};

/// One person. Someone who signed out with no games and came back has been several players.
pub(super) struct Person {
    /// As the class list has it, or else the name that they play under.
    pub(super) student: Text,
    pub(super) is_on_the_list: bool,
    pub(super) name: Option<Name>,
    /// The one that has their name, and so their games.
    pub(super) player: Option<PlayerId>,
    pub(super) ids: Vec<PlayerId>,
}

/// The class list in its own order, and then everyone else by name.
pub(super) fn call(list: &[Listed], mut players: Vec<KnownPlayer>) -> Vec<Person> {
    let on_the_list = |it: &Listed| Person::called(it.student.name.clone(), true);
    let mut people = Vec::from_iter(list.iter().map(on_the_list));
    let mut by_name = BTreeMap::new();
    let mut by_id = BTreeMap::new();
    players.retain(|it| it.merged_into.is_some() || it.player.name != it.player.name.erased());
    players.sort_by_key(|it| (it.merged_into.is_some(), !it.has_the_name));
    for KnownPlayer { player, has_the_name, merged_into } in players {
        let (id, folded) = (player.id, player.name.folded());
        let fits = || {
            only_fit(player.name.as_str(), list)
                .and_then(|(_, row)| list.iter().position(|it| it.id == row.id))
        };
        let known = match merged_into {
            Some(kept) if !by_id.contains_key(&kept) => continue,
            Some(kept) => by_id.get(&kept).copied(),
            None if has_the_name => {
                list.iter().position(|it| it.player.as_ref().is_some_and(|it| it.id == id))
            }
            None => by_name.get(&folded).copied().or_else(fits),
        };
        let at = known.unwrap_or_else(|| {
            people.push(Person::called(Text::lossy(player.name.as_str()), false));
            people.len() - 1
        });
        let person = &mut people[at];
        person.ids.push(id);
        person.player = person.player.or(has_the_name.then_some(id));
        person.name.get_or_insert(player.name);
        by_name.entry(folded).or_insert(at);
        by_id.insert(id, at);
    }
    people[list.len()..].sort_by_cached_key(|it| it.student.as_str().to_lowercase());
    people
}

impl Person {
    pub(super) fn called(student: Text, is_on_the_list: bool) -> Self {
        Self { student, is_on_the_list, name: None, player: None, ids: Vec::new() }
    }
}

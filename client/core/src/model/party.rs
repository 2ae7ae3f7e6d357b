//! The people at this keyboard who are in the room. Each has a link of their own.

use parlor_protocol::{
    Avatar, Avatars, Goodbye, Name, Player, PlayerId, Seat, SeatCount, Table, TableCode, Text,
    Welcome, tidy,
};
use parlor_view::Keyboard;

use super::bulletin::{Bulletin, BulletinInput};
use super::output::Output;
use crate::effect::{Effect, PersonId};
use crate::link::LinkError;
use crate::servers::ServerInfo;
use crate::startup::Startup;

pub struct Party {
    people: Vec<Person>,
    /// How many are to play at the next table.
    wanted: usize,
    keyboard: Keyboard,
    faces_a_bot: bool,
    is_over_ssh: bool,
    /// Known once someone has been let in.
    room: Option<RoomInfo>,
    bulletin: Bulletin,
    avatars: Avatars,
    saves_name: SavesName,
    piped: bool,
}

struct Person {
    player: Player,
    link: LinkState,
    /// The table that the server has them at, seated or watching.
    at: Option<TableCode>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LinkState {
    /// They are in, and the snapshot of their table is on its way.
    Returning,
    Up,
    Down {
        other_server: bool,
    },
}

/// What the server has said of the room.
pub struct RoomInfo {
    pub name: Text,
    /// The server has granted the host's controls.
    pub is_host: bool,
    /// Its games outlast the server.
    pub saves: bool,
}

/// Whether the first person's name becomes the one that this computer starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SavesName {
    Yes,
    /// A mere look-up under another name does not change whose computer this is.
    IfNoneIsSaved,
    No,
}

pub(crate) enum PartyInput<'a> {
    Connected(&'a ServerInfo),
    /// Another window has the saved name, which stays the one to save.
    SecondWindow,
    Want(usize),
    /// Someone is let in, for the first time or again, having given this name.
    Welcomed(PersonId, &'a Name, &'a Welcome),
    Renamed(PersonId, Name),
    Bulletin(BulletinInput<'a>),
    Avatars(&'a [(PlayerId, Avatar)]),
    LinkDown(PersonId, LinkError),
    Arrived(PersonId, TableCode),
    Departed(PersonId, TableCode),
}

impl Party {
    pub(crate) fn new(startup: &Startup) -> Self {
        let people = SeatCount::clamped(startup.names.len() as u16);
        Self {
            people: Vec::new(),
            wanted: people.get().into(),
            keyboard: Keyboard { people, solo: false },
            faces_a_bot: false,
            is_over_ssh: false,
            room: None,
            bulletin: Bulletin::default(),
            avatars: Avatars::default(),
            saves_name: match (startup.is_bot, startup.only_looks()) {
                (true, _) => SavesName::No,
                (false, true) => SavesName::IfNoneIsSaved,
                (false, false) => SavesName::Yes,
            },
            piped: startup.piped,
        }
    }

    pub(crate) fn update(&mut self, input: PartyInput, out: &mut Output) {
        match input {
            PartyInput::Connected(server) => {
                (self.keyboard.solo, self.faces_a_bot) = (server.solo, server.has_a_bot);
                self.is_over_ssh = server.is_over_ssh;
                if self.saves_name == SavesName::IfNoneIsSaved && server.saved_name.is_some() {
                    self.saves_name = SavesName::No;
                }
            }
            PartyInput::SecondWindow => self.saves_name = SavesName::No,
            PartyInput::Want(count) => self.wanted = count,
            PartyInput::Welcomed(person, given, welcome) => {
                self.welcome(person, given, welcome, out)
            }
            PartyInput::Renamed(person, name) => self.rename(person, name, out),
            PartyInput::Bulletin(input) => self.bulletin.update(input),
            PartyInput::Avatars(chosen) => self.avatars.0.extend(chosen.iter().copied()),
            PartyInput::LinkDown(person, error) => self.lose_link(person, error, out),
            PartyInput::Arrived(person, code) => {
                (self.people[person].at, self.people[person].link) = (Some(code), LinkState::Up);
            }
            PartyInput::Departed(person, code) => {
                _ = self.people[person].at.take_if(|at| *at == code)
            }
        }
    }

    pub fn room(&self) -> Option<&RoomInfo> {
        self.room.as_ref()
    }

    pub fn is_host(&self) -> bool {
        self.room().is_some_and(|room| room.is_host)
    }

    pub fn bulletin(&self) -> &Bulletin {
        &self.bulletin
    }

    /// The faces of everyone in the room.
    pub fn avatars(&self) -> &Avatars {
        &self.avatars
    }

    /// The face of the first person at the keyboard.
    pub fn own_avatar(&self) -> Option<Avatar> {
        Some(self.avatars.of(self.players().next()?.id))
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.people.iter().map(|person| &person.player)
    }

    /// Everyone here, as the shared view takes a viewer.
    pub fn viewer(&self) -> Vec<PlayerId> {
        self.players().map(|player| player.id).collect()
    }

    /// Who was named on the command line, for the defaults of a new table.
    pub fn keyboard(&self) -> Keyboard {
        self.keyboard
    }

    pub fn is_offline(&self) -> bool {
        self.people.iter().any(|person| matches!(person.link, LinkState::Down { .. }))
    }

    /// Whether input comes from a script.
    pub fn is_piped(&self) -> bool {
        self.piped
    }

    /// What can be promised while the link is down.
    pub fn what_is_safe(&self) -> &'static str {
        if self.is_saved() { "Nothing is lost." } else { "Games last only while the server runs." }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.saves)
    }

    pub(crate) fn len(&self) -> usize {
        self.people.len()
    }

    pub(crate) fn wanted(&self) -> usize {
        self.wanted
    }

    /// No one needs to be told of a table, since a bot comes to it by itself.
    pub(crate) fn faces_a_bot(&self) -> bool {
        self.faces_a_bot
    }

    pub(crate) fn is_over_ssh(&self) -> bool {
        self.is_over_ssh
    }

    /// The server is this process's, and no one else can reach it.
    pub(crate) fn is_on_its_own(&self) -> bool {
        self.keyboard.solo || self.faces_a_bot
    }

    /// What others type to come to a table. A guest's classmates may well have no `parlor` either.
    pub fn join_command(&self, code: TableCode) -> String {
        format!("{}join {code}", if self.is_over_ssh { "/" } else { "parlor " })
    }

    pub(crate) fn name(&self, person: PersonId) -> &Name {
        &self.people[person].player.name
    }

    pub(crate) fn person_called(&self, name: &Name) -> Option<PersonId> {
        let found = name.find_among(self.players().enumerate(), |(_, player)| &player.name);
        found.map(|(person, _)| person)
    }

    pub(crate) fn table_of(&self, person: PersonId) -> Option<TableCode> {
        self.people.get(person)?.at
    }

    pub(crate) fn is_anyone_at(&self, code: TableCode) -> bool {
        self.people.iter().any(|person| person.at == Some(code))
    }

    /// Those who are seated at `table`, with their seats.
    pub(crate) fn seats_at(&self, table: &Table) -> Vec<(PersonId, Seat)> {
        let seated = |(person, player): (_, &Player)| Some((person, table.seat_of(player.id)?));
        self.players().enumerate().filter_map(seated).collect()
    }

    /// The person whose link speaks for the keyboard, so that what all are sent is shown once.
    pub(crate) fn spokesperson(&self) -> PersonId {
        self.people.iter().position(|person| person.at.is_some()).unwrap_or(0)
    }

    pub(crate) fn awaits_snapshot(&self) -> bool {
        self.people.iter().any(|person| person.link == LinkState::Returning)
    }

    fn welcome(&mut self, person: PersonId, given: &Name, welcome: &Welcome, out: &mut Output) {
        let Welcome { you, room, is_host, seat, saves, .. } = welcome;
        let link = if seat.is_some() { LinkState::Returning } else { LinkState::Up };
        self.room = Some(RoomInfo { name: room.clone(), is_host: *is_host, saves: *saves });
        if person == self.spokesperson() {
            self.bulletin.update(BulletinInput::Welcomed);
        }
        if let Some(known) = self.people.get_mut(person) {
            // A server that has lost its latest saves may have made the player anew.
            (known.player.id, known.link) = (you.id, link);
            if !self.is_offline() {
                out.say("Connected again.");
            }
        } else {
            let player = Player { id: you.id, name: given.clone() };
            self.people.push(Person { player, link, at: None });
            let role =
                if *is_host { " You have the host's controls: /help lists them." } else { "" };
            out.say(format!("Welcome to {room}, {you}.{role}"));
        }
        self.rename(person, you.name.clone(), out);
    }

    /// Goes by the name that the server has for a person, which the host may have changed.
    fn rename(&mut self, person: PersonId, name: Name, out: &mut Output) {
        let former = std::mem::replace(&mut self.people[person].player.name, name.clone());
        if !is_same_name(&former, &name) {
            out.effect(Effect::CopyToken(person, name.clone()));
        }
        if let Some(room) = &self.room {
            let name = (person == 0 && self.saves_name != SavesName::No).then_some(name);
            out.effect(Effect::Remember { name, room: room.name.clone() });
        }
    }

    /// Every link drops at about the same time, and the person is told once.
    fn lose_link(&mut self, person: PersonId, error: LinkError, out: &mut Output) {
        if matches!(error, LinkError::Goodbye(Goodbye::Stopping)) && !self.is_saved() {
            return out.fail(format!(
                "{error} It saved nothing, so its games are over. Join again when it is back."
            ));
        }
        let other_server = matches!(error, LinkError::Stranger(_));
        let is_known =
            |link| matches!(link, LinkState::Down { other_server: was } if was >= other_server);
        let was_told = self.people.iter().any(|person| is_known(person.link));
        if !is_known(self.people[person].link) {
            self.people[person].link = LinkState::Down { other_server };
        }
        match (was_told, other_server) {
            (true, _) => {}
            (_, true) if self.piped => out.fail(error),
            (_, true) => out.alert(format!("{error} Still looking for yours.")),
            (_, false) => out.alert(format!("{error} {} Reconnecting...", self.what_is_safe())),
        }
    }
}

/// Whether these differ in letter case at most, and so share the file of a token.
fn is_same_name(one: &Name, other: &Name) -> bool {
    tidy(one.as_str()) == tidy(other.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fixtures::{name, party_of, welcome};

    #[test]
    fn a_dropped_link_is_told_once_for_the_keyboard_and_so_is_its_return() {
        let (mut party, mut out) = (party_of(&["Ann", "Ben"]), Output::default());
        for person in [0, 1, 0] {
            party.update(PartyInput::LinkDown(person, LinkError::Silent), &mut out);
        }
        for (person, given) in [(1, "Ben"), (0, "Ann")] {
            assert!(party.is_offline());
            party.update(
                PartyInput::Welcomed(person, &name(given), &welcome(person, given)),
                &mut out,
            );
        }
        let down = "The server has stopped answering. Nothing is lost. Reconnecting...";
        assert_eq!(out.printed(), [down, "Connected again."]);
    }

    #[test]
    fn a_new_name_gets_the_token_and_is_saved_unless_this_is_a_second_window() {
        let (mut party, mut out) = (party_of(&["Ann"]), Output::default());
        party.update(PartyInput::Renamed(0, name("Anna")), &mut out);
        party.update(PartyInput::SecondWindow, &mut out);
        party.update(PartyInput::Renamed(0, name("ANNA")), &mut out);
        let remember = |name| Effect::Remember { name, room: Text::lossy("Parlor") };
        let effects =
            [Effect::CopyToken(0, name("Anna")), remember(Some(name("Anna"))), remember(None)];
        assert_eq!(out.take_effects(), effects);
    }
}

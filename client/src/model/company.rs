//! The other people in the room: chat, who is here, invitations, and the host's farewell.

use parlor_protocol::games::GameSettings;
use parlor_protocol::{Name, Notice, Request, TableCode, tidy};

use super::errand::read_errand;
use super::{Dialog, Effect, Model, PersonId, Tone, Whereabouts};
use crate::Failure;
use crate::command::{Errand, NewTable, Size};

/// An invitation that has not been answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Invitation {
    pub(crate) code: TableCode,
    pub(crate) game: GameSettings,
}

impl Model {
    pub(super) fn take_notice(&mut self, person: PersonId, notice: Notice) {
        match notice {
            Notice::Renamed(ref name) => {
                self.take_name(person, name.clone());
                self.tell(Tone::Alert, notice);
            }
            _ if !notice.is_personal() && person != self.spokesperson() => {}
            Notice::Chat { ref from, .. } if self.ignored.contains(&tidy(from.name.as_str())) => {}
            Notice::Chat { .. } => self.tell(Tone::Chat, notice),
            Notice::Invitation { code, game, .. } => {
                self.plan.invitation = Some(Invitation { code, game });
                self.tell(Tone::Alert, format!("{notice} /accept takes you there."));
            }
            Notice::Tournament(_) => {
                self.send(person, Request::Tournament);
                self.tell(Tone::Alert, notice);
            }
            _ => self.tell(Tone::Alert, notice),
        }
    }

    /// Goes by the name that the server has for a person, which the host may have changed.
    pub(super) fn take_name(&mut self, person: PersonId, name: Name) {
        let former = std::mem::replace(&mut self.people[person].name, name.clone());
        if tidy(former.as_str()) != tidy(name.as_str()) {
            self.effects.push(Effect::Refile(person, name.clone()));
        }
        if let Whereabouts::At { room: Some(room), .. } = &self.whereabouts {
            let only_looks = self.plan.errand.as_ref().is_some_and(Errand::only_looks);
            let borrowed =
                self.plan.second_window || (only_looks && self.recollection.name.is_some());
            let name = (person == 0 && !borrowed).then_some(name);
            self.effects.push(Effect::Remember { name, room: room.clone() });
        }
    }

    pub(super) fn chat(&mut self, said: &str) -> Result<(), Failure> {
        if said.is_empty() {
            return Err("Type what to say after the command, as in /say good luck.".into());
        }
        self.request(Request::Say(said.parse::<parlor_protocol::Text>()?.to_string()))
    }

    pub(super) fn ignore(&mut self, name: &str) -> Result<(), Failure> {
        let name: Name = name.parse()?;
        let key = tidy(name.as_str());
        if self.ignored.remove(&key) {
            self.say(format!("You see what {name} says again."));
        } else {
            self.say(format!("You no longer see what {name} says. The same command undoes that."));
            self.ignored.insert(key);
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, name: &str) -> Result<(), Failure> {
        let name: Name = name.parse()?;
        let table = &self.table.as_ref().ok_or("You are not at a table.")?.table;
        let mut seated = table.occupants.taken().map(|(_, occupant)| &occupant.player);
        let found =
            seated.find(|player| tidy(player.name.as_str()) == tidy(name.as_str())).map(|it| it.id);
        drop(seated);
        self.request(Request::Remove(
            found.ok_or_else(|| format!("No one at this table is called {name}."))?,
        ))
    }

    pub(super) fn invite(&mut self, words: &str) -> Result<(), Failure> {
        const USAGE: &str = "Name the game, as in /invite craps or /invite pig --target 50.";
        let table = &self.table.as_ref().ok_or("You are not at a table.")?.table;
        let Errand::Open(new_table) =
            read_errand(&tidy(words)).map_err(|it| it.unwrap_or(USAGE.into()))?
        else {
            return Err(USAGE.into());
        };
        let everyone = table.seated().len();
        // With a seat for each and no more, the new table starts when the last one accepts.
        let fitted = |size: Size| Size {
            seats: size.seats.or(Some(parlor_protocol::SeatCount::clamped(everyone as u16))),
            ..size
        };
        let new_table = match new_table {
            NewTable::TwentyOne { size, together } => {
                NewTable::TwentyOne { size: fitted(size), together }
            }
            NewTable::Craps { size } => NewTable::Craps { size: fitted(size) },
            pig => pig.with_target(parlor_protocol::games::pig::USUAL_TARGET),
        };
        let game = new_table.game(self.own_seats().count().max(1), self.is_solo()).ok_or(USAGE)?;
        let from = table.code;
        self.table.iter_mut().for_each(|view| view.hopping = true);
        self.request(Request::Invite { from, game })
    }

    pub(super) fn accept(&mut self, _: &str) -> Result<(), Failure> {
        let Invitation { code, .. } =
            self.plan.invitation.take().ok_or("No one has invited you anywhere.")?;
        (self.plan.errand, self.dialog) = (Some(Errand::Join { code: code.to_string() }), None);
        self.leave_table();
        Ok(())
    }

    /// Ends the program, unless that would stop a room that others are in.
    pub(super) fn finish(&mut self) {
        let inside =
            self.people.first().is_some_and(|person| person.id.is_some() && !person.is_offline());
        if self.is_hosting() && inside && !self.plan.closing_up {
            (self.plan.closing_up, self.dialog) = (true, None);
            self.send(0, Request::Who { after: None });
        } else {
            self.exit = Some(Ok(()));
        }
    }

    pub(super) fn warn_host(&mut self, others: usize, more: bool) {
        let company = match others {
            0 => return self.say_goodbye(),
            1 => "1 other person is".to_owned(),
            _ => format!("{others}{} other people are", if more { " or more" } else { "" }),
        };
        let cost = if self.is_saved {
            "it stops for them until you host again"
        } else {
            "their games are over"
        };
        self.tell(Tone::Alert, format!("{company} playing in your room. If you quit, {cost}."));
        self.dialog = Some(Dialog::StopRoom);
    }

    /// The host has chosen to stay, and is now at the menu whatever the command was.
    pub(super) fn keep_hosting(&mut self) {
        let plan = &mut self.plan;
        (plan.closing_up, plan.quitting, plan.has_command, plan.passing_through) =
            (false, false, false, false);
    }

    pub(crate) fn is_hosting(&self) -> bool {
        matches!(&self.whereabouts, Whereabouts::At { arrival, .. } if arrival.hosting)
    }
}

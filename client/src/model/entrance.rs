//! From the start screen to being let in.

use parlor_protocol::{Name, Refusal, Secret, Text, tidy};

use super::dialog::not_on_the_menu;
use super::person::LinkState;
use super::plan::Supplied;
use super::{Dialog, Effect, Model, Person, PersonId, Place, Tone, Whereabouts};
use crate::Failure;
use crate::discovery::{Found, NOTHING_FOUND};
use crate::link::{Address, LinkError};

/// What the start screen offers from earlier runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Recollection {
    pub(crate) name: Option<Name>,
    /// Rooms and their addresses, the latest first.
    pub(crate) rooms: Vec<(Text, Address)>,
}

/// What is known once a server has answered, before anyone has entered.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrival {
    pub(crate) solo: bool,
    /// The server is this process's, and stops with it.
    pub(crate) hosting: bool,
    /// Where a browser finds the room that is hosted here.
    pub(crate) link: Option<String>,
    /// The name that was last used on this computer.
    pub(crate) remembered: Option<Name>,
    /// Set if another server used to answer at this address.
    pub(crate) stranger_at: Option<Address>,
    /// What the person should know.
    pub(crate) notes: Vec<String>,
}

/// Something else listens where this computer was to host.
#[derive(Debug, thiserror::Error)]
#[error("Port {} is in use, perhaps by another Parlor room.", .0.port())]
pub(crate) struct BusyPort(pub(crate) Address);

/// One try at entering.
pub(crate) struct Knock {
    pub(crate) name: Name,
    /// Whether to enter even if another terminal on this computer is using the name.
    pub(crate) take_over: bool,
    pub(crate) password: Option<Secret>,
    pub(crate) pin: Option<Secret>,
}

impl Model {
    pub(super) fn set_out(&mut self) {
        match self.plan.place.clone() {
            Some(place) => self.travel_to(place),
            None => {
                self.tell(Tone::Aside, "Welcome to Parlor: TwentyOne, Pig and Craps.");
                let name = self
                    .recollection
                    .name
                    .clone()
                    .filter(|_| self.plan.names.is_empty() && !self.plan.new_name);
                self.dialog =
                    Some(Dialog::Start(Recollection { name, ..self.recollection.clone() }));
            }
        }
    }

    pub(super) fn travel_to(&mut self, place: Place) {
        self.whereabouts = Whereabouts::Travelling;
        self.effects.push(Effect::Reach(place));
    }

    pub(super) fn search(&mut self) {
        self.say("Looking for rooms...");
        self.whereabouts = Whereabouts::Travelling;
        self.effects.push(Effect::Search);
    }

    pub(super) fn offer_rooms(&mut self, rooms: Vec<Found>) {
        if rooms.is_empty() {
            self.complain(NOTHING_FOUND);
        }
        (self.whereabouts, self.dialog) = (Whereabouts::Nowhere, Some(Dialog::Rooms(rooms)));
    }

    /// Takes a number from the list, or an address. Enter takes the first, or else looks again.
    pub(super) fn choose_room(&mut self, rooms: &[Found], choice: &str) -> Result<(), Failure> {
        let address = match (choice, choice.parse::<usize>()) {
            ("", _) if !rooms.is_empty() => rooms[0].remote.address.clone(),
            ("" | "s", _) => {
                self.search();
                return Ok(());
            }
            (_, Ok(0)) => return Ok(()),
            (_, Ok(number)) => {
                rooms.get(number - 1).ok_or_else(|| not_on_the_menu(choice))?.remote.address.clone()
            }
            (typed, Err(_)) => typed.parse()?,
        };
        self.travel_to(Place::Remote(address));
        Ok(())
    }

    pub(super) fn arrive(&mut self, reached: Result<Arrival, Failure>) {
        self.whereabouts = Whereabouts::Nowhere;
        match reached {
            Err(failure) if failure.is::<BusyPort>() => {
                self.complain(&failure);
                self.plan.place = None;
                self.dialog =
                    failure.downcast().ok().map(|busy: Box<BusyPort>| Dialog::BusyPort(busy.0));
            }
            Err(failure) if self.plan.place.is_some() || !failure.is::<LinkError>() => {
                self.fail(failure)
            }
            Err(failure) => {
                self.complain(failure);
                self.dialog = Some(Dialog::Rooms(Vec::new()));
            }
            Ok(arrival) => {
                arrival.notes.iter().for_each(|note| self.say(note));
                arrival.stranger_at.iter().for_each(|address| self.warn_of_stranger(address));
                self.whereabouts = Whereabouts::At { arrival, room: None };
            }
        }
    }

    fn warn_of_stranger(&mut self, address: &Address) {
        let has_secret = self.plan.password.is_some() || self.plan.pin.is_some();
        match (has_secret && !self.plan.trust_new_server, self.plan.piped) {
            (true, true) => self.fail(secrets_withheld(address)),
            (in_doubt, _) => {
                let warning = different_server(address);
                self.complain(format!(
                    "{warning} Check with the host before you give it a password or PIN."
                ));
                self.dialog = in_doubt.then_some(Dialog::Trust);
            }
        }
    }

    pub(super) fn bring_in_next_person(&mut self) {
        let remembered = match &self.whereabouts {
            Whereabouts::At { arrival, .. } if self.people.is_empty() && !self.plan.new_name => {
                arrival.remembered.clone()
            }
            _ => None,
        };
        let given = self.plan.names.pop_front();
        let by_option = given.is_some();
        match given.or(remembered) {
            Some(name) => {
                self.bring_in(name, by_option).unwrap_or_else(|failure| self.fail(failure))
            }
            None => {
                self.dialog = Some(Dialog::Name { number: self.people.len() + 1, offered: None })
            }
        }
    }

    pub(super) fn bring_in(&mut self, name: Name, by_option: bool) -> Result<(), Failure> {
        if self.people.iter().any(|person| tidy(person.name.as_str()) == tidy(name.as_str())) {
            return Err(format!(
                "{name} is already at this keyboard. Give each player their own name."
            )
            .into());
        }
        self.people.push(Person::new(name, by_option));
        self.knock_again();
        Ok(())
    }

    /// People enter one at a time, so the one at the door is always the last.
    pub(super) fn knock_again(&mut self) {
        let Some(person) = self.people.last_mut() else { return };
        person.link = LinkState::Entering;
        let knock = Knock {
            name: person.name.clone(),
            take_over: person.named_by_option,
            password: self.plan.password.clone().map(|password| password.value),
            pin: self.plan.pin.clone().map(|pin| pin.value),
        };
        self.effects.push(Effect::Enter(self.people.len() - 1, knock));
    }

    pub(super) fn name_in_use_here(&mut self, person: PersonId) {
        let name = &self.people[person].name;
        self.complain(format!(
            "{name} is in use in another window on this computer. Choose another name."
        ));
        self.plan.second_window = true;
        self.ask_for_another_name(None);
    }

    pub(super) fn ask_for_another_name(&mut self, offered: Option<Name>) {
        self.people.pop();
        self.plan.pin.take_if(|pin| !pin.as_option);
        self.dialog = Some(Dialog::Name { number: self.people.len() + 1, offered });
    }

    /// What was typed at a question is asked again. What came from an option ends the program.
    pub(super) fn turned_away(&mut self, person: PersonId, refusal: Refusal) {
        self.people[person].link = LinkState::AtTheDoor;
        let Person { name, named_by_option, .. } = &self.people[person];
        let ask_for_pin = Some(Dialog::Pin(name.clone()));
        let typed =
            |secret: &Option<Supplied<Secret>>| secret.as_ref().is_none_or(|it| !it.as_option);
        match &refusal {
            Refusal::PasswordNeeded | Refusal::WrongPassword if typed(&self.plan.password) => {
                self.dialog = Some(Dialog::Password);
            }
            Refusal::WrongPin if typed(&self.plan.pin) => self.dialog = ask_for_pin,
            Refusal::NameTaken { has_pin: true, .. } if !named_by_option => {
                self.dialog = ask_for_pin
            }
            Refusal::NameTaken { free, .. } | Refusal::NameReserved { free }
                if !named_by_option =>
            {
                self.ask_for_another_name(Some(free.clone()));
            }
            Refusal::NameTaken { has_pin: true, .. } => {
                return self
                    .fail(format!("{refusal} If the name is yours, give its PIN with --pin."));
            }
            _ => return self.fail(refusal),
        }
        let wants_secret = self.dialog.as_ref().is_some_and(Dialog::is_secret);
        match self.stranger_unheeded().filter(|_| wants_secret) {
            Some(address) => self.fail(secrets_withheld(address)),
            None => self.complain(refusal),
        }
    }

    /// A script cannot heed the warning about a different server, and would type its secret anyway.
    fn stranger_unheeded(&self) -> Option<&Address> {
        let Whereabouts::At { arrival, .. } = &self.whereabouts else { return None };
        arrival.stranger_at.as_ref().filter(|_| self.plan.piped && !self.plan.trust_new_server)
    }
}

fn different_server(address: &Address) -> String {
    format!("The server at {address} is a different one from last time.")
}

fn secrets_withheld(address: &Address) -> String {
    let warning = different_server(address);
    format!(
        "{warning} No password or PIN was sent. If the host started afresh, add --trust-new-server."
    )
}

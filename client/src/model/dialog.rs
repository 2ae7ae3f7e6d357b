//! The client's own questions, and what their answers do.

use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_protocol::{Name, Secret, TableCode, Text, tidy, yes_or_no};

use super::company::Invitation;
use super::plan::{IfRefused, Supplied};
use super::{Model, Place, Port, Recollection};
use crate::Failure;
use crate::command::{Errand, NewTable, Size};
use crate::discovery::Found;
use crate::link::Address;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Dialog {
    Start(Recollection),
    /// Which room to join, of those found or by its address.
    Rooms(Vec<Found>),
    /// What to do instead of hosting where something else listens.
    BusyPort(Address),
    /// Whether to send a secret to a server that is not the one that was here before.
    Trust,
    /// `number` counts the people at this keyboard from 1.
    Name {
        number: usize,
        offered: Option<Name>,
    },
    Password,
    Pin(Name),
    NewPin,
    Menu,
    Players,
    Target,
    Code,
    /// Whether to go back to a seat, or give it up for what the command asks.
    Resume(TableCode),
    Invitation(Invitation),
    /// Whether the host really means to quit.
    StopRoom,
    /// Whether to go on with a replay.
    Replay,
}

impl Dialog {
    pub(crate) fn question(&self) -> String {
        match self {
            Self::Start(_) | Self::Menu | Self::BusyPort(_) => "Choice".to_owned(),
            Self::Rooms(rooms) if rooms.is_empty() => {
                "Server address (Enter to look again)".to_owned()
            }
            Self::Rooms(_) => "Room number or server address (Enter for 1)".to_owned(),
            Self::Invitation(Invitation { code, game }) => {
                format!("Join {} at table {code}? (y/n)", game.name())
            }
            Self::StopRoom => "Stop the room and quit? (y/n)".to_owned(),
            Self::Replay => "Replay (Enter for the next step, a for all, q to stop)".to_owned(),
            Self::Trust => "Go on with this server? (y/n)".to_owned(),
            Self::Name { number, offered } => {
                let whose = if *number == 1 {
                    "Your name".to_owned()
                } else {
                    format!("Name of player {number}")
                };
                offered.as_ref().map_or(whose.clone(), |name| format!("{whose} (Enter for {name})"))
            }
            Self::Password => "Room password".to_owned(),
            Self::Pin(name) => format!("PIN for {name} (Enter to choose another name)"),
            Self::NewPin => "New PIN (Enter to go back)".to_owned(),
            Self::Players => "How many players (1 to 4)".to_owned(),
            Self::Target => format!("Target score (Enter for {USUAL_TARGET})"),
            Self::Code => "Table code (Enter to go back)".to_owned(),
            Self::Resume(code) => format!("Resume at table {code}, or leave it? (r/l)"),
        }
    }

    /// What to type, and what it chooses.
    pub(crate) fn choices(&self) -> Vec<(String, String)> {
        let numbered = |choices: Vec<String>, zero: &str| {
            let keys = (1..).map(|number: u32| number.to_string());
            keys.zip(choices).chain([("0".to_owned(), zero.to_owned())]).collect()
        };
        let fixed = |choices: &[&str]| {
            numbered(choices.iter().map(|&choice| choice.to_owned()).collect(), "Exit")
        };
        match self {
            Self::Start(Recollection { name, rooms }) => {
                let ways = [
                    "Play here, on this computer alone",
                    "Host for the room, and play too",
                    "Join a room that a classmate hosts",
                ]
                .map(str::to_owned);
                let recent =
                    rooms.iter().map(|(room, address)| format!("Back to {room} at {address}"));
                let mut choices: Vec<_> =
                    numbered(ways.into_iter().chain(recent).collect(), "Exit");
                choices.extend(
                    name.iter().map(|name| {
                        ("n".to_owned(), format!("Play under another name than {name}"))
                    }),
                );
                choices
            }
            Self::Menu => fixed(&["Craps", "Pig", "TwentyOne", "Join a table"]),
            Self::BusyPort(_) => fixed(&["Join that room", "Host on another port"]),
            Self::Rooms(rooms) => numbered(rooms.iter().map(Found::to_string).collect(), "Back"),
            _ => Vec::new(),
        }
    }

    pub(crate) fn is_secret(&self) -> bool {
        matches!(self, Self::Password | Self::Pin(_) | Self::NewPin)
    }
}

impl Model {
    /// Acts on an answer. After an error, nothing has changed and the question is asked again.
    pub(super) fn answer_dialog(&mut self, dialog: &Dialog, typed: &str) -> Result<(), Failure> {
        let choice = tidy(typed);
        match (dialog, choice.as_str()) {
            (
                Dialog::Start(_) | Dialog::Menu | Dialog::BusyPort(_),
                "0" | "exit" | "quit" | "q",
            ) => self.say_goodbye(),
            (Dialog::Menu, choice) => self.choose_from_menu(choice, typed)?,
            (Dialog::Players, choice) => {
                let size = Size {
                    seats: Some(if choice.is_empty() { "1" } else { choice }.parse()?),
                    ..Size::default()
                };
                self.plan.errand =
                    Some(Errand::Open(NewTable::TwentyOne { size, together: false }));
            }
            (Dialog::Target, "") => self.choose_target(USUAL_TARGET)?,
            (Dialog::Target, _) => self.choose_target(typed.parse()?)?,
            (Dialog::Code | Dialog::NewPin, "") => {}
            (Dialog::NewPin, _) => self.pin(typed.trim())?,
            (Dialog::Code, _) => {
                self.plan.errand =
                    Some(Errand::Join { code: typed.parse::<TableCode>()?.to_string() });
                self.plan.if_refused = IfRefused::AskAgain;
            }
            (Dialog::Resume(_), "r" | "resume" | "y" | "yes") => self.resume(),
            (Dialog::Resume(_), "l" | "leave") => self.leave_table(),
            (Dialog::Resume(_), _) => return Err("Type r to resume, or l to leave.".into()),
            (Dialog::Invitation(_), _) if yes_or_no(typed)? => self.accept("")?,
            (Dialog::Invitation(_), _) => self.plan.invitation = None,
            (Dialog::StopRoom, _) if yes_or_no(typed)? => self.say_goodbye(),
            (Dialog::StopRoom, _) => self.keep_hosting(),
            (Dialog::Replay, choice) => self.steer_replay(choice)?,
            _ => return self.answer_on_the_way_in(dialog, &choice, typed),
        }
        Ok(())
    }

    fn answer_on_the_way_in(
        &mut self,
        dialog: &Dialog,
        choice: &str,
        typed: &str,
    ) -> Result<(), Failure> {
        let secret = || Some(Supplied::typed(Secret::from(typed.to_owned())));
        match (dialog, choice) {
            (Dialog::Start(_), "1" | "play") => self.travel_to(Place::Solo),
            (Dialog::Start(_), "2" | "host") => self.travel_to(Place::Host(Port::AsConfigured)),
            (Dialog::Start(_), "3" | "join") => self.search(),
            (Dialog::Start(_), "n") => self.plan.new_name = true,
            (Dialog::Start(Recollection { rooms, .. }), number) => {
                let recent = number
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| rooms.get(number.checked_sub(4)?));
                self.travel_to(Place::Remote(
                    recent.ok_or_else(|| not_on_the_menu(typed))?.1.clone(),
                ));
            }
            (Dialog::BusyPort(address), "1" | "join") => {
                self.travel_to(Place::Remote(address.clone()))
            }
            (Dialog::BusyPort(_), "2" | "host") => self.travel_to(Place::Host(Port::Any)),
            (Dialog::Rooms(rooms), _) => self.choose_room(rooms, choice)?,
            (Dialog::Trust, _) if yes_or_no(typed)? => self.plan.trust_new_server = true,
            (Dialog::Trust, _) => self.say_goodbye(),
            (Dialog::Name { offered: Some(name), .. }, "") => self.bring_in(name.clone(), false)?,
            (Dialog::Name { .. }, _) => self.bring_in(typed.parse()?, false)?,
            (Dialog::Password, "") => {
                return Err("Type the password that the host gave you.".into());
            }
            (Dialog::Password, _) => {
                self.plan.password = secret();
                self.knock_again();
            }
            (Dialog::Pin(_), "") => self.ask_for_another_name(None),
            (Dialog::Pin(_), _) => {
                self.plan.pin = secret();
                self.knock_again();
            }
            _ => return Err(not_on_the_menu(typed)),
        }
        Ok(())
    }

    pub(super) fn say_goodbye(&mut self) {
        self.finish();
        // A host may yet choose to stay.
        if self.exit.is_some() {
            self.say("Goodbye.");
        }
    }
}

pub(super) fn not_on_the_menu(typed: &str) -> Failure {
    match Text::lossy(typed).as_str().trim() {
        "" => "Type the number of your choice.".into(),
        typed => format!("{typed} is not on the menu.").into(),
    }
}

//! The client's own questions, and what their answers do.

use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_protocol::{Name, Secret, TableCode, Text, tidy, yes_or_no};

use super::plan::Supplied;
use super::{Model, Place};
use crate::Failure;
use crate::command::{Errand, NewTable, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Dialog {
    Start,
    Address,
    /// Whether to send a secret to a server that is not the one that was here before.
    Trust,
    /// `number` counts the people at this keyboard from 1.
    Name {
        number: usize,
        offered: Option<Name>,
    },
    Password,
    Pin(Name),
    Menu,
    Players,
    Target,
    Code,
    /// Whether to go back to a seat, or give it up for what the command asks.
    Resume(TableCode),
}

impl Dialog {
    pub(crate) fn question(&self) -> String {
        match self {
            Self::Start | Self::Menu => "Choice".to_owned(),
            Self::Address => "Server address (Enter for this computer)".to_owned(),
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
            Self::Players => "How many players (1 to 4)".to_owned(),
            Self::Target => format!("Target score (Enter for {USUAL_TARGET})"),
            Self::Code => "Table code (Enter to go back)".to_owned(),
            Self::Resume(code) => format!("Resume at table {code}, or leave it? (r/l)"),
        }
    }

    /// What to type, and what it chooses.
    pub(crate) fn choices(&self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Start => &[("1", "Play here"), ("3", "Join a room"), ("0", "Exit")],
            Self::Menu => &[
                ("1", "Craps"),
                ("2", "Pig"),
                ("3", "TwentyOne"),
                ("4", "Join a table"),
                ("0", "Exit"),
            ],
            _ => &[],
        }
    }

    pub(crate) fn is_secret(&self) -> bool {
        matches!(self, Self::Password | Self::Pin(_))
    }
}

impl Model {
    /// Acts on an answer. After an error, nothing has changed and the question is asked again.
    pub(super) fn answer_dialog(&mut self, dialog: &Dialog, typed: &str) -> Result<(), Failure> {
        let secret = || Some(Supplied::typed(Secret::from(typed.to_owned())));
        match (dialog, tidy(typed).as_str()) {
            (Dialog::Start | Dialog::Menu, "0" | "exit" | "quit" | "q") => self.say_goodbye(),
            (Dialog::Start, "1" | "play" | "play here") => self.travel_to(Place::Solo),
            (Dialog::Start, "3" | "join") => self.dialog = Some(Dialog::Address),
            (Dialog::Start, _) => return Err(not_on_the_menu(typed)),
            (Dialog::Address, "") => self.travel_to(Place::Remote("localhost".parse()?)),
            (Dialog::Address, _) => self.travel_to(Place::Remote(typed.parse()?)),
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
            (Dialog::Menu, choice) => self.choose_from_menu(choice, typed)?,
            (Dialog::Players, choice) => {
                let seats = Some(if choice.is_empty() { "1" } else { choice }.parse()?);
                self.plan.errand = Some(Errand::Open(NewTable::TwentyOne {
                    size: Size { seats },
                    together: false,
                }));
            }
            (Dialog::Target, "") => self.choose_target(USUAL_TARGET),
            (Dialog::Target, _) => self.choose_target(typed.parse()?),
            (Dialog::Code, "") => {}
            (Dialog::Code, _) => {
                self.plan.errand =
                    Some(Errand::Join { code: typed.parse::<TableCode>()?.to_string() });
            }
            (Dialog::Resume(_), "r" | "resume" | "y" | "yes") => self.resume(),
            (Dialog::Resume(_), "l" | "leave") => self.leave_table(),
            (Dialog::Resume(_), _) => return Err("Type r to resume, or l to leave.".into()),
        }
        Ok(())
    }

    fn say_goodbye(&mut self) {
        self.say("Goodbye.");
        self.exit = Some(Ok(()));
    }
}

pub(super) fn not_on_the_menu(typed: &str) -> Failure {
    match Text::lossy(typed).as_str().trim() {
        "" => "Type the number of your choice.".into(),
        typed => format!("{typed} is not on the menu.").into(),
    }
}

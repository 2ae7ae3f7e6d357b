use jiff::tz::TimeZone;
use parlor_protocol::{Name, Secret};

use crate::command::{Destination, Place, RoomCommand};

/// What the command line asks for, and what the model needs to know of its surroundings.
#[derive(Clone, Debug)]
pub struct Startup {
    /// Failing to reach a place that is named here ends the program.
    pub place: Option<Place>,
    pub names: Vec<Name>,
    pub password: Option<Secret>,
    pub pin: Option<Secret>,
    pub trust_new_server: bool,
    /// The program ends when this is done.
    pub command: Option<RoomCommand>,
    /// Where to go again whenever a table has ended, in place of ending the program.
    pub repeat: Option<Destination>,
    /// A bot neither uses the name that is saved on this computer, nor replaces it.
    pub is_bot: bool,
    /// Input is not a terminal, so no one is there to weigh a surprise.
    pub piped: bool,
    /// The view is the full screen, and not plain mode.
    pub full_screen: bool,
    /// For the times in a player's history.
    pub time_zone: TimeZone,
}

impl Startup {
    /// Whether the program was started for a command that leads to no table.
    pub fn only_looks(&self) -> bool {
        self.command.as_ref().is_some_and(RoomCommand::only_looks)
    }

    /// The same surroundings, with none of the names, secrets or wishes of whoever typed the command.
    pub(crate) fn for_the_next_person(&self) -> Self {
        let (piped, full_screen, time_zone) =
            (self.piped, self.full_screen, self.time_zone.clone());
        Self { piped, full_screen, time_zone, ..Self::default() }
    }
}

impl Default for Startup {
    fn default() -> Self {
        Self {
            place: None,
            names: Vec::new(),
            password: None,
            pin: None,
            trust_new_server: false,
            command: None,
            repeat: None,
            is_bot: false,
            piped: false,
            full_screen: false,
            time_zone: TimeZone::UTC,
        }
    }
}

use std::path::PathBuf;

use parlor_protocol::{Entry, Intent, Name, Record, Request, Secret, Text, Token};

use crate::command::Place;

/// Someone at this keyboard, numbered from 0 in the order that they signed in.
pub type PersonId = usize;

/// Something that the model wants done.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Search,
    Connect(Place),
    SignIn(PersonId, Credentials),
    /// Keep this person's token under a new name too.
    CopyToken(PersonId, Name),
    /// Delete the token that no longer lets this person in, and stop going by its name.
    Forget(PersonId),
    /// End this person's link, and keep their token.
    HangUp(PersonId),
    /// Forget all that would let these people in again, and end their links once those have no more to say.
    SignOut(Vec<Name>),
    /// Forget every name and token that no other window is using.
    ForgetEveryone,
    /// Put the room, and any name, in the profile.
    Remember {
        name: Option<Name>,
        room: Text,
    },
    Send(PersonId, Request),
    OpenHostPage,
    /// Let the room that is hosted here outlast the program.
    LeaveRunning,
    /// Save a game in a new file.
    Export(PathBuf, Box<Record>),
}

/// One try at signing in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credentials {
    pub name: Name,
    /// Whether to go on even if another terminal on this computer is using the name.
    pub take_over: bool,
    pub password: Option<Secret>,
    pub pin: Option<Secret>,
    pub intent: Intent,
}

impl Credentials {
    /// What asks to come in under this token, at the start of a run and not as the host.
    pub fn entry(self, token: Token, run: u64) -> Entry {
        let Self { name, password, pin, intent, .. } = self;
        Entry { token, name, password, pin, host_key: None, run, intent }
    }
}

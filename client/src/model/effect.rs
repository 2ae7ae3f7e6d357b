use std::path::PathBuf;

use parlor_protocol::{Name, Record, Request, Secret, Text};

use super::command::Place;

/// Someone at this keyboard, numbered from 0 in the order that they signed in.
pub(crate) type PersonId = usize;

/// Something that the model wants done.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Search,
    Connect(Place),
    SignIn(PersonId, Credentials),
    /// Keep this person's token under a new name too.
    CopyToken(PersonId, Name),
    /// Delete the token that no longer lets this person in, and stop going by its name.
    Forget(PersonId),
    /// End every link, and forget all that would let these people in again.
    SignOut(Vec<Name>),
    /// Put the room, and any name, in the profile.
    Remember {
        name: Option<Name>,
        room: Text,
    },
    Send(PersonId, Request),
    OpenHostPage,
    /// Save a game in a new file.
    Export(PathBuf, Box<Record>),
}

/// One try at signing in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Credentials {
    pub(crate) name: Name,
    /// Whether to go on even if another terminal on this computer is using the name.
    pub(crate) take_over: bool,
    pub(crate) password: Option<Secret>,
    pub(crate) pin: Option<Secret>,
}

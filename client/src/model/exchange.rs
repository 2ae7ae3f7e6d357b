//! What the model is told, and what it asks for.

use std::path::PathBuf;

use parlor_protocol::{Name, Request, Text};

use super::{Arrival, Knock, PersonId, Place, Recollection};
use crate::Failure;
use crate::discovery::Found;
use crate::link::LinkEvent;

/// Something that has happened.
pub(crate) enum Input {
    Begin(Recollection),
    /// Any key, which shows that the player is not away.
    KeyPressed,
    /// The view wants the lobby's lists afresh.
    Browse,
    /// A whole line: an answer, or a slash command.
    Typed(String),
    /// Ctrl-C or the end of input, which keep any seat.
    Interrupted,
    /// The window has closed, or the system wants the program to end.
    Terminated,
    Found(Vec<Found>),
    Reached(Result<Arrival, Failure>),
    NameInUseHere(PersonId),
    Link(PersonId, LinkEvent),
    /// How writing a file went.
    Written(Result<PathBuf, Failure>),
    Failed(Failure),
}

/// Something that the model wants done.
pub(crate) enum Effect {
    Reach(Place),
    Enter(PersonId, Knock),
    Search,
    /// Keep this person's token under a new name too.
    Refile(PersonId, Name),
    Remember {
        name: Option<Name>,
        room: Text,
    },
    Send(PersonId, Request),
    /// Make a new file with this text.
    Write(PathBuf, String),
}

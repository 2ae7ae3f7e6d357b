use std::path::PathBuf;

use crate::command::Command;
use crate::effect::PersonId;
use crate::failure::Failure;
use crate::line::{Line, Tone};
use crate::link::LinkEvent;
use crate::servers::{FoundRoom, SavedProfile, ServerInfo};

/// Something that has happened.
pub enum Input {
    Begin(SavedProfile),
    Command(Command),
    /// A view's own answer to what was typed, such as the help.
    Tell(Vec<Line>),
    /// Any key, which shows that the player is not away.
    KeyPressed,
    /// The view wants the lobby's lists afresh.
    Refresh,
    /// The view has the ladder open, and wants it afresh.
    RefreshLadder,
    /// Ctrl-C or the end of input, which keep any seat.
    Interrupted,
    /// The window has closed, or the system wants the program to end.
    Terminated,
    Found(Vec<FoundRoom>),
    Connected(Result<ServerInfo, Failure>),
    /// Another terminal on this computer has the name that is signing in.
    NameInUse,
    /// This computer has forgotten those who were at the keyboard.
    SignedOut {
        was_the_server_told: bool,
    },
    Link(PersonId, LinkEvent),
    Exported(Result<PathBuf, Failure>),
    HostPageOpened {
        file: PathBuf,
        has_a_browser: bool,
    },
    /// The room that is hosted here will outlast the program.
    LeftRunning,
    /// Something else has ended the room that is hosted here.
    RoomEnded {
        was_killed: bool,
    },
    Failed(Failure),
}

impl Input {
    /// A command, or else the reason why what was typed is none.
    pub fn or_mistake(command: Result<Command, Failure>) -> Self {
        command.map_or_else(|why| Self::Tell(vec![Line::new(Tone::Alert, why)]), Self::Command)
    }
}

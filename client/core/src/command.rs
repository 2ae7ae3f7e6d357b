//! What a person can ask for. A typed line, a key and a form all become one of these.

use std::path::PathBuf;

use parlor_protocol::games::{GameKind, GameSettings};
use parlor_protocol::{
    Answer, Avatar, ClassName, GreedyChoice, Name, Order, PlayerId, RankedBy, Reaction, SeatCount,
    Secret, Settings, TableCode, Target, Text, UnixTime,
};
use parlor_view::{Action, TableOptions};
use serde::{Deserialize, Serialize};

use crate::link::Address;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Connect(ConnectChoice),
    SignIn(SignInAnswer),
    /// Give up any seat, and have this computer forget everyone at the keyboard.
    SignOut,
    AboutSigningOut(SignOutAnswer),
    InRoom(InRoom),
    /// Hide someone's chat, or show it again.
    Ignore(Name),
    /// Take the host's announcement off this screen.
    Dismiss,
    /// With no PIN, ask for one, which keeps it off the screen.
    SetPin(Option<Secret>),
    /// Show the rejoin code of this person at the keyboard, or else of the first.
    ShowCode(Option<Name>),
    /// Whether another device may have the name.
    HandOver(bool),
    /// Give up the seat, or whatever is on its way to one.
    Leave,
    /// Like [`Self::Leave`], but ask first even if nothing is in play.
    AskToLeave,
    /// Give up any seat, for this invitation or else the only one.
    AcceptInvitation(Option<TableCode>),
    /// The answer to a warning.
    Confirm(bool),
    /// Give up the seat, and end the program.
    Quit,
    /// End the program from a menu.
    Exit,
    OpenHostPage,
    /// The host has chosen not to stop the room after all.
    KeepHosting,
    /// The host quits, and the room goes on.
    LeaveRunning,
}

/// An answer on the way to a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectChoice {
    Go(Place),
    Search,
    Back,
    AskForClass,
    UseAnotherName,
    TrustNewServer,
}

/// An answer about who someone is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SignInAnswer {
    Name(Name),
    Password(Secret),
    Pin(Secret),
    AskTheHost,
    /// Go back from a question about a PIN, or from waiting for the host.
    Back,
}

/// An answer from someone who is about to sign out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SignOutAnswer {
    GoOn,
    Stay,
    ShowCode,
}

/// What can be asked for only in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InRoom {
    Lobby(LobbyChoice),
    Run(RoomCommand),
    Table(TableCommand),
    /// Open a table like the last one.
    PlayAgain,
    /// Take the people of this table, or of the last one, to a new one.
    Invite(TableOptions),
    Say(Text),
    React(Reaction),
    ChooseAvatar(Avatar),
    ListVisitors,
    Order(Order),
    Replay(ReplayStep),
    StayOrBank(GreedyChoice),
}

/// What is asked of the table that one is at, or was at last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableCommand {
    Answer(Answer),
    Start,
    /// Take a free seat at the table that is being watched.
    Sit,
    /// Bring new money, for whoever at this keyboard has run out.
    Rebuy,
    Hint,
    /// Review the game of this person at the keyboard, or else of the first who has a result.
    Review(Option<Name>),
    Remove(PlayerId),
    Invite(TableOptions),
    /// Like [`Self::Invite`], for anyone whose game has ended.
    Regroup(GameSettings),
}

/// An answer to the menu, or to a question that it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyChoice {
    Game(GameKind),
    JoinByCode,
    Run(RoomCommand),
    Players(SeatCount),
    Target(Target),
    Code(TableCode),
    Resume,
    GiveUpSeat,
    DeclineInvitation(TableCode),
    Back,
}

/// Something to do in a room. It can be given on the command line, or typed at the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomCommand {
    Go(Destination),
    ListTables,
    Look(Lookup),
    /// Enter the tournament, or with `false` withdraw.
    SignUp(bool),
    /// Play Greedy Pig, or wait for the host to start it.
    Greedy,
}

/// A table to go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Open(TableOptions),
    /// A new table, with nothing left to choose.
    Reopen(Settings),
    /// A new table for the people of an earlier one.
    Regroup {
        from: TableCode,
        game: GameSettings,
    },
    Join(TableCode),
    Watch(TableCode),
    /// Any free seat, or else a new table.
    Quick,
}

/// Something to look up. It leaves any seat as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    History {
        before: Option<u32>,
    },
    Replay {
        game: u32,
    },
    Export {
        game: u32,
        file: PathBuf,
    },
    Standings {
        csv: bool,
        by: RankedBy,
        since: Option<UnixTime>,
    },
    /// The one with this number, or else the latest.
    Tournament {
        number: Option<u32>,
        csv: bool,
    },
    Tournaments {
        csv: bool,
    },
    Ladder(LadderForm),
    /// Enter a bot's answers, as bits, and see where that puts it.
    Submit {
        answers: Vec<u8>,
    },
}

/// How to show the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LadderForm {
    Whole,
    OwnEntry,
    Json,
    Csv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayStep {
    Next,
    All,
    Stop,
}

/// Where to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Solo,
    Remote(Address),
    /// If no class is given here, the command line decides.
    Host(Port, Option<ClassName>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Port {
    AsConfigured,
    Any,
}

impl Command {
    /// The command that takes up an offer. An invitation also needs a game, so it has none.
    pub fn for_offer(action: Action) -> Option<Self> {
        Some(match action {
            Action::Open(settings) => Destination::Reopen(settings).into(),
            Action::Start => TableCommand::Start.into(),
            Action::Sit(code) => Destination::Join(code).into(),
            Action::Watch(code) => Destination::Watch(code).into(),
            Action::Rebuy(_) => TableCommand::Rebuy.into(),
            Action::Hint => TableCommand::Hint.into(),
            Action::Review(_) => TableCommand::Review(None).into(),
            Action::Invite => return None,
            Action::Regroup { from, game } => Destination::Regroup { from, game }.into(),
            Action::Remove(player) => TableCommand::Remove(player).into(),
            Action::Leave => Self::Leave,
            Action::SignUp => RoomCommand::SignUp(true).into(),
            Action::Withdraw => RoomCommand::SignUp(false).into(),
        })
    }
}

impl RoomCommand {
    /// Whether it leads to no table.
    pub fn only_looks(&self) -> bool {
        matches!(self, Self::ListTables | Self::Look(_) | Self::SignUp(false))
    }

    /// Whether its output is for a program to read, so that all else belongs on standard error.
    pub fn prints_data(&self) -> bool {
        matches!(
            self,
            Self::Look(
                Lookup::Standings { csv: true, .. }
                    | Lookup::Tournament { csv: true, .. }
                    | Lookup::Tournaments { csv: true }
                    | Lookup::Ladder(LadderForm::Json | LadderForm::Csv)
            )
        )
    }
}

/// So that a view need not spell out the wrapping.
macro_rules! into_command {
    ($($from:ty => $wrap:expr),* $(,)?) => {
        $(impl From<$from> for Command {
            fn from(inner: $from) -> Self {
                $wrap(inner).into()
            }
        })*
    };
}

into_command! {
    ConnectChoice => Command::Connect,
    SignInAnswer => Command::SignIn,
    InRoom => Command::InRoom,
    LobbyChoice => InRoom::Lobby,
    RoomCommand => InRoom::Run,
    TableCommand => InRoom::Table,
    Answer => TableCommand::Answer,
    ReplayStep => InRoom::Replay,
    GreedyChoice => InRoom::StayOrBank,
    Destination => RoomCommand::Go,
    Lookup => RoomCommand::Look,
}

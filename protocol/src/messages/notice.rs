use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::games::GameSettings;
use crate::values::avatar::Avatar;
use crate::values::code::TableCode;
use crate::values::id::{LineNumber, Player, PlayerId};
use crate::values::name::Name;
use crate::values::reaction::Reaction;
use crate::values::text::Text;
use crate::words::counted::counted;

/// News that is not part of any table's history. `Display` words it for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, TS)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    #[error("{} left to answer.", counted(*seconds, "second"))]
    Hurry { seconds: u32 },
    #[error("The server cannot save, so play is paused. Ask the host to check the disk for space.")]
    CannotSave,
    #[error("The server can save again. Play goes on.")]
    SavingAgain,
    /// No name holds a colon, so no other line can pass for this one or the next.
    #[error("[chat] {}: {text}", from.name.in_a_line())]
    Chat { from: Player, text: Text, number: LineNumber },
    /// It stands until it is replaced or ended, and is sent again to whoever arrives.
    #[error("[host]: {0}")]
    Announcement(Text),
    #[error("{} invites you to {game}, at table {code}.", from.in_a_line())]
    Invitation { from: Name, code: TableCode, game: GameSettings },
    #[error("The host has renamed you {0}.")]
    Renamed(Name),
    #[error("[tournament]: {0}")]
    Tournament(Text),
    /// A bet that the player left behind has been settled. `Leave` says that this has been seen.
    #[error("{}", Vec::from_iter(.0.lines.iter().map(Text::as_str)).join(" "))]
    Parting(Parting),
    #[error("Your invitation to table {0} has ended, since the table is full or closed.")]
    InvitationEnded(TableCode),
    /// The heading of a tournament that the player could sign up for.
    #[error("[tournament]: {0}.")]
    TournamentOpen(Text),
    /// Something that the host should see to, or a loss of what the server stores.
    #[error("[server]: {0}")]
    Warning(Text),
    /// The host would give the player's name to the device whose request has this number.
    #[error(
        "Another device has asked the host for your name, and shows the number {0}. Is it yours?"
    )]
    NameClaimed(u32),
    /// For a client that shows what was said earlier, under the speaker's name.
    #[error("A player is now called {0}.")]
    NameChanged(Player),
    /// With the host's words, if any. It is sent again to whoever arrives.
    #[error("The host has paused the room{}", .0.as_ref().map_or(".".to_owned(), |it| format!(": {it}")))]
    Paused(Option<Text>),
    #[error("Play goes on.")]
    Resumed,
    #[error("The host has taken the announcement down.")]
    AnnouncementEnded,
    /// Something that the host has just done, which needs saying only once.
    #[error("[host]: {0}")]
    News(Text),
    /// A client that still shows any of these lines takes it off the screen.
    #[error("The host has removed some chat.")]
    LinesRemoved(Vec<LineNumber>),
    #[error("The host has muted you, so no one sees your chat.")]
    Muted,
    #[error("The host lets you chat again.")]
    Unmuted,
    /// For someone who comes back, and may not have seen the goodbye.
    #[error("The host sent you out of the room earlier, which ended any game of yours.")]
    WasKicked,
    /// All that players have chosen, on arriving, and from then on each new choice.
    #[error("Players have chosen their faces.")]
    Avatars(Vec<(PlayerId, Avatar)>),
    #[error("[reaction] {}: {reaction}", from.name.in_a_line())]
    Reaction { from: Player, reaction: Reaction },
    #[error("{} says no to the invitation.", .0.name.in_a_line())]
    Declined(Player),
    /// While it is `true`, no device makes a sound. That is sent again to whoever arrives.
    #[error("The host has {}.", if *.0 { "silenced the room" } else { "allowed sound again" })]
    Silenced(bool),
}

/// How a table ended for someone who has left it, in case they did not see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Parting {
    pub table: TableCode,
    pub lines: Vec<Text>,
}

impl Notice {
    /// Whether this is for one player, and not for all who are in the same place.
    pub fn is_personal(&self) -> bool {
        matches!(
            self,
            Self::Hurry { .. }
                | Self::Muted
                | Self::Unmuted
                | Self::WasKicked
                | Self::Renamed(_)
                | Self::Parting(_)
                | Self::NameClaimed(_)
        )
    }
}

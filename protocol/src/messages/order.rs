use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::greedy::GreedyOrder;
use crate::values::code::TableCode;
use crate::values::id::LineNumber;
use crate::values::name::Name;
use crate::values::number::{MatchRounds, Minutes, Rounds, Target};
use crate::values::text::Text;

/// Something that only the host may ask for. The reply is a report of what was done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Announce(Text),
    Mute {
        name: Name,
        muted: bool,
    },
    Rename {
        name: Name,
        to: Name,
    },
    /// Takes a player out of their seat and the room. They may come back.
    Kick(Name),
    Ban {
        name: Name,
        banned: bool,
    },
    /// Reports a player's address and who shares it, and changes nothing.
    Trace(Name),
    BanAddress {
        address: IpAddr,
        banned: bool,
    },
    /// Reports the bans and switches that are in force.
    Restrictions,
    AllowChat(bool),
    AllowNewNames(bool),
    CloseTable(TableCode),
    /// The next person to claim this name gets it, with its seat and history.
    Release(Name),
    ReleaseAllOffline,
    /// Reports how busy the server is.
    Status,
    /// Lets people sign up for a tournament at Pig.
    OpenTournament {
        target: Target,
        rounds: Rounds,
    },
    StartTournament,
    /// Stops at once. A round that is under way is dropped, as are a timed tournament's unfinished games.
    EndTournament,
    /// Lets people sign up for a tournament of TwentyOne matches, each of `length` rounds.
    OpenMatchTournament {
        length: MatchRounds,
        rounds: Rounds,
    },
    /// Stops at once between rounds, and otherwise does as is said.
    EndTournamentEarly(EarlyEnd),
    /// Takes a player out of the tournament, or with `false` lets them back in.
    RemoveEntrant {
        name: Name,
        removed: bool,
    },
    /// Erases a player for good. In the games that they were in, they become `Former player`.
    Forget(Name),
    /// Switches the word filter on names and chat.
    FilterWords(bool),
    /// Lets a name past the word filter.
    AllowName(Name),
    /// Gives names back to those who have asked the host for them.
    LetIn(Claimants),
    TurnAway(Claimants),
    /// Voids a player's PIN and rejoin code.
    ResetPin(Name),
    /// Makes one player of two, with the results of both and the name `into`.
    Merge {
        name: Name,
        into: Name,
    },
    /// Says which student on the class list a player is.
    Link {
        name: Name,
        student: Text,
    },
    Unlink(Name),
    /// Reports who on the class list is not here, and who is here and not on it.
    Missing,
    /// Stops every clock and refuses every move, with words for everyone to see meanwhile.
    Pause(Option<Text>),
    Resume,
    /// Ends the announcement.
    TakeDown,
    /// Takes a line of this player's chat off every screen. With no number, it is their latest.
    RemoveLine {
        name: Name,
        number: Option<LineNumber>,
    },
    /// With `false`, every page and terminal is silent.
    AllowSound(bool),
    Greedy(GreedyOrder),
    /// Lets people sign up for a timed tournament at Pig.
    OpenTimedTournament {
        target: Target,
        minutes: Minutes,
    },
    Ladder(LadderOrder),
}

/// What the host can do to the ladder of Pig bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LadderOrder {
    Open,
    /// It is still shown, and takes no more bots.
    Close,
    /// Erases every entry and attempt, and opens it.
    Reset,
}

/// Which of those who have asked the host for a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Claimants {
    All,
    Named(Name),
    /// The one whose screen shows this number.
    Numbered(u32),
}

/// What to do about a round that is under way, when the host wants its tournament to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum EarlyEnd {
    /// Changes nothing, and reports what would count either way.
    Ask,
    /// Makes it the last round. In a timed tournament, the time is then up.
    FinishRound,
}

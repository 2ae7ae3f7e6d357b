use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::goodbye::Goodbye;
use crate::values::code::TableCode;
use crate::values::money::{Money, Stake};
use crate::values::name::Name;
use crate::values::number::Target;
use crate::values::text::Text;

/// Why the server says no, worded for the player. A refusal changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, TS)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("The server is full. Try again in a while.")]
    ServerFull,
    #[error("Too many tries. Wait {seconds} seconds.")]
    SlowDown { seconds: u32 },
    #[error("That name is in use here. {free} is free.")]
    NameTaken { free: Name, has_pin: bool },
    #[error("That name is reserved for the house. {free} is free.")]
    NameReserved { free: Name },
    #[error(
        "That is not the PIN or rejoin code for this name. Try again, or ask the host to let you in."
    )]
    WrongPin,
    #[error("A PIN has 4 to 64 characters. Choose a longer or shorter one.")]
    PinLength,
    #[error("This room has a password. Ask the host for it.")]
    PasswordNeeded,
    #[error("That is not the room's password. Ask the host for it.")]
    WrongPassword,
    #[error("There is no table {code}. Check the code, or list the tables.")]
    NoSuchTable { code: TableCode },
    #[error("Table {code} is full. Join another, or open your own.")]
    TableFull { code: TableCode },
    #[error("The seats at table {code} are reserved. Join another, or open your own.")]
    SeatsReserved { code: TableCode },
    #[error("The server is full of tables. Join one instead.")]
    TooManyTables,
    #[error("You already sit at table {code}. Leave it first.")]
    AlreadySeated { code: TableCode },
    #[error("You are not seated at a table. Open or join one first.")]
    NotSeated,
    #[error("The table has already started.")]
    AlreadyStarted,
    #[error("This game needs every seat taken. Wait for another player, or /leave.")]
    NeedsFullTable,
    #[error("Only the opener can start this soon. You can in {seconds} seconds.")]
    TooSoonToStart { seconds: u32 },
    #[error("That question is no longer open, so your answer changed nothing.")]
    Stale,
    #[error("It is not your turn. Wait to be asked.")]
    NotYourTurn,
    #[error("That does not answer the question you were asked.")]
    NotOffered,
    #[error("You have {bank}; bet that or less.")]
    BetOverBank { bank: Money },
    #[error("You can rebuy only at TwentyOne, when your bank is empty, and never in a match.")]
    NoRebuy,
    #[error("The server could not save that, so it did not count. Tell the host, and try again.")]
    NotSaved,
    #[error("The server has a fault, and nothing changed. Tell the host.")]
    Fault,
    #[error("This server does not know that request. Ask the host to upgrade it.")]
    Unsupported,
    #[error("The server could not read that: {0}")]
    Malformed(Text),
    #[error("The host has banned this name or address from the room. Talk to them.")]
    Banned,
    #[error(
        "This room is closed to new names. Use the name you had here, or ask the host to open it."
    )]
    ClosedToNewNames,
    #[error("Only the host can do that. On the host's computer, start parlor with --admin.")]
    NotHost,
    #[error("That is not this room's host key. Use the host.key in the server's data folder.")]
    WrongHostKey,
    #[error("No one here is called {name}. /who lists the names.")]
    NoSuchPlayer { name: Name },
    #[error("That name is taken or reserved. Choose another.")]
    NameUnavailable,
    #[error(
        "That player is connected, so their token is not lost. /kick them first if it is the wrong person."
    )]
    StillConnected,
    #[error("You cannot do that to yourself. Name someone else.")]
    NotOnYourself,
    #[error("The host has switched chat off.")]
    ChatIsOff,
    #[error("The host has muted you. Talk to them.")]
    Muted,
    #[error("A line of chat has 1 to {} characters.", Text::MAX_CHARS)]
    ChatLength,
    #[error("That is too fast: at most 5 lines in 10 seconds. Say it again in a moment.")]
    ChatTooFast,
    #[error("Only the table's opener can do that.")]
    NotOpener,
    #[error("A round is under way. Do that when it ends.")]
    MidRound,
    #[error("The opener has removed you from that table. Join another, or open your own.")]
    RemovedFromTable,
    #[error("{}", Goodbye::Replaced)]
    Replaced,
    #[error("This server has no such game that you may see. /history lists yours.")]
    NoSuchRound,
    #[error(
        "Pig is solved for targets up to {0} only. Choose a target of {0} or less.",
        Target::HIGHEST_SOLVED
    )]
    Unsolved,
    #[error("Hints are off at this table. For a game that has them, open one with pig --hints.")]
    HintsAreOff,
    #[error("There is nothing to review yet. Finish a game or a round first.")]
    NothingToReview,
    #[error("No tournament is open. The host can open one with /open-tournament.")]
    NoTournament,
    #[error("A tournament is under way. Let it finish, or stop it with /end-tournament.")]
    TournamentUnderWay,
    #[error("The tournament is full. You can still watch its games.")]
    TournamentFull,
    #[error("A tournament needs two players. Wait for more to sign up.")]
    TooFewEntrants,
    #[error(
        "The host has released the name that this device had, for its owner to claim. If that is you, type it again."
    )]
    Released,
    #[error(
        "Your games fill the {mebibytes} MiB that this server keeps for one player, so you cannot begin another. Tell the host."
    )]
    OverQuota { mebibytes: u32 },
    #[error("The least bet is {least}; bet that or more.")]
    BetUnderLeast { least: Stake },
    #[error("The last games have begun, so it is too late to play. You can watch them.")]
    TooLateToEnter,
    #[error("The host has taken you out of this tournament. Talk to them.")]
    RemovedFromTournament,
    #[error("There is no tournament {number}. /tournament list shows them all.")]
    NoSuchTournament { number: u32 },
    #[error("{name} has not signed up for the tournament. Check the name on the board.")]
    NotAnEntrant { name: Name },
    #[error(
        "The room's word filter stops that name. Choose another, or ask the host to allow it if it is your real name."
    )]
    RudeName,
    #[error("The room's word filter stopped that line, so no one saw it. Put it another way.")]
    RudeChat,
    #[error(
        "This room no longer knows you: the host has opened another class, or erased your name. Come in afresh."
    )]
    NoLongerKnown,
    #[error("The host has opened another class here. Come in afresh if it is yours.")]
    OtherClass,
    #[error("{}", Goodbye::Moved)]
    Moved,
    #[error("Waiting for the host to let you in. Your number is {number}.")]
    AwaitingHost { number: u32 },
    #[error("You have not been given that name. Talk to the host, or choose another.")]
    ClaimRefused,
    #[error("To replace a PIN, give the old one. If you have forgotten it, the host can reset it.")]
    OldPinNeeded,
    #[error("That is not your old PIN. If you have forgotten it, the host can reset it.")]
    WrongOldPin,
    #[error("This connection is only for looking things up. Start again to play.")]
    OnlyLooking,
    #[error(
        "{name} has a seat, or is in the tournament or Greedy Pig. Wait until they have finished, or send them out."
    )]
    StillPlaying { name: Name },
    #[error(
        "The class list has no one free who fits {student}. Check the spelling, or give more of the name."
    )]
    NotOnTheList { student: Text },
    #[error(
        "That looks like a rejoin code. Type your name first, and the code when you are asked for it."
    )]
    NameIsACode,
    #[error("The host has paused the room. Try again when play goes on.")]
    Paused,
    #[error("An announcement needs some words. Type them first.")]
    EmptyAnnouncement,
    #[error("The server could not save that. Make room on its disk, and try again.")]
    OrderNotSaved,
    #[error("The latest chat has no such line by {name}.")]
    NoSuchLine { name: Name },
    #[error("That is too many reactions at once. Send the next in a moment.")]
    ReactsTooFast,
    #[error("Reactions go to a table. Join or watch one first.")]
    NoTableToReactTo,
    #[error("You have changed your face many times. Try again in a moment.")]
    ChangesAvatarTooFast,
    #[error("No game of Greedy Pig is under way. Only the host can start one.")]
    NoGreedy,
    #[error("Greedy Pig is under way. Let it finish, or stop it with /end-greedy.")]
    GreedyUnderWay,
    #[error("This game of Greedy Pig has no room for you. Watch the board, and join the next.")]
    GreedyFull,
    #[error("There is no finished game of Greedy Pig with the number {number}.")]
    NoSuchGreedy { number: u32 },
    #[error("That came after the choices were shown, so it does not count.")]
    TooLateToChoose,
    #[error("You have chosen already, and a choice cannot be changed.")]
    AlreadyChosen,
    #[error("You are not standing. Wait for the next round.")]
    NotStanding,
    #[error("The host has closed the ladder, so it takes no more bots.")]
    LadderClosed,
    #[error("The ladder is full. Ask the host to start it afresh, or to split the class.")]
    LadderFull,
    #[error("That is too many bots in a short time. Submit it again in {seconds} s.")]
    TooManyAttempts { seconds: u32 },
    #[error("What arrived is not one answer for each position. Submit the bot again.")]
    PartOfABot,
    #[error("The bot is waiting to be ranked. Ask again.")]
    StillRanking,
}

//! What there is to know about a game before a table of it exists, and what can be chosen for one.

use std::fmt;

use parlor_protocol::games::pig::{Strategy, USUAL_TARGET};
use parlor_protocol::games::{GameKind, GameSettings};
use parlor_protocol::{MatchRounds, SeatCount, Target};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::computer::Computer;

/// A game's entry in every menu, form and list of commands.
#[derive(Debug)]
pub struct GameInfo {
    pub name: &'static str,
    /// The command that opens a table, which is also the game's name in JSON.
    pub word: &'static str,
    pub aliases: &'static [&'static str],
    /// What chooses it at the menu. 4 and 0 are taken.
    pub menu_key: char,
    pub motto: &'static str,
    /// The game in one sentence.
    pub summary: &'static str,
    pub rules: &'static [&'static str],
    /// What can be chosen for a table, besides its privacy.
    pub fields: &'static [Field],
    /// Fills in the defaults. It gives nothing while the target is missing.
    pub(super) settings: fn(&TableOptions, Keyboard) -> Option<GameSettings>,
}

/// Something that can be chosen for a new table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Match,
    Rounds,
    Seats,
    Together,
    Target,
    Rival,
    WinnerStays,
    Hints,
    Private,
}

/// A [`Field`] with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Match(bool),
    Rounds(MatchRounds),
    Seats(SeatCount),
    Together(bool),
    Target(Target),
    Rival(Rival),
    WinnerStays(bool),
    Hints(bool),
    Private(bool),
}

/// Who plays the other side. In JSON it is `person`, or the name of a strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Rival {
    Person,
    #[serde(untagged)]
    Computer(Strategy),
}

/// A table to open, with whatever has been chosen so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableOptions {
    pub kind: GameKind,
    pub is_match: bool,
    pub rounds: MatchRounds,
    pub seats: Option<SeatCount>,
    pub together: bool,
    pub target: Option<Target>,
    pub rival: Option<Rival>,
    pub winner_stays: bool,
    pub hints: bool,
    pub private: bool,
}

/// The seats of a table that people are invited to, before any are added for them.
pub const FEWEST_IN_A_GROUP: SeatCount = SeatCount::clamped(2);

/// Who opens a table, which decides its defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyboard {
    /// How many people share it.
    pub people: SeatCount,
    /// No one else can reach the server.
    pub solo: bool,
}

impl GameInfo {
    /// All that can be chosen for a table, its privacy included.
    pub fn all_fields(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().copied().chain([Field::Private])
    }
}

impl Setting {
    /// What it means, where its words alone would not say.
    pub fn note(self) -> Option<&'static str> {
        let Self::Rival(Rival::Computer(strategy)) = self else { return None };
        Some(Computer::of(strategy).habit)
    }
}

/// The value alone, as it reads after its row's label.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Match(true) => f.pad("a match, with a winner"),
            Self::Match(false) => f.pad("as long as you like"),
            Self::Rounds(rounds) => rounds.fmt(f),
            Self::WinnerStays(true) => f.pad("winner stays, others queue"),
            Self::WinnerStays(false) => f.pad("a rematch"),
            Self::Seats(seats) => seats.fmt(f),
            Self::Target(target) => target.fmt(f),
            Self::Rival(Rival::Computer(strategy)) => {
                let (name, level) = (strategy.nickname(), Computer::of(strategy).level);
                write!(f, "the {name} computer ({level})")
            }
            Self::Rival(Rival::Person) => f.pad("a person"),
            Self::Together(true) => f.pad("together"),
            Self::Together(false) => f.pad("one at a time"),
            Self::Hints(true) => f.pad("on"),
            Self::Hints(false) => f.pad("off"),
            Self::Private(true) => f.pad("only with the code"),
            Self::Private(false) => f.pad("anyone"),
        }
    }
}

impl TableOptions {
    /// With nothing chosen yet.
    pub fn new(kind: GameKind) -> Self {
        let (seats, target, rival) = (None, None, None);
        let [is_match, together, winner_stays, hints, private] = [false; _];
        let rounds = MatchRounds::USUAL;
        Self {
            kind,
            is_match,
            rounds,
            seats,
            together,
            target,
            rival,
            winner_stays,
            hints,
            private,
        }
    }

    /// The same, but for one choice.
    pub fn with(mut self, setting: Setting) -> Self {
        match setting {
            Setting::Match(is_match) => self.is_match = is_match,
            Setting::Rounds(rounds) => self.rounds = rounds,
            Setting::WinnerStays(winner_stays) => self.winner_stays = winner_stays,
            Setting::Seats(seats) => self.seats = Some(seats),
            Setting::Together(together) => self.together = together,
            Setting::Target(target) => self.target = Some(target),
            Setting::Rival(rival) => self.rival = Some(rival),
            Setting::Hints(hints) => self.hints = hints,
            Setting::Private(private) => self.private = private,
        }
        self
    }

    /// Fills in the defaults. It gives nothing while the game needs a target and has none.
    pub fn settings(&self, keyboard: Keyboard) -> Option<GameSettings> {
        (GameInfo::of(self.kind).settings)(self, keyboard)
    }

    /// The settings to invite people to. The server adds a seat for each who could come.
    pub fn for_a_group(mut self, keyboard: Keyboard) -> GameSettings {
        self.seats.get_or_insert(FEWEST_IN_A_GROUP);
        self.target.get_or_insert(USUAL_TARGET);
        self.settings(keyboard).expect("only a target can be missing")
    }

    /// Whether these could be the options that opened a table of `game`.
    pub fn describe(&self, game: GameSettings, keyboard: Keyboard) -> bool {
        let chosen = Self { target: self.target.or(game.target()), ..*self };
        chosen.settings(keyboard) == Some(game)
    }

    /// The seats that were chosen, or else the usual number, and never too few for the keyboard.
    pub fn seats(&self, keyboard: Keyboard) -> SeatCount {
        let usual = if keyboard.solo { SeatCount::MIN } else { SeatCount::MAX };
        self.seats.unwrap_or(usual).max(keyboard.people)
    }

    /// The rival that was chosen. Otherwise it is a person, if there could be one.
    pub fn rival(&self, keyboard: Keyboard) -> Rival {
        let has_no_one = keyboard.is_alone() && !self.winner_stays;
        let usual = if has_no_one { Rival::Computer(Strategy::default()) } else { Rival::Person };
        self.rival.unwrap_or(usual)
    }
}

impl Keyboard {
    /// One person, in a room that others can reach.
    pub const ONLINE: Self = Self { people: SeatCount::MIN, solo: false };

    /// Whether one person has been named, and no one else can come.
    pub fn is_alone(self) -> bool {
        self.solo && self.people == SeatCount::MIN
    }
}

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use parlor_protocol::games::pig::Strategy;
use parlor_protocol::games::twentyone::Dealing;
use parlor_protocol::games::{GameSettings, craps, pig, twentyone};
use parlor_protocol::{SeatCount, Target, UnixTime};

use crate::bots::{ArenaOptions, BotOptions};
use crate::odds::Odds;
use crate::sheets;

#[derive(Clone, Debug, Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Errand(Errand),
    /// Serve the room from this terminal, and play too
    Host,
    /// List the servers found on this network
    Servers,
    /// Show the exact odds of a position, with no server
    Odds(Odds),
    /// Rank Pig bots by their exact chances against each other, with no server
    Arena(ArenaOptions),
    /// Seat a Pig bot on a server, for others to play against
    Bot(BotOptions),
    /// Check an exported game's draws and rules, with no server
    Verify {
        /// A file from: parlor history N --export FILE
        file: PathBuf,
    },
    /// Print a script that completes commands and options in your shell
    Completions { shell: clap_complete::Shell },
}

/// Something to do in a room. It can be given on the command line, or typed at the menu.
#[derive(Clone, Debug, PartialEq, Eq, Subcommand)]
pub(crate) enum Errand {
    #[command(flatten)]
    Open(NewTable),
    /// Sit down at a table
    Join {
        /// The table's code, such as KQ7M
        code: String,
    },
    /// Watch a table, and take a free seat from there if you like
    Watch {
        /// The table's code, such as KQ7M
        code: String,
    },
    /// Take any free seat, or else open a TwentyOne table
    Quick,
    /// Quick play, once the tables have been listed.
    #[command(skip)]
    FreeSeat,
    #[command(flatten)]
    Look(Lookup),
    /// Show how the tournament stands, or join or leave it
    Tournament {
        step: Option<Entering>,
        /// Print the standings for a spreadsheet
        #[arg(long, conflicts_with = "step")]
        csv: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Entering {
    /// Sign up, and wait to be seated
    Join,
    /// Withdraw. Your results so far stand
    Leave,
}

/// Something to look up. It leaves any seat as it is.
#[derive(Clone, Debug, PartialEq, Eq, Subcommand)]
pub(crate) enum Lookup {
    /// List the open tables
    Tables,
    /// List your games, or replay or export one
    History {
        /// The number of a game to replay, step by step
        #[arg(value_parser = clap::value_parser!(u32).range(1..u32::MAX.into()))]
        game: Option<u32>,
        /// Save the game as JSON instead, for parlor verify
        #[arg(long, value_name = "FILE", requires = "game")]
        export: Option<PathBuf>,
        /// List the games before this number
        #[arg(long, value_name = "N", conflicts_with = "game")]
        before: Option<u32>,
    },
    /// Show everyone's wins, ties and losses
    Standings {
        /// Print them for a spreadsheet
        #[arg(long)]
        csv: bool,
        /// Count games from this day on: today, 2026-09-01 or 2026-09-01T14:00
        #[arg(long, value_name = "DATE", value_parser = sheets::read_date)]
        since: Option<UnixTime>,
    },
}

impl Errand {
    /// Whether it only looks something up, and leads to no table.
    pub(crate) fn only_looks(&self) -> bool {
        matches!(self, Self::Look(_) | Self::Tournament { step: None | Some(Entering::Leave), .. })
    }

    /// Whether its output is for a program to read, so that all else belongs on standard error.
    pub(crate) fn prints_data(&self) -> bool {
        matches!(
            self,
            Self::Look(Lookup::Standings { csv: true, .. }) | Self::Tournament { csv: true, .. }
        )
    }
}

/// A table to open, with whatever has been chosen so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Subcommand)]
pub(crate) enum NewTable {
    /// Open a TwentyOne table and sit down
    #[command(name = "twentyone", alias = "21")]
    TwentyOne {
        #[command(flatten)]
        size: Size,
        /// All bet at once, and the dealer plays one hand against everyone
        #[arg(long)]
        together: bool,
    },
    /// Open a Pig table and sit down
    Pig {
        /// The score that wins, 1 to 1000 [default: ask]
        #[arg(long, value_name = "N")]
        target: Option<Target>,
        /// Play the computer: hold10 (the default), hold20 or perfect
        #[arg(long, value_name = "STRATEGY", num_args = 0..=1, default_missing_value = "hold10")]
        computer: Option<Strategy>,
        /// Play a person; with --solo, someone else at this keyboard
        #[arg(long, conflicts_with = "computer")]
        person: bool,
        /// Let two people ask for hints; against the computer, you always may
        #[arg(long)]
        hints: bool,
        #[command(flatten)]
        privacy: Privacy,
    },
    /// Open a Craps table and sit down
    Craps {
        #[command(flatten)]
        size: Size,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Args)]
pub(crate) struct Size {
    /// How many can sit down, 1 to 4 [default: 4, or 1 with --solo]
    #[arg(long, value_name = "N")]
    pub(crate) seats: Option<SeatCount>,
    #[command(flatten)]
    pub(crate) privacy: Privacy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Args)]
pub(crate) struct Privacy {
    /// Keep the table off the list, with a code that is too long to guess
    #[arg(long)]
    pub(crate) private: bool,
}

impl NewTable {
    /// Fills in the defaults, for `party` people at this keyboard. Nothing, if the target is missing.
    pub(crate) fn game(self, party: usize, solo: bool) -> Option<GameSettings> {
        let seats = |Size { seats, .. }| {
            let usual = if solo { SeatCount::MIN } else { SeatCount::MAX };
            seats.unwrap_or(usual).max(SeatCount::clamped(party as u16))
        };
        Some(match self {
            Self::TwentyOne { size, together } => {
                let dealing = if together { Dealing::Together } else { Dealing::OneAtATime };
                GameSettings::TwentyOne(twentyone::Settings { seats: seats(size), dealing })
            }
            Self::Pig { target, computer, person, hints, .. } => {
                let computer = computer.or((solo && party == 1 && !person).then(Strategy::default));
                GameSettings::Pig(pig::Settings { target: target?, computer, hints })
            }
            Self::Craps { size } => GameSettings::Craps(craps::Settings { seats: seats(size) }),
        })
    }

    /// The same, with this target if it needs one and has none.
    pub(crate) fn with_target(mut self, chosen: Target) -> Self {
        if let Self::Pig { target, .. } = &mut self {
            target.get_or_insert(chosen);
        }
        self
    }

    pub(crate) fn is_private(self) -> bool {
        match self {
            Self::TwentyOne { size, .. } | Self::Craps { size } => size.privacy.private,
            Self::Pig { privacy, .. } => privacy.private,
        }
    }

    /// Whether this could be the command that opened a table with these settings.
    pub(crate) fn describes(self, game: GameSettings, party: usize, solo: bool) -> bool {
        let chosen =
            if let GameSettings::Pig(pig) = game { self.with_target(pig.target) } else { self };
        chosen.game(party, solo) == Some(game)
    }
}

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use jiff::tz::TimeZone;
use parlor_core::link::Address;
use parlor_core::{Failure, Place, Port, Startup};
use parlor_homework::Bot;
use parlor_protocol::{Name, SeatCount};
use parlor_rules::Rehearsal;
use parlor_server::host::HostOptions;
use parlor_ui::commands::{RoomArgs, every_name, join_date_words, secret};

use super::bots::against;
use super::bots::arena::ArenaOptions;
use super::bots::seat::BotOptions;
use super::bots::starter::StarterOptions;
use super::bots::submit::SubmitOptions;
use super::classes::DeleteClass;
use super::odds::Odds;
use super::results::ResultsOptions;
use crate::runtime::RuntimeOptions;

/// Play TwentyOne, Pig and Craps, alone or with a room full of classmates.
#[derive(Clone, Debug, Parser)]
#[command(name = "parlor", version, after_help = EXAMPLES, next_help_heading = "Options, before or after the command")]
pub(crate) struct Options {
    /// The server to join [env: PARLOR_SERVER]
    #[arg(long, global = true, value_name = "HOST[:PORT]")]
    pub(super) server: Option<Address>,
    /// Play on this computer, with no network
    #[arg(long, global = true)]
    pub(super) solo: bool,
    /// With pig, play this bot on this computer: a source file, a command, or a built-in one
    #[arg(long, global = true, value_name = "BOT")]
    pub(super) against: Option<Bot>,
    /// Let bots use your files, your environment and the network
    #[arg(long, global = true)]
    pub(super) unconfined: bool,
    /// Your name. Give up to four to share one keyboard
    #[arg(long = "name", global = true, value_name = "NAME")]
    pub(super) names: Vec<String>,
    /// One line for each event, for screen readers and pipes
    #[arg(long, global = true)]
    pub(super) plain: bool,
    /// Draw the full screen with ASCII characters only
    #[arg(long, global = true)]
    pub(super) ascii: bool,
    /// Do not ring when it is your turn
    #[arg(long, global = true)]
    pub(super) no_bell: bool,
    /// The folder for all that is stored [default: the platform's usual one]
    #[arg(long, global = true, value_name = "DIR")]
    pub(super) data: Option<PathBuf>,
    /// The room's password
    #[arg(
        long,
        global = true,
        value_name = "TEXT",
        env = "PARLOR_PASSWORD",
        hide_env_values = true
    )]
    pub(super) password: Option<String>,
    /// Your rejoin code or PIN, to get your name back on this computer
    #[arg(long, global = true, value_name = "TEXT", env = "PARLOR_PIN", hide_env_values = true)]
    pub(super) pin: Option<String>,
    /// Send the password or PIN even if a different server answers at this address than last time
    #[arg(long, global = true)]
    pub(super) trust_new_server: bool,
    /// With --solo or host, a rehearsal: take cards and dice from this list, such as 10,8,11
    #[arg(long, global = true, value_name = "LIST")]
    pub(super) draws: Option<Rehearsal>,
    /// Use the host's controls, with the key in the server's data folder
    #[arg(long, global = true)]
    pub(super) admin: bool,
    /// Use the host's controls, with a copy of the server's host.key
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) admin_key: Option<PathBuf>,
    #[command(flatten, next_help_heading = "When hosting")]
    pub(super) hosting: HostOptions,
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Clone, Debug, Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    InRoom(RoomArgs),
    /// Serve the room from this terminal and play too, or come back to one that was left running
    Host,
    /// Stop this computer's rooms, or the one that --class names
    Stop,
    /// List this computer's classes and tournaments, or show or save one, with no server
    Results(ResultsOptions),
    /// Say who is in the class that --class names, in place of any earlier list
    ClassList {
        /// A name on each line, or columns saved from a spreadsheet or a course site
        file: PathBuf,
    },
    /// Delete a class for good, with all its names, games and results
    DeleteClass(DeleteClass),
    /// Save this computer's room and every class in one private file, even while they run
    Backup {
        /// A new file, such as monday.zip
        file: PathBuf,
    },
    /// Put a backup in place of this computer's room and classes, which are set aside
    Restore {
        /// A file from: parlor backup
        file: PathBuf,
    },
    /// List the servers found on this network
    Servers,
    /// Show the exact odds of a position, with no server
    Odds(Odds),
    /// Rank bots exactly, or mark a class's download, with no server
    Arena(ArenaOptions),
    /// Print a working bot, with one function to change
    Starter(StarterOptions),
    /// Seat a Pig bot on a server, for others to play against
    Bot(BotOptions),
    /// Enter a Pig bot in the room's ladder. It runs here, and only its answers are sent
    Submit(SubmitOptions),
    /// Check an exported game's draws and rules, with no server
    Verify {
        /// A file from: parlor history N --export FILE
        file: PathBuf,
    },
    /// Print a script that completes commands and options in your shell
    Completions { shell: clap_complete::Shell },
}

pub(super) const NEEDS_A_CLASS: &str =
    "say which class the list is for, as in --class \"Period 3\"";

const EXAMPLES: &str = "\
Examples:
  parlor                                  Choose on a start screen: play here, host or join
  parlor --solo pig --computer perfect    Play the computer, with no network
  parlor host --class \"Period 3\"          Serve a class from this terminal, and play too
  parlor results                          List the classes and tournaments that were hosted here
  parlor --server 192.168.1.20 join KQ7M  Sit down at a classmate's table
  parlor arena homework.zip               Mark a class's bots, and say what each should mend
  parlor odds pig 41 49 22                Roll or hold, at 41 to 49 with 22 in hand?";

impl Options {
    /// Reads this process's arguments. Wrong usage ends it, with status 2.
    pub(super) fn from_command_line() -> Self {
        // No Windows shell expands a pattern such as `class\*.py`, so `wild` does it there.
        let words: Vec<_> = wild::args_os().collect();
        let names = every_name(words.iter().map(|word| word.to_string_lossy().into_owned()));
        let mut options: Self =
            parlor_server::host::parse_arguments(join_date_words(words.into_iter()));
        options.names = names;
        if let Err(mistake) = options.complete() {
            Self::command().error(ErrorKind::ArgumentConflict, mistake).exit();
        }
        options
    }

    /// What the model starts from. A bad name or code is a failure here, and not wrong usage.
    pub(super) fn startup(&self, piped: bool) -> Result<Startup, Failure> {
        // A bot's name is shortened to make room for its mark, so a long one is no mistake.
        let longest = if matches!(self.command, Some(Command::Bot(_))) {
            Name::MAX_CHARS
        } else {
            usize::MAX
        };
        let read_name = |name: &String| name.chars().take(longest).collect::<String>().parse();
        Ok(Startup {
            place: match &self.command {
                Some(Command::Host) => Some(Place::Host(Port::AsConfigured, None)),
                _ if self.solo => Some(Place::Solo),
                _ => self.server.clone().map(Place::Remote),
            },
            names: self.names.iter().map(read_name).collect::<Result<_, _>>()?,
            password: secret(self.password.as_ref()),
            pin: secret(self.pin.as_ref()),
            trust_new_server: self.trust_new_server,
            full_screen: false,
            command: match &self.command {
                Some(Command::InRoom(args)) => Some(args.clone().try_into()?),
                _ => None,
            },
            piped,
            time_zone: TimeZone::system(),
            ..Startup::default()
        })
    }

    pub(super) fn for_the_runtime(&self, piped: bool) -> RuntimeOptions {
        let Self { data, draws, hosting, admin, admin_key, .. } = self.clone();
        let password = secret(self.password.as_ref());
        RuntimeOptions { data, draws, hosting, password, admin, admin_key, piped, opponent: None }
    }

    fn check_against(&self) -> Result<(), &'static str> {
        if self.server.is_some() || self.names.len() > 1 {
            return Err(
                "--against is for one person on this computer; to seat a bot on a server, use bot",
            );
        }
        let command = match self.command.clone() {
            Some(Command::InRoom(args)) => args.try_into().ok(),
            _ => None,
        };
        against::table_for(command.as_ref()).map(drop)
    }

    /// The checks that clap cannot make between options on either side of the command.
    fn complete(&mut self) -> Result<(), String> {
        if self.against.is_some() {
            self.check_against()?;
            self.solo = true;
        }
        if self.solo && self.server.is_some() {
            return Err("choose --solo or --server, not both".to_owned());
        }
        if matches!(self.command, Some(Command::Host)) && (self.solo || self.server.is_some()) {
            return Err(
                "host runs a server of its own, so leave out --solo and --server".to_owned()
            );
        }
        if self.draws.is_some() && !self.solo && !matches!(self.command, Some(Command::Host)) {
            return Err("--draws needs --solo or host, or give it to parlor-server".to_owned());
        }
        if self.names.len() > SeatCount::MAX.get().into() {
            return Err("a table has four seats, so give --name at most four times".to_owned());
        }
        if self.hosting.class.is_some() && (self.solo || self.server.is_some()) {
            return Err("--class is for host, stop, results and class-list; whoever joins is in the class that is being hosted".to_owned());
        }
        match &self.command {
            Some(Command::InRoom(args)) => args.check()?,
            Some(Command::Results(results)) => results.check()?,
            Some(Command::Arena(arena)) => arena.check()?,
            Some(Command::Backup { .. } | Command::Restore { .. })
                if self.hosting.class.is_some() =>
            {
                return Err("a backup has every class, so leave out --class".to_owned());
            }
            Some(Command::ClassList { .. }) if self.hosting.class.is_none() => {
                return Err(NEEDS_A_CLASS.to_owned());
            }
            _ => {}
        }
        let usual = std::env::var("PARLOR_SERVER").ok().filter(|address| !address.is_empty());
        if let Some(address) = usual.filter(|_| !self.solo && self.server.is_none()) {
            self.server =
                Some(address.parse().map_err(|reason| format!("PARLOR_SERVER: {reason}"))?);
        }
        if matches!(self.command, Some(Command::Bot(_))) && self.server.is_none() {
            return Err("bot needs --server; to try a bot on this computer, use arena".to_owned());
        }
        Ok(())
    }
}

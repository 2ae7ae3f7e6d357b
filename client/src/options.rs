use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use parlor_protocol::SeatCount;
use parlor_server::Rehearsal;
use parlor_server::hosting::HostOptions;

use crate::command::Command;
use crate::link::Address;

/// Play TwentyOne, Pig and Craps, alone or with a room full of classmates.
#[derive(Clone, Debug, Parser)]
#[command(name = "parlor", version, after_help = EXAMPLES, next_help_heading = "Options, before or after the command")]
pub(crate) struct Options {
    /// The server to join [env: PARLOR_SERVER]
    #[arg(long, global = true, value_name = "HOST[:PORT]")]
    pub(crate) server: Option<Address>,
    /// Play on this computer, with no network
    #[arg(long, global = true)]
    pub(crate) solo: bool,
    /// Your name. Give up to four to share one keyboard
    #[arg(long = "name", global = true, value_name = "NAME")]
    pub(crate) names: Vec<String>,
    /// One line for each event, for screen readers and pipes
    #[arg(long, global = true)]
    pub(crate) plain: bool,
    /// Draw the full screen with ASCII characters only
    #[arg(long, global = true)]
    pub(crate) ascii: bool,
    /// Do not ring when it is your turn
    #[arg(long, global = true)]
    pub(crate) no_bell: bool,
    /// The folder for all that is stored [default: the platform's usual one]
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) data: Option<PathBuf>,
    /// The room's door code
    #[arg(
        long,
        global = true,
        value_name = "TEXT",
        env = "PARLOR_PASSWORD",
        hide_env_values = true
    )]
    pub(crate) password: Option<String>,
    /// The PIN that you set with /pin, to get your name back on this computer
    #[arg(long, global = true, value_name = "TEXT", env = "PARLOR_PIN", hide_env_values = true)]
    pub(crate) pin: Option<String>,
    /// Send the password or PIN even if a different server answers at this address than last time
    #[arg(long, global = true)]
    pub(crate) trust_new_server: bool,
    /// With --solo, a rehearsal: take cards and dice from this list, such as 10,8,11
    #[arg(long, global = true, value_name = "LIST")]
    pub(crate) draws: Option<Rehearsal>,
    /// Use the host's controls, with the key in the server's data folder
    #[arg(long, global = true)]
    pub(crate) admin: bool,
    /// Use the host's controls, with a copy of the server's host.key
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) admin_key: Option<PathBuf>,
    #[command(flatten, next_help_heading = "When hosting")]
    pub(crate) hosting: HostOptions,
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

const EXAMPLES: &str = "\
Examples:
  parlor                                  Choose on a start screen: play here, host or join
  parlor --solo pig --computer perfect    Play the computer, with no network
  parlor host --room \"Period 3\"           Serve the class from this terminal, and play too
  parlor --server 192.168.1.20 join KQ7M  Sit down at a classmate's table
  parlor odds pig 41 49 22                Roll or hold, at 41 to 49 with 22 in hand?";

impl Options {
    /// Reads this process's arguments. Wrong usage ends it, with status 2.
    pub(crate) fn from_command_line() -> Self {
        let mut options: Self = parlor_server::parse_arguments();
        options.names =
            every_name(std::env::args_os().map(|word| word.to_string_lossy().into_owned()));
        if let Err(mistake) = options.complete() {
            Self::command().error(ErrorKind::ArgumentConflict, mistake).exit();
        }
        options
    }

    /// The checks that clap cannot make between options on either side of the command.
    fn complete(&mut self) -> Result<(), String> {
        if self.solo && self.server.is_some() {
            return Err("choose --solo or --server, not both".to_owned());
        }
        if matches!(self.command, Some(Command::Host)) && (self.solo || self.server.is_some()) {
            return Err(
                "host runs a server of its own, so leave out --solo and --server".to_owned()
            );
        }
        if self.draws.is_some() && !self.solo {
            return Err("--draws needs --solo; on a network, give it to parlor-server".to_owned());
        }
        if self.names.len() > SeatCount::MAX.get().into() {
            return Err("a table has four seats, so give --name at most four times".to_owned());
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

/// Given names both before and after the command, clap keeps only the later ones.
fn every_name(mut words: impl Iterator<Item = String>) -> Vec<String> {
    let mut names = Vec::new();
    while let Some(word) = words.next() {
        match word.strip_prefix("--name=") {
            Some(name) => names.push(name.to_owned()),
            None if word == "--name" => names.extend(words.next()),
            None => {}
        }
    }
    names
}

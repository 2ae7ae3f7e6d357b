//! All that a guest can put after the host's name. Whatever is not listed here is refused.

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use jiff::tz::TimeZone;
use parlor_core::{Failure, RoomCommand, Startup, not_over_ssh};
use parlor_protocol::{SeatCount, Text};
use parlor_ui::commands::{RoomArgs, every_name, join_date_words, secret};
use parlor_ui::tui::Look;

use super::pty::Pty;

const LONGEST_COMMAND: usize = 2048;

// None of these falls back on a variable, since that would be the host's.
/// Play TwentyOne, Pig and Craps in this room.
#[derive(Debug, Parser)]
#[command(
    name = "parlor",
    bin_name = "ssh -t -p PORT YourName@HOST",
    no_binary_name = true,
    version
)]
#[command(after_help = NOTES, term_width = 80, next_help_heading = "Options, after the command")]
pub(super) struct GuestArgs {
    /// Your name, in place of the user name. Give up to four to share one keyboard
    #[arg(long = "name", global = true, value_name = "NAME")]
    names: Vec<String>,
    /// One line for each event, for screen readers
    #[arg(long, global = true)]
    plain: bool,
    /// Draw the full screen with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
    /// Draw the full screen with no colours
    #[arg(long, global = true)]
    no_color: bool,
    /// Do not ring when it is your turn
    #[arg(long, global = true)]
    pub(super) no_bell: bool,
    /// The room's password
    #[arg(long, global = true, value_name = "TEXT")]
    password: Option<String>,
    /// Your PIN or rejoin code, to get your name back
    #[arg(long, global = true, value_name = "TEXT")]
    pin: Option<String>,
    #[command(subcommand)]
    command: Option<GuestCommand>,
}

#[derive(Debug, Subcommand)]
enum GuestCommand {
    /// Go to the lobby. Use it to give options, as in: play --ascii
    Play,
    #[command(flatten)]
    InRoom(RoomArgs),
}

const NOTES: &str = "With a command, ssh gives the full screen only if it has -t.";

/// Why a command leads to no game.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Unplayed {
    Help(String),
    WrongUsage(String),
}

impl GuestArgs {
    pub(super) fn read(command: &[u8]) -> Result<Self, Unplayed> {
        let words = split(command)?;
        // It is the one option of a room's command that names a file.
        if words.iter().any(|word| word.starts_with("--export")) {
            return Err(refuse("--export", None));
        }
        let syntax = Self::command().mut_subcommand("history", |history| {
            history.about("List your games, or replay one").mut_arg("export", |it| it.hide(true))
        });
        let given = syntax.try_get_matches_from(join_date_words(words.iter()));
        let args = given.and_then(|it| Self::from_arg_matches(&it)).map_err(explain)?;
        let args = Self { names: every_name(words.into_iter()), ..args };
        args.check().map_err(|mistake| Unplayed::WrongUsage(mistake.into()))?;
        Ok(args)
    }

    pub(super) fn startup(&self, pty: Option<&Pty>) -> Result<Startup, Failure> {
        let command = self.in_room().cloned().map(RoomCommand::try_from).transpose()?;
        let only_prints = command.as_ref().is_some_and(RoomCommand::only_looks);
        Ok(Startup {
            names: self.names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
            password: secret(self.password.as_ref()),
            pin: secret(self.pin.as_ref()),
            command,
            piped: pty.is_none(),
            full_screen: pty.is_some_and(Pty::is_a_screen) && !self.plain && !only_prints,
            time_zone: TimeZone::system(),
            ..Startup::default()
        })
    }

    pub(super) fn look(&self, pty: &Pty) -> Look {
        Look {
            ascii: self.ascii || pty.is_antique(),
            monochrome: self.no_color || pty.is_antique(),
        }
    }

    fn in_room(&self) -> Option<&RoomArgs> {
        let Some(GuestCommand::InRoom(args)) = &self.command else { return None };
        Some(args)
    }

    fn check(&self) -> Result<(), &'static str> {
        if self.names.len() > SeatCount::MAX.get().into() {
            return Err("A table has four seats, so give --name at most four times.");
        }
        self.in_room().map_or(Ok(()), RoomArgs::check)
    }
}

/// A classmate's screen says to type `parlor join CODE`, so that first word may come along.
fn split(command: &[u8]) -> Result<Vec<String>, Unplayed> {
    if command.len() > LONGEST_COMMAND {
        return Err(Unplayed::WrongUsage(format!(
            "A command has at most {LONGEST_COMMAND} bytes."
        )));
    }
    let mut words = shell_words::split(&String::from_utf8_lossy(command)).map_err(|_| {
        Unplayed::WrongUsage(
            r#"A quote is not closed. For a name with one: "--name \"O'Neil\"""#.into(),
        )
    })?;
    if words.first().is_some_and(|word| word == "parlor") {
        words.remove(0);
    }
    if let Some(command) = words.first_mut().filter(|it| !it.starts_with('-')) {
        command.make_ascii_lowercase();
    }
    Ok(words)
}

fn explain(error: clap::Error) -> Unplayed {
    let unknown = match error.kind() {
        _ if !error.use_stderr() => return Unplayed::Help(error.to_string()),
        ErrorKind::UnknownArgument => error.get(ContextKind::InvalidArg),
        ErrorKind::InvalidSubcommand => error.get(ContextKind::InvalidSubcommand),
        _ => None,
    };
    let meant =
        error.get(ContextKind::SuggestedSubcommand).or(error.get(ContextKind::SuggestedArg));
    match unknown {
        Some(word) => refuse(&word.to_string(), meant.map(ToString::to_string)),
        // clap quotes a bad value as it came.
        None => Unplayed::WrongUsage(
            error.to_string().lines().map(|line| format!("{}\n", Text::lossy(line))).collect(),
        ),
    }
}

fn refuse(word: &str, meant: Option<String>) -> Unplayed {
    let advice = meant.map_or("The command help lists what there is.".to_owned(), |it| {
        format!("Did you mean {it}?")
    });
    Unplayed::WrongUsage(format!("{} {advice}", not_over_ssh(word)))
}

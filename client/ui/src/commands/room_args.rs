//! The commands that are spelled alike on the command line, at the menu and after a slash.

use std::path::PathBuf;

use clap::error::ErrorKind::{InvalidValue, MissingRequiredArgument, ValueValidation};
use clap::{Args, Parser, Subcommand, ValueEnum};
use parlor_core::{Destination, Failure, LadderForm, Lookup, RoomCommand};
use parlor_protocol::{CodeError, RankedBy, Text, UnixTime, tidy};

use super::date::{join_date_words, read_date};
use super::new_table::NewTable;

#[derive(Clone, Debug, Subcommand)]
pub enum RoomArgs {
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
    /// Play Greedy Pig, or wait for the host to start it
    Greedy,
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
        #[command(flatten)]
        which: StandingsArgs,
    },
    /// Show how a tournament stands, list them all, or join or leave the one that is open
    Tournament {
        /// join, leave, list, or a tournament's number [default: show the latest]
        #[arg(value_name = "join|leave|list|N", value_parser = read_step)]
        step: Option<TournamentStep>,
        /// Print the standings, or the list, for a spreadsheet
        #[arg(long)]
        csv: bool,
    },
    /// Show the ladder of Pig bots, and how yours is doing
    Ladder {
        /// Print it for a script
        #[arg(long)]
        json: bool,
        /// Print it for a spreadsheet
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TournamentStep {
    SignUp(bool),
    List,
    Show(u32),
}

fn read_step(typed: &str) -> Result<TournamentStep, &'static str> {
    match tidy(typed).as_str() {
        "join" => Ok(TournamentStep::SignUp(true)),
        "leave" => Ok(TournamentStep::SignUp(false)),
        "list" => Ok(TournamentStep::List),
        other => (other.trim_start_matches('#').parse().map(TournamentStep::Show))
            .map_err(|_| "Type join, leave, list, or a tournament's number."),
    }
}

impl RoomArgs {
    /// Wrong usage that clap cannot see, since it depends on a value.
    pub fn check(&self) -> Result<(), &'static str> {
        match self {
            Self::Tournament { step: Some(TournamentStep::SignUp(_)), csv: true } => {
                Err("--csv prints results, so it cannot go with join or leave.")
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct StandingsArgs {
    /// Count games from this day on: today, Monday, 1 Sep 2026, 2026-09-01 or 2026-09-01T14:00
    #[arg(long, value_name = "DATE", value_parser = read_date)]
    pub since: Option<UnixTime>,
    /// What to rank by [default: pig]
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<Ranking>,
}

impl StandingsArgs {
    pub fn ranked_by(self) -> RankedBy {
        if self.by == Some(Ranking::Matches) { RankedBy::Matches } else { RankedBy::Pig }
    }

    pub fn has_a_ranking(self) -> bool {
        self.by.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Ranking {
    /// Wins at Pig between people
    Pig,
    /// TwentyOne matches won
    #[value(alias = "match")]
    Matches,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true, disable_help_subcommand = true)]
struct Typed {
    #[command(subcommand)]
    args: RoomArgs,
}

/// A code is read here and not by clap, since a wrong one is a failure and not wrong usage.
impl TryFrom<RoomArgs> for RoomCommand {
    type Error = CodeError;

    fn try_from(args: RoomArgs) -> Result<Self, CodeError> {
        Ok(match args {
            RoomArgs::Open(NewTable(options)) => Self::Go(Destination::Open(options)),
            RoomArgs::Join { code } => Self::Go(Destination::Join(code.parse()?)),
            RoomArgs::Watch { code } => Self::Go(Destination::Watch(code.parse()?)),
            RoomArgs::Quick => Self::Go(Destination::Quick),
            RoomArgs::Greedy => Self::Greedy,
            RoomArgs::Tables => Self::ListTables,
            RoomArgs::History { game, export, before } => Self::Look(match (game, export) {
                (None, _) => Lookup::History { before },
                (Some(game), None) => Lookup::Replay { game },
                (Some(game), Some(file)) => Lookup::Export { game, file },
            }),
            RoomArgs::Standings { csv, which } => {
                Self::Look(Lookup::Standings { csv, by: which.ranked_by(), since: which.since })
            }
            RoomArgs::Ladder { json, csv } => Self::Look(Lookup::Ladder(match (json, csv) {
                (true, _) => LadderForm::Json,
                (_, true) => LadderForm::Csv,
                _ => LadderForm::Whole,
            })),
            RoomArgs::Tournament { step, csv } => match step {
                None => Self::Look(Lookup::Tournament { number: None, csv }),
                Some(TournamentStep::Show(number)) => {
                    Self::Look(Lookup::Tournament { number: Some(number), csv })
                }
                Some(TournamentStep::List) => Self::Look(Lookup::Tournaments { csv }),
                Some(TournamentStep::SignUp(entering)) => Self::SignUp(entering),
            },
        })
    }
}

/// Reads a typed command. It gives nothing if the words do not even start like one.
pub(super) fn read(typed: &str) -> Option<Result<RoomCommand, Failure>> {
    // Letter case counts in the name of a file, and nowhere else.
    let words = typed.split_whitespace().scan(false, |is_file, word| {
        let tidied = tidy(word);
        Some(if std::mem::replace(is_file, tidied == "--export") {
            word.to_owned()
        } else {
            tidied
        })
    });
    match Typed::try_parse_from(join_date_words(words)) {
        Ok(Typed { args }) if let Err(mistake) = args.check() => Some(Err(mistake.into())),
        Ok(Typed { args }) => Some(args.try_into().map_err(Failure::from)),
        Err(error)
            if matches!(error.kind(), InvalidValue | ValueValidation | MissingRequiredArgument) =>
        {
            let report = error.to_string();
            let reason =
                report.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            Some(Err(Text::lossy(reason).to_string().into()))
        }
        Err(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::games::GameKind;
    use parlor_protocol::games::pig::Strategy;
    use parlor_view::{GameInfo, Rival, Setting, TableOptions};

    use super::*;

    #[test]
    fn a_date_of_several_words_needs_no_quotes_and_may_have_them() {
        let since = Some(read_date("2026-09-01").unwrap());
        let expected = RoomCommand::Look(Lookup::Standings { csv: true, by: RankedBy::Pig, since });
        for date in [" 1 Sep 2026", " \"Sep 1, 2026\"", " “1 Sep 2026”", "=1 SEP 2026"] {
            assert_eq!(read(&format!("standings --since{date} --csv")).unwrap().unwrap(), expected);
        }
    }

    #[test]
    fn each_game_has_a_command_that_takes_its_own_flags_and_no_others() {
        let opens = |options| Some(RoomCommand::Go(Destination::Open(options)));
        let read = |typed: &str| read(typed).map(Result::unwrap);
        for &game in GameKind::ALL {
            let private = TableOptions::new(game).with(Setting::Private(true));
            assert_eq!(read(&format!("{} --private", GameInfo::of(game).name)), opens(private));
        }
        let computer = Setting::Rival(Rival::Computer(Strategy::Hold10));
        assert_eq!(read("pig --computer"), opens(TableOptions::new(GameKind::Pig).with(computer)));
        assert_eq!(read("21"), opens(TableOptions::new(GameKind::TwentyOne)));
        assert_eq!(read("craps --together"), None);
    }
}

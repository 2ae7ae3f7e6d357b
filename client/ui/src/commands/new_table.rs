//! A command for each game, with a flag for each thing that the game lets its opener choose.

use clap::{Arg, ArgAction, ArgMatches, Command, Error, FromArgMatches, Subcommand, value_parser};
use parlor_protocol::games::GameKind;
use parlor_protocol::games::pig::Strategy;
use parlor_protocol::{MatchRounds, SeatCount, Target};
use parlor_view::{Field, GameInfo, Rival, TableOptions};

#[derive(Clone, Copy, Debug)]
pub struct NewTable(pub(super) TableOptions);

fn flags(field: Field) -> Vec<Arg> {
    let option = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    let switch = |name, help| option(name, help).action(ArgAction::SetTrue);
    match field {
        Field::Match => vec![
            option(
                "match",
                "Play a match: equal banks, 1 to 50 rounds (8 unless given), and a winner",
            )
            .value_name("ROUNDS")
            .value_parser(value_parser!(MatchRounds))
            .num_args(0..=1)
            .conflicts_with("together"),
        ],
        // They are given with `--match`.
        Field::Rounds => Vec::new(),
        Field::WinnerStays => vec![
            switch(
                "winner-stays",
                "Let others queue: the winner stays, and plays the next in line",
            )
            .conflicts_with("computer"),
        ],
        Field::Seats => vec![
            option("seats", "How many can sit down, 1 to 4 [default: 4, or 1 with --solo]")
                .value_name("N")
                .value_parser(value_parser!(SeatCount)),
        ],
        Field::Together => vec![switch(
            "together",
            "All bet at once, and the dealer plays one hand against everyone",
        )],
        Field::Target => vec![
            option("target", "The score that wins, 1 to 1000 [default: ask]")
                .value_name("N")
                .value_parser(value_parser!(Target)),
        ],
        Field::Rival => vec![
            option("computer", "Play the computer: hold10 (the default), hold20 or perfect")
                .value_name("STRATEGY")
                .value_parser(value_parser!(Strategy))
                .num_args(0..=1)
                .default_missing_value(Strategy::default().name()),
            switch("person", "Play a person; with --solo, someone else at this keyboard")
                .conflicts_with("computer"),
        ],
        Field::Hints => vec![switch(
            "hints",
            "Let two people ask for hints; against the computer, you always may",
        )],
        Field::Private => vec![switch(
            "private",
            "Keep the table off the list, with a code that is too long to guess",
        )],
    }
}

fn read_flags(field: Field, given: &ArgMatches, options: &mut TableOptions) {
    match field {
        Field::Match => options.is_match = given.contains_id("match"),
        Field::Rounds => options.rounds = given.get_one("match").copied().unwrap_or(options.rounds),
        Field::WinnerStays => options.winner_stays = given.get_flag("winner-stays"),
        Field::Seats => options.seats = given.get_one("seats").copied(),
        Field::Together => options.together = given.get_flag("together"),
        Field::Target => options.target = given.get_one("target").copied(),
        Field::Rival => {
            let person = given.get_flag("person").then_some(Rival::Person);
            options.rival = given.get_one("computer").copied().map(Rival::Computer).or(person);
        }
        Field::Hints => options.hints = given.get_flag("hints"),
        Field::Private => options.private = given.get_flag("private"),
    }
}

fn game_called(word: &str) -> Option<GameKind> {
    GameKind::ALL.iter().copied().find(|&game| GameInfo::of(game).word == word)
}

impl Subcommand for NewTable {
    fn augment_subcommands(parent: Command) -> Command {
        parent.subcommands(GameKind::ALL.iter().rev().map(|game| {
            let info = GameInfo::of(*game);
            Command::new(info.word)
                .aliases(info.aliases)
                .about(format!("Open a {} table and sit down", info.name))
                .args(info.all_fields().flat_map(flags))
        }))
    }

    fn augment_subcommands_for_update(parent: Command) -> Command {
        Self::augment_subcommands(parent)
    }

    fn has_subcommand(word: &str) -> bool {
        game_called(word).is_some()
    }
}

impl FromArgMatches for NewTable {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let named =
            matches.subcommand().and_then(|(word, given)| Some((game_called(word)?, given)));
        let (game, given) = named.ok_or(Error::new(clap::error::ErrorKind::InvalidSubcommand))?;
        let mut options = TableOptions::new(game);
        GameInfo::of(game).all_fields().for_each(|field| read_flags(field, given, &mut options));
        Ok(Self(options))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

//! `parlor starter`: prints a bot to begin from.

use clap::Args;
use parlor_core::Failure;
use parlor_homework::{Game, Language};

use crate::cli::output::print_lines;

#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct StarterOptions {
    #[arg(value_enum, ignore_case = true)]
    language: Language,
    /// The game that it plays
    #[arg(long, value_enum, ignore_case = true, default_value = "pig")]
    game: Game,
}

impl StarterOptions {
    pub(crate) fn print(self) -> Result<(), Failure> {
        print_lines(self.language.starter(self.game).lines())
    }
}

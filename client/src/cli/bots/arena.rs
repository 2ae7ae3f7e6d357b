//! `parlor arena`: ranks and marks bots exactly, and tells the author of each what to mend.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parlor_core::{Failure, printable};
use parlor_homework::{Bot, Field, Game, Gradebook, Part, Questions, Report, Runner, Scale};

use super::options::{Conditions, runner_for};
use crate::cli::output::print_lines;
use crate::runtime::Signals;
use crate::runtime::saving::{
    check_is_new, check_is_new_folder, is_a_workbook, save_files, save_sheet, write_new,
};

/// In the order of the assignment's parts.
const BOTH: [Game; 2] = [Game::TwentyOne, Game::Pig];

#[derive(Clone, Debug, Args)]
pub(crate) struct ArenaOptions {
    /// A course site's download, a folder, a source file, a command, hold10, hold20 or perfect
    #[arg(value_name = "BOT_FOLDER_OR_ZIP", required = true)]
    bots: Vec<Bot>,
    /// The game that the bots play. Both is TwentyOne and then Pig
    #[arg(long, value_parser = games(), ignore_case = true, value_delimiter = ',', default_value = "pig")]
    game: Vec<&'static [Game]>,
    #[command(flatten)]
    conditions: Conditions,
    /// Take a folder or zip as one student's work, whatever is in it
    #[arg(long)]
    one_student: bool,
    /// Print JSON, at full precision
    #[arg(long)]
    json: bool,
    /// Print CSV: the marks, or for Pig bots that are named one by one, every pairing
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Save the marks in a new file: a workbook if its name ends in .xlsx, or else CSV
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The least mark, then each distance with its mark. Give one for each game [Pig's default: 50,5%=60,1.5%=80,0.5%=100]
    #[arg(long, value_name = "STEPS")]
    scale: Vec<Scale>,
    /// A gradebook from Canvas or Blackboard, or Moodle's grading worksheet. A copy with the marks goes to --output
    #[arg(long, value_name = "FILE", requires = "output")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill. With both games, give one for their mean, or one for each
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Vec<String>,
    /// Write a page for each student in a new folder, or in a zip if the name ends in .zip
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
}

fn games() -> impl TypedValueParser<Value = &'static [Game]> {
    let each = Game::value_variants().iter().filter_map(Game::to_possible_value);
    PossibleValuesParser::new(each.chain([PossibleValue::new("both")])).map(|typed| {
        match Game::from_str(&typed, true) {
            Ok(Game::TwentyOne) => &BOTH[..1],
            Ok(Game::Pig) => &BOTH[1..],
            Err(_) => &BOTH[..],
        }
    })
}

impl ArenaOptions {
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let games = self.game.concat();
        let for_pig =
            Vec::from_iter(self.column.iter().map(|it| it.to_lowercase().contains("pig")));
        let are_swapped =
            games.len() == 2 && for_pig == [games[1] == Game::Pig, games[0] == Game::Pig];
        match () {
            () if are_swapped => {
                Err("give the columns in the order of the games; with both, TwentyOne's is first")
            }
            () if games.len() > 1 && (games.len() > 2 || games[0] == games[1]) => {
                Err("name each game once, or give --game both")
            }
            () if !games.contains(&Game::Pig) && self.conditions.has_a_target() => {
                Err("--target is for Pig, so leave it out")
            }
            () if !self.scale.is_empty() && self.scale.len() != games.len() => {
                Err("give --scale once for each game, in their order")
            }
            () if self.column.len() > games.len() => {
                Err("give --column once, or with --game both once for each game")
            }
            () if self.output.is_some() && self.output == self.feedback => {
                Err("give --output and --feedback different names")
            }
            () => Ok(()),
        }
    }

    pub(crate) async fn run(self, unconfined: bool) -> Result<(), Failure> {
        self.output.as_deref().map(check_is_new).transpose()?;
        self.feedback.as_deref().map(check_is_new_folder).transpose()?;
        let runner = runner_for(&self.bots, self.conditions.patience(), unconfined).await?;
        let mut signals = Signals::catch()?;
        let mut field = Field::gather(&self.bots, self.one_student)?;
        let gradebook = self
            .gradebook
            .as_ref()
            .map(|it| Gradebook::open(it, &self.column, &mut field))
            .transpose()?;
        // Dropping the work is what ends the programs, and deletes their copies.
        let marking = self.mark(&field, &runner);
        let parts = signals.race(marking, "Stopped before the ranking was done.").await?;
        let remarks = field.remarks.clone();
        let report = Report::new(field, parts);
        let saved = self.save(&report, gradebook.as_ref())?;
        self.print(&report, remarks, saved)
    }

    async fn mark(&self, field: &Field, runner: &Runner) -> Result<Vec<Part>, Failure> {
        let mut parts = Vec::new();
        for (number, game) in self.game.concat().into_iter().enumerate() {
            let questions = Questions::new(game.with(self.conditions.target()))?;
            let style = ProgressStyle::with_template(&format!(
                "Asking the {game} bots {{wide_bar}} {{percent}}%"
            ))?;
            let bar = ProgressBar::new((field.count() * questions.count()) as u64);
            let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
            let scale = self.scale.get(number).cloned().unwrap_or_else(|| Scale::usual(game));
            parts.push(
                Part::mark(field, runner, &questions, scale, &|answers| bar.inc(answers as u64))
                    .await?,
            );
        }
        Ok(parts)
    }

    /// Gives the lines that say what it did.
    fn save(&self, report: &Report, gradebook: Option<&Gradebook>) -> Result<Vec<String>, Failure> {
        let mut lines = gradebook.map(|it| it.summary(report)).unwrap_or_default();
        if let Some(file) = &self.output {
            match gradebook {
                Some(gradebook) if is_a_workbook(file) => {
                    save_sheet(file, &gradebook.filled_sheet(report))?
                }
                Some(gradebook) => write_new(file, &gradebook.filled(report))?,
                None => save_sheet(file, &report.sheet())?,
            }
            let what =
                if gradebook.is_some() { "The filled gradebook is" } else { "The marks are" };
            lines.push(format!("{what} in {}.", printable(file)));
        }
        if let Some(folder) = &self.feedback {
            save_files(folder, &report.feedback())?;
            lines.push(format!("A page for each student is in {}.", printable(folder)));
        }
        Ok(lines)
    }

    /// What a script reads goes to standard output, and then all else goes to standard error.
    fn print(
        &self,
        report: &Report,
        remarks: Vec<String>,
        saved: Vec<String>,
    ) -> Result<(), Failure> {
        let data = match (self.json, self.csv) {
            (true, _) => Some(vec![report.json().to_string()]),
            (_, true) => {
                Some(report.pairings().map_or_else(|| report.sheet().csv(), |it| it.csv()))
            }
            (false, false) => None,
        };
        let mut complaints = report.complaints();
        let failure = complaints.pop_if(|_| report.is_empty());
        let (result, asides) = match (data, &self.output) {
            (None, Some(_)) => ([report.summary(), saved].concat(), Vec::new()),
            (Some(data), Some(_)) => (data, [report.summary(), saved].concat()),
            (data, None) => (data.unwrap_or_else(|| report.text()), [complaints, saved].concat()),
        };
        remarks.into_iter().chain(asides).try_for_each(|line| writeln!(io::stderr(), "{line}"))?;
        print_lines(result)?;
        failure.map_or(Ok(()), |failure| Err(failure.into()))
    }
}

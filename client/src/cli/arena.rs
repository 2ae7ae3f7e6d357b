//! `parlor arena`: ranks bots by their exact chances against each other.

use std::cell::Cell;
use std::io::{self, Write};
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, value_parser};
use futures_util::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parlor_protocol::Target;
use parlor_protocol::games::pig::USUAL_TARGET;
use parlor_server::StopSignals;
use parlor_server::odds::{Arena, Contestant};

use super::output::print_lines;
use crate::bots::{Bot, Questions, Ranking};
use crate::failure::Failure;

#[derive(Clone, Debug, Args)]
pub(super) struct ArenaOptions {
    /// hold10, hold20, perfect, or a command such as 'python3 my_bot.py'. Programs run unconfined
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<Bot>,
    #[command(flatten)]
    conditions: Conditions,
    /// Print JSON, at full precision
    #[arg(long)]
    json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// What bots are asked about, and how long they may take.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Conditions {
    /// The score that wins, 1 to 200
    #[arg(long, value_name = "N", default_value_t = USUAL_TARGET)]
    pub(super) target: Target,

    /// Stop a program that is idle for this long, or takes 12 times as long in all
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    patience: u32,
}

impl Conditions {
    pub(super) fn patience(self) -> Duration {
        Duration::from_secs(self.patience.into())
    }
}

impl ArenaOptions {
    pub(super) async fn run(self) -> Result<(), Failure> {
        let mut signals = StopSignals::catch()?;
        // Dropping the work is what ends the programs.
        let results = tokio::select! {
            results = self.measure_all() => results?,
            _ = signals.next() => return Err("Stopped before the ranking was done.".into()),
        };
        let ranking = Ranking::new(
            self.conditions.target,
            self.bots.iter().map(|bot| &bot.name).zip(results),
        );
        let mut complaints: Vec<_> = ranking.complaints().collect();
        let failure = if ranking.is_empty() { complaints.pop() } else { None };
        complaints.iter().try_for_each(|complaint| writeln!(io::stderr(), "{complaint}"))?;
        match (failure, self.json, self.csv) {
            (Some(failure), ..) => Err(failure.into()),
            (None, true, _) => print_lines([ranking.json()]),
            (None, _, true) => print_lines(ranking.csv()),
            (None, false, false) => print_lines(ranking.text()),
        }
    }

    /// Measures as many bots at a time as there are cores, and gives the results in their order.
    async fn measure_all(&self) -> Result<Vec<Result<Contestant, Failure>>, Failure> {
        let questions = Questions::new(self.conditions.target, self.conditions.patience())?;
        let arena = Arc::new(Arena::new(questions.target)?);
        let style = ProgressStyle::with_template("Asking the bots {wide_bar} {percent}%")?;
        let bar = ProgressBar::new((self.bots.len() * questions.count) as u64);
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let work = self.bots.iter().enumerate().map(async |(place, bot)| {
            (place, measure(bot, &questions, Arc::clone(&arena), &bar).await)
        });
        let mut results: Vec<_> = stream::iter(work).buffer_unordered(cores).collect().await;
        results.sort_by_key(|&(place, _)| place);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

async fn measure(
    bot: &Bot,
    questions: &Questions,
    arena: Arc<Arena>,
    bar: &ProgressBar,
) -> Result<Contestant, Failure> {
    let unanswered = Cell::new(questions.count);
    let progress = |answers| {
        unanswered.update(|left| left - answers);
        bar.inc(answers as u64);
    };
    let policy = bot.policy(questions, progress).await;
    progress(unanswered.get());
    let policy = policy?;
    Ok(tokio::task::spawn_blocking(move || arena.admit(&policy)).await?)
}

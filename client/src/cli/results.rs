//! `parlor results`: what this computer has hosted, read from its files.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use jiff::tz::TimeZone;
use parlor_core::{Failure, format, printable};
use parlor_protocol::{
    ClassName, RankedBy, Refusal, TournamentListing, TournamentReport, UnixTime, counted, tidy,
};
use parlor_server::Results;
use parlor_server::host::{Class, DataFolder, stored_results};
use parlor_ui::commands::{StandingsArgs, read_last_date};
use parlor_view::{Cell, LadderView, Sheet, ladder_sheet, standings_sheet, tournament_sheet};

use super::classes;
use super::output::print_lines;
use crate::runtime::saving::save_sheet;

const NOTHING_HOSTED: &str =
    "This computer has no results yet. If they are in another folder, give it with --data.";

#[derive(Clone, Debug, Args)]
pub(super) struct ResultsOptions {
    /// A tournament's number, standings, report for a row on each student, ladder, or greedy for every choice at Greedy Pig [default: list the classes and their tournaments]
    #[arg(value_name = "N|standings|report|ladder|greedy", value_parser = read_subject)]
    subject: Option<Subject>,
    /// With greedy: the number of the game [default: the latest]
    #[arg(value_name = "GAME")]
    game: Option<u32>,
    /// Print them for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// Save them in a new file: a workbook if its name ends in .xlsx, or else CSV
    #[arg(long, value_name = "FILE", conflicts_with = "csv")]
    output: Option<PathBuf>,
    /// With report: count up to the end of this day
    #[arg(long, value_name = "DATE", value_parser = read_last_date)]
    until: Option<UnixTime>,
    #[command(flatten, next_help_heading = "With standings or report")]
    standings: StandingsArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Tournament(u32),
    Standings,
    Report,
    Ladder,
    Greedy,
}

/// One room's part of the list. One that cannot be read does not hide the others.
struct Listed {
    class: Option<ClassName>,
    /// Its tournaments, and how many games of Greedy Pig it has had.
    held: Result<(Vec<TournamentListing>, usize), Failure>,
}

impl ResultsOptions {
    pub(super) fn check(&self) -> Result<(), &'static str> {
        let (since, is_ranked) = (self.standings.since, self.standings.has_a_ranking());
        Err(match self.subject {
            subject if self.game.is_some() && subject != Some(Subject::Greedy) => {
                "a second number goes with: results greedy"
            }
            Some(Subject::Report)
                if since.zip(self.until).is_some_and(|(start, end)| end <= start) =>
            {
                "--until is before --since, so nothing would count"
            }
            Some(Subject::Report) if is_ranked => "--by goes with: results standings",
            Some(Subject::Report) => return Ok(()),
            _ if self.until.is_some() => "--until goes with: results report",
            Some(Subject::Standings) => return Ok(()),
            _ if since.is_some() || is_ranked => "--since and --by go with: results standings",
            _ => return Ok(()),
        })
    }

    pub(super) async fn run(
        self,
        data: &DataFolder,
        class: Option<&ClassName>,
    ) -> Result<(), Failure> {
        let class = class.map(|name| classes::find(data, name)).transpose()?;
        let wants_a_sheet = self.csv || self.output.is_some();
        let fault = format::fault_of_start(self.standings.since);
        if let Some(fault) = fault.filter(|_| wants_a_sheet) {
            writeln!(io::stderr(), "{fault}")?;
        }
        let (lines, sheet) = match self.subject {
            None if !wants_a_sheet => {
                let copies = Class::copies_in(data).into_iter().map(|Class { name, folder }| {
                    format!("{} is a second copy of {name}, and is not used.", printable(&folder))
                });
                return print_lines(copies.chain(list_in_columns(list(data, class).await)));
            }
            None => (Vec::new(), list_as_a_sheet(list(data, class).await)?),
            Some(Subject::Standings) => {
                let (results, by) = (open(data, class.as_ref()).await?, self.standings.ranked_by());
                let standings = results.standings(by, self.standings.since).await?;
                (
                    format::standings(&standings, by, self.standings.since),
                    standings_sheet(&standings),
                )
            }
            Some(Subject::Report) => {
                let results = open(data, class.as_ref()).await?;
                let report = results.report(self.standings.since, self.until).await?;
                (fault.map_or_else(|| report.lines(), |it| vec![it.to_owned()]), report.sheet())
            }
            Some(Subject::Ladder) => {
                let report = open(data, class.as_ref()).await?.ladder().await?;
                (LadderView::of(&report, None).table(), ladder_sheet(&report))
            }
            Some(Subject::Greedy) => {
                let results = open(data, class.as_ref()).await?;
                let latest = results.greedy_games().await?.first().map(|&(number, _)| number);
                let number =
                    self.game.or(latest).ok_or("No game of Greedy Pig has been played here.")?;
                let sheet = results.greedy_sheet(number).await?;
                (sheet.csv(), sheet)
            }
            Some(Subject::Tournament(number)) => {
                let report = tournament(data, class, number).await?;
                (format::tournament(&report, &[]), tournament_sheet(&report))
            }
        };
        let Some(file) = self.output else {
            return print_lines(if self.csv { sheet.csv() } else { lines });
        };
        save_sheet(&file, &sheet)?;
        print_lines([format!("Saved {}. Rows: {}.", printable(&file), sheet.rows.len())])
    }
}

async fn tournament(
    data: &DataFolder,
    class: Option<Class>,
    number: u32,
) -> Result<TournamentReport, Failure> {
    match open(data, class.as_ref()).await?.tournament(number).await {
        Err(Refusal::NoSuchTournament { .. }) => {
            let place =
                class.map_or("outside the classes".to_owned(), |it| format!("in {}", it.name));
            Err(format!("There is no tournament {number} {place}. parlor results lists them.")
                .into())
        }
        report => Ok(report?),
    }
}

fn read_subject(typed: &str) -> Result<Subject, &'static str> {
    match tidy(typed).as_str() {
        "standings" => Ok(Subject::Standings),
        "report" => Ok(Subject::Report),
        "ladder" => Ok(Subject::Ladder),
        "greedy" => Ok(Subject::Greedy),
        number => (number.trim_start_matches('#').parse().map(Subject::Tournament)).map_err(
            |_| "give a tournament's number, standings, report, ladder or greedy. A class goes after --class.",
        ),
    }
}

async fn open(data: &DataFolder, class: Option<&Class>) -> Result<Results, Failure> {
    let Some(class) = class else {
        return match (outside_classes(data).await?, classes::names(data)) {
            (Some(results), _) => Ok(results),
            (None, Some(all)) => Err(format!("Say which class, with --class: {all}.").into()),
            (None, None) => Err(NOTHING_HOSTED.into()),
        };
    };
    stored_results(&class.folder)?.ok_or(format!("{} has not been hosted yet.", class.name).into())
}

/// The room that is no class, unless it is there only to hold the key of the classes.
async fn outside_classes(data: &DataFolder) -> Result<Option<Results>, Failure> {
    let Some(results) = stored_results(&data.server())? else { return Ok(None) };
    let is_unused = classes::names(data).is_some()
        && results.tournaments().await?.is_empty()
        && results.greedy_games().await?.is_empty()
        && results.ladder().await?.places.is_empty()
        && results.standings(RankedBy::Pig, None).await?.is_empty();
    Ok((!is_unused).then_some(results))
}

async fn list(data: &DataFolder, only: Option<Class>) -> Vec<Listed> {
    let held = async |opened: Result<Results, Failure>| {
        let results = opened?;
        Ok((results.tournaments().await?, results.greedy_games().await?.len()))
    };
    let mut listed = Vec::new();
    for class in only.clone().map_or_else(|| Class::all_in(data), |class| vec![class]) {
        let held = held(open(data, Some(&class)).await).await;
        listed.push(Listed { class: Some(class.name), held });
    }
    if only.is_none()
        && let Some(opened) = outside_classes(data).await.transpose()
    {
        listed.push(Listed { class: None, held: held(opened).await });
    }
    listed
}

fn list_in_columns(listed: Vec<Listed>) -> Vec<String> {
    let has_tournaments = |it: &&Listed| it.held.as_ref().is_ok_and(|(all, _)| !all.is_empty());
    let Some(example) = listed.iter().find(has_tournaments).or(listed.first()) else {
        return vec![NOTHING_HOSTED.to_owned()];
    };
    let class =
        example.class.as_ref().map(|name| format!(" --class \"{name}\"")).unwrap_or_default();
    let first = example.held.iter().flat_map(|(all, _)| all).map(|it| it.info.number).min();
    let tournament = first.map(|it| format!("To see a tournament: parlor results {it}{class}"));
    let advice = [
        format!("To see the standings: parlor results standings{class}"),
        format!("To see each student's part: parlor results report{class}"),
        format!("To see each choice at Greedy Pig: parlor results greedy{class}"),
        format!("To see the ladder of bots: parlor results ladder{class}"),
        "For a spreadsheet, add: --output FILE.xlsx".to_owned(),
    ];
    let mut lines = Vec::new();
    for Listed { class, held } in listed {
        lines.push(class.map_or("With no class".to_owned(), |name| format!("Class {name}")));
        let mut rows = match &held {
            Ok((all, _)) if all.is_empty() => vec!["No tournament yet.".to_owned()],
            Ok((all, _)) => format::tournament_columns(all, &TimeZone::system()),
            Err(failure) => vec![failure.to_string()],
        };
        if let Ok((_, games @ 1..)) = held {
            rows.push(format!("{} of Greedy Pig.", counted(games, "game")));
        }
        lines.extend(rows.iter().map(|row| format!("  {row}")).chain([String::new()]));
    }
    lines.into_iter().chain(tournament).chain(advice).collect()
}

fn list_as_a_sheet(listed: Vec<Listed>) -> Result<Sheet, Failure> {
    let zone = TimeZone::system();
    let mut sheet = format::tournaments_sheet(&[], &zone);
    sheet.headings.insert(0, "class".to_owned());
    for Listed { class, held } in listed {
        let class = class.map_or(Cell::EMPTY, Cell::text);
        let own = format::tournaments_sheet(&held?.0, &zone).rows.into_iter();
        sheet.rows.extend(own.map(|row| [vec![class.clone()], row].concat()));
    }
    Ok(sheet)
}

//! History and the standings: asking for their pages, and what is done with the whole.

use std::path::PathBuf;

use parlor_protocol::{Event, Page, Played, Record, Reply, Request, RoundId, Standing, UnixTime};

use super::{Effect, Model, Tone};
use crate::audit::MOST_EVENTS;
use crate::command::Lookup;
use crate::{Failure, export, sheets};

/// What a look-up is waiting for.
pub(super) enum Progress {
    List,
    /// The line of history that says which round a game was. A file, if it is for export.
    Finding(u32, Option<PathBuf>),
    Fetching(RoundId, Vec<Event>, Option<PathBuf>),
    Writing,
    Tournament {
        csv: bool,
    },
    Standings {
        csv: bool,
        since: Option<UnixTime>,
        so_far: Vec<Standing>,
    },
}

impl Model {
    pub(super) fn look_up(&mut self, lookup: Lookup) {
        match lookup {
            Lookup::Tables => self.list_tables(),
            Lookup::History { game: None, before, .. } => {
                self.ask_for(Request::History { before }, Progress::List)
            }
            Lookup::History { game: Some(number), export, .. } => {
                let before = Some(number + 1);
                self.ask_for(Request::History { before }, Progress::Finding(number, export))
            }
            Lookup::Standings { csv, since } => self.ask_for_standings(csv, since, Vec::new()),
        }
    }

    pub(super) fn take_looked_up(&mut self, reply: Reply) {
        match (self.looking_up.take(), reply) {
            (Some(Progress::List), Reply::History(page)) => self.show_sheet(sheets::history(&page)),
            (Some(Progress::Finding(number, file)), Reply::History(page)) => {
                self.fetch_game(number, &page, file)
            }
            (Some(Progress::Fetching(id, mut so_far, file)), Reply::Round { start, events }) => {
                let goes_on = events.more && !events.items.is_empty();
                so_far.extend(events.items);
                if goes_on && so_far.len() < MOST_EVENTS {
                    let skip = so_far.len() as u32;
                    self.ask_for(Request::Round { id, skip }, Progress::Fetching(id, so_far, file));
                } else {
                    self.use_record(Record { start: *start, events: so_far }, file);
                }
            }
            (Some(Progress::Standings { csv, since, mut so_far }), Reply::Standings(page)) => {
                let goes_on = page.more && !page.items.is_empty();
                so_far.extend(page.items);
                match (goes_on, csv) {
                    (true, _) => self.ask_for_standings(csv, since, so_far),
                    (_, true) => self.show_sheet(sheets::standings_csv(&so_far)),
                    (_, false) => self.show_sheet(sheets::standings(&so_far)),
                }
            }
            (Some(Progress::Tournament { csv }), Reply::Tournament(it)) => {
                self.show_tournament(it, csv)
            }
            (_, Reply::Refused(refusal)) => self.look_up_failed(refusal),
            _ => self.look_up_failed("The server's answer does not fit the question. Try again."),
        }
    }

    pub(super) fn take_written(&mut self, outcome: Result<PathBuf, Failure>) {
        self.looking_up = None;
        match outcome {
            Ok(path) => {
                self.say(format!("Saved. To check it: parlor verify {}", export::shown(&path)))
            }
            Err(failure) => self.look_up_failed(failure),
        }
    }

    pub(super) fn show_sheet(&mut self, lines: Vec<String>) {
        lines.into_iter().for_each(|line| self.tell(Tone::Sheet, line));
    }

    pub(super) fn look_up_failed(&mut self, failure: impl Into<Failure>) {
        if self.plan.passing_through { self.fail(failure) } else { self.complain(failure.into()) }
    }

    fn fetch_game(&mut self, number: u32, page: &Page<Played>, file: Option<PathBuf>) {
        let Some(game) = page.items.first().filter(|game| game.number == number) else {
            return self.look_up_failed(format!("You have no game {number}. history lists yours."));
        };
        let id = game.result.round;
        self.ask_for(Request::Round { id, skip: 0 }, Progress::Fetching(id, Vec::new(), file));
    }

    fn use_record(&mut self, record: Record, file: Option<PathBuf>) {
        match file {
            None => self.begin_replay(record),
            Some(_) if record.seed().is_none() => {
                self.look_up_failed("Others are still playing that round. Export it when it ends.")
            }
            Some(file) => {
                self.effects.push(Effect::Write(file, export::write(record)));
                self.looking_up = Some(Progress::Writing);
            }
        }
    }

    fn ask_for_standings(&mut self, csv: bool, since: Option<UnixTime>, so_far: Vec<Standing>) {
        let request = Request::Standings { since, skip: so_far.len() as u32 };
        self.ask_for(request, Progress::Standings { csv, since, so_far });
    }

    pub(super) fn ask_for(&mut self, request: Request, progress: Progress) {
        if self.looking_up.is_some() {
            return self.complain("Wait for the last look-up to finish.");
        }
        self.looking_up = Some(progress);
        self.send(0, request);
    }
}

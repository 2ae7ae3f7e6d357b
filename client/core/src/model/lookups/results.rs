//! History, the standings, tournaments and the ladder: asking for their pages, and showing the whole.

use std::path::PathBuf;

use jiff::tz::TimeZone;
use parlor_protocol::{
    Event, RankedBy, Record, Refusal, Reply, Request, RoundId, Standing, TournamentListing,
    UnixTime,
};
use parlor_view::{standings_sheet, tournament_sheet};

use super::MISFIT;
use super::format;
use super::ladder::{self, LadderLookup, Progress};
use crate::command::{LadderForm, Lookup};
use crate::effect::Effect;
use crate::failure::Failure;
use crate::line::{Line, Tone, printable};
use crate::model::output::{Output, ReplyTo};
use crate::model::party::Party;
use crate::model::table::stored_round::{Fetched, add_page, next_page};
use crate::servers::not_over_ssh;
use crate::startup::Startup;

pub(crate) struct ResultsLookup {
    state: State,
    time_zone: TimeZone,
    full_screen: bool,
}

/// What is being waited for. A game has a file if it is for export, and otherwise is replayed.
enum State {
    Idle,
    History,
    /// The line of history that says which round a game was.
    Finding {
        game: u32,
        file: Option<PathBuf>,
    },
    Fetching {
        id: RoundId,
        events: Vec<Event>,
        file: Option<PathBuf>,
    },
    Exporting,
    Standings {
        csv: bool,
        by: RankedBy,
        since: Option<UnixTime>,
        so_far: Vec<Standing>,
    },
    Tournament {
        csv: bool,
    },
    Tournaments {
        csv: bool,
        so_far: Vec<TournamentListing>,
    },
    Ladder(LadderLookup),
}

pub(crate) enum ResultsLookupInput {
    Start(Lookup),
    Replied(Reply),
    Exported(Result<PathBuf, Failure>),
}

impl ResultsLookup {
    pub(crate) fn new(startup: &Startup) -> Self {
        let (time_zone, full_screen) = (startup.time_zone.clone(), startup.full_screen);
        Self { state: State::Idle, time_zone, full_screen }
    }

    /// Gives a game once it is whole, if it is to be replayed. An error ends the look-up.
    pub(crate) fn update(
        &mut self,
        input: ResultsLookupInput,
        party: &Party,
        out: &mut Output,
    ) -> Result<Option<Record>, Failure> {
        match input {
            ResultsLookupInput::Start(_) if self.is_busy() => {
                out.alert("Wait for the last look-up to finish.")
            }
            ResultsLookupInput::Start(Lookup::Export { .. }) if party.is_over_ssh() => {
                return Err(not_over_ssh("--export"));
            }
            ResultsLookupInput::Start(lookup) => self.start(lookup, out),
            ResultsLookupInput::Replied(reply) => return self.on_reply(reply, party, out),
            ResultsLookupInput::Exported(file) => {
                self.state = State::Idle;
                out.say(format!("Saved. To check it: parlor verify {}", printable(&file?)));
            }
        }
        Ok(None)
    }

    pub(crate) fn is_busy(&self) -> bool {
        !matches!(self.state, State::Idle)
    }

    fn start(&mut self, lookup: Lookup, out: &mut Output) {
        let find = |game: u32, file| {
            (Request::History { before: Some(game + 1) }, State::Finding { game, file })
        };
        let (request, state) = match lookup {
            Lookup::History { before } => (Request::History { before }, State::History),
            Lookup::Replay { game } => find(game, None),
            Lookup::Export { game, file } => find(game, Some(file)),
            Lookup::Standings { csv, by, since } => (
                Request::StandingsBy { by, since, skip: 0 },
                State::Standings { csv, by, since, so_far: Vec::new() },
            ),
            Lookup::Tournament { number, csv } => {
                (Request::TournamentReport { number }, State::Tournament { csv })
            }
            Lookup::Tournaments { csv } => (
                Request::Tournaments { before: None },
                State::Tournaments { csv, so_far: Vec::new() },
            ),
            Lookup::Ladder(form) => return self.ask_the_ladder(LadderLookup::Fetching(form), out),
            Lookup::Submit { answers } => {
                let parts = Request::sending_answers(&answers).collect();
                return self.ask_the_ladder(LadderLookup::Sending { parts }, out);
            }
        };
        self.ask(request, state, out);
    }

    fn ask_the_ladder(&mut self, step: LadderLookup, out: &mut Output) {
        self.ask(step.request(), State::Ladder(step), out);
    }

    fn follow_the_ladder(&mut self, progress: Progress, party: &Party, out: &mut Output) {
        match progress {
            Progress::Next(step, news) => {
                news.inspect(|words| out.say(words));
                self.ask_the_ladder(step, out);
            }
            Progress::Done(report, LadderForm::Whole) if self.full_screen => {
                ladder::show_on_screen(&report, true, party, out);
            }
            Progress::Done(report, form) => {
                show(ladder::lines(&report, form, party, self.full_screen), out);
            }
        }
    }

    fn ask(&mut self, request: Request, state: State, out: &mut Output) {
        self.state = state;
        out.send(0, request, ReplyTo::ResultsLookup);
    }

    fn on_reply(
        &mut self,
        reply: Reply,
        party: &Party,
        out: &mut Output,
    ) -> Result<Option<Record>, Failure> {
        match (std::mem::replace(&mut self.state, State::Idle), reply) {
            (State::History, Reply::History(page)) => {
                show(format::history(&page, &self.time_zone, !party.is_over_ssh()), out)
            }
            (State::Finding { game, file }, Reply::History(page)) => {
                let found = page.items.first().filter(|played| played.number == game);
                let found =
                    found.ok_or(format!("You have no game {game}. history lists yours."))?;
                let id = found.result.round;
                self.ask(next_page(id, &[]), State::Fetching { id, events: Vec::new(), file }, out);
            }
            (State::Fetching { id, mut events, file }, Reply::Round { start, events: page }) => {
                match add_page(&mut events, page) {
                    Fetched::Part => {
                        self.ask(next_page(id, &events), State::Fetching { id, events, file }, out)
                    }
                    Fetched::Whole | Fetched::TooLong => {
                        return self.use_record(Record { start: *start, events }, file, out);
                    }
                }
            }
            (State::Standings { csv, by, since, mut so_far }, Reply::Standings(page)) => {
                let goes_on = page.more && !page.items.is_empty();
                so_far.extend(page.items);
                if goes_on {
                    let request = Request::StandingsBy { by, since, skip: so_far.len() as u32 };
                    self.ask(request, State::Standings { csv, by, since, so_far }, out);
                } else {
                    let lines = || format::standings(&so_far, by, since);
                    show(if csv { standings_sheet(&so_far).csv() } else { lines() }, out);
                }
            }
            (State::Tournaments { csv, mut so_far }, Reply::Tournaments(page)) => {
                let before = page.items.last().filter(|_| page.more).map(|it| it.info.number);
                so_far.extend(page.items);

                match before {
                    None if csv => {
                        show(format::tournaments_sheet(&so_far, &self.time_zone).csv(), out)
                    }
                    None => show(format::tournaments(&so_far, &self.time_zone), out),
                    _ => self.ask(
                        Request::Tournaments { before },
                        State::Tournaments { csv, so_far },
                        out,
                    ),
                }
            }
            (State::Ladder(step), reply) => {
                self.follow_the_ladder(step.on_reply(reply)?, party, out)
            }
            (_, Reply::Refused(refusal)) => return Err(refusal.into()),
            (State::Tournament { csv }, Reply::TournamentReport(report)) => {
                let report = report.ok_or(Refusal::NoTournament)?;
                let lines = || format::tournament(&report, &party.viewer());
                show(if csv { tournament_sheet(&report).csv() } else { lines() }, out);
            }
            _ => return Err(MISFIT.into()),
        }
        Ok(None)
    }

    fn use_record(
        &mut self,
        record: Record,
        file: Option<PathBuf>,
        out: &mut Output,
    ) -> Result<Option<Record>, Failure> {
        let Some(file) = file else { return Ok(Some(record)) };
        record.seed().ok_or("Others are still playing that round. Export it when it ends.")?;
        out.effect(Effect::Export(file, Box::new(record)));
        self.state = State::Exporting;
        Ok(None)
    }
}

fn show(lines: Vec<String>, out: &mut Output) {
    out.show(lines.into_iter().map(|line| Line::new(Tone::Columns, line)));
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Outcome, Page, Played, RoundResult, Stake, TableId, Verdict};

    use super::*;
    use crate::model::fixtures::{craps_table, party_of};

    const ROUND: RoundId = RoundId { table: TableId(1), number: 1 };

    /// A look-up that has been told of one game, number 3.
    fn with_history(wanted: Lookup) -> (ResultsLookup, Output, Result<Option<Record>, Failure>) {
        let (mut lookup, mut out) = (ResultsLookup::new(&Startup::default()), Output::default());
        lookup.update(ResultsLookupInput::Start(wanted), &party_of(&["Ann"]), &mut out).unwrap();
        let (game, outcome) = (
            craps_table(&[]).settings.game,
            Outcome::Bet { verdict: Verdict::Win, bet: Stake::MIN },
        );
        let result =
            RoundResult { round: ROUND, game, outcome, company: Vec::new(), rehearsal: false };
        let page = Page { items: vec![Played { number: 3, at: 0, result }], more: false };
        let found = lookup.update(
            ResultsLookupInput::Replied(Reply::History(page)),
            &party_of(&["Ann"]),
            &mut out,
        );
        (lookup, out, found)
    }

    fn page(count: usize, more: bool) -> ResultsLookupInput {
        let events = Page { items: vec![Event::Started; count], more };
        ResultsLookupInput::Replied(Reply::Round { start: Box::new(craps_table(&[])), events })
    }

    #[test]
    fn a_game_is_fetched_page_by_page_and_an_empty_page_ends_it() {
        let (mut lookup, mut out, _) = with_history(Lookup::Replay { game: 3 });
        assert_eq!(lookup.update(page(2, true), &party_of(&["Ann"]), &mut out).unwrap(), None);
        assert_eq!(out.requests().last(), Some(&(0, Request::Round { id: ROUND, skip: 2 })));
        assert_eq!(
            lookup
                .update(page(0, true), &party_of(&["Ann"]), &mut out)
                .unwrap()
                .unwrap()
                .events
                .len(),
            2
        );
        assert!(!lookup.is_busy());
    }

    #[test]
    fn a_game_that_is_missing_or_unfinished_fails_and_frees_the_next_look_up() {
        let (lookup, _, found) = with_history(Lookup::Replay { game: 4 });
        assert!(found.unwrap_err().to_string().starts_with("You have no game 4."));
        assert!(!lookup.is_busy());

        let (mut lookup, mut out, _) =
            with_history(Lookup::Export { game: 3, file: "game.json".into() });
        let failure = lookup.update(page(1, false), &party_of(&["Ann"]), &mut out).unwrap_err();
        assert!(failure.to_string().starts_with("Others are still playing"));
        assert!(!lookup.is_busy());
    }
}

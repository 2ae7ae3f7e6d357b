//! What goes with a reply, so that a client that holds no rules can show it.

use parlor_protocol::{Event, Page, Played, PlayerId, RankedBy, Reply, Request, Table};
use parlor_view::{
    Attempt, CODE_ADVICE, LadderView, ListingView, Narrate, TableView, TournamentView, Warning,
    describe_result, explanation_lines, friendly_title, standings_note, tournament_outcome,
    tournament_sheet,
};
use serde::Serialize;
use ts_rs::TS;

use super::forms::RowJson;

/// A reply's contents as a player is to see them.
#[derive(Debug, Serialize, TS)]
#[serde(untagged)]
pub(crate) enum ReplyView<'a> {
    Tables {
        listings: Vec<ListingView>,
    },
    Standings {
        note: &'static str,
        /// What they can be ranked by.
        rankings: Vec<RankingJson>,
    },
    Tournament {
        #[serde(flatten)]
        tournament: Box<TournamentView<'a>>,
        /// For one that was asked for by its number.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        csv: Option<Vec<String>>,
    },
    Ladder {
        ladder: Box<LadderView>,
    },
    Form {
        rows: Vec<RowJson>,
    },
    Warnings {
        warnings: Vec<WarningJson>,
    },
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "Ranking")]
pub(crate) struct RankingJson {
    by: RankedBy,
    /// The column that it goes by.
    contest: &'static str,
    label: String,
    is_chosen: bool,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "Check")]
pub(crate) struct WarningJson {
    #[serde(flatten)]
    warning: Warning,
    /// The words on the button that says yes.
    go_on: String,
}

impl WarningJson {
    pub(crate) fn of(attempt: Attempt, table: &TableView) -> Self {
        Self { warning: attempt.warning(table), go_on: attempt.go_on() }
    }
}

/// Puts replies into sentences and views.
#[derive(Default)]
pub(crate) struct ReplyFormatter {
    /// A script is sent the words that a command takes, and a screen those that a student knows.
    pub(super) is_for_a_screen: bool,
    /// How far into a round the page that was last asked for begins.
    skip: usize,
    /// What the standings that were last asked for are ranked by.
    ranked_by: RankedBy,
    /// Whether the tournament that was last asked for was named by its number.
    is_numbered: bool,
    /// The table after the latest page of a round, which the next page needs for its words.
    after_last_page: Option<Box<Table>>,
}

impl ReplyFormatter {
    pub(crate) fn note_request(&mut self, request: &Request) {
        match *request {
            Request::Round { skip, .. } => self.skip = skip as usize,
            Request::Standings { .. } => self.ranked_by = RankedBy::Pig,
            Request::StandingsBy { by, .. } => self.ranked_by = by,
            Request::Tournament => self.is_numbered = false,
            Request::TournamentReport { number } => self.is_numbered = number.is_some(),
            _ => {}
        }
    }

    pub(crate) fn view<'a>(&self, reply: &'a Reply, viewer: &[PlayerId]) -> Option<ReplyView<'a>> {
        let ranking = |&by: &RankedBy| {
            let label = format!("By {}", by.contest());
            let is_chosen = by == self.ranked_by;
            RankingJson { by, contest: by.contest(), label, is_chosen }
        };
        Some(match reply {
            Reply::Tables(page) => {
                ReplyView::Tables { listings: page.items.iter().map(ListingView::of).collect() }
            }
            Reply::Standings(_) => ReplyView::Standings {
                note: standings_note(self.ranked_by),
                rankings: RankedBy::ALL.iter().map(ranking).collect(),
            },
            Reply::TournamentReport(Some(it)) => ReplyView::Tournament {
                tournament: Box::new(TournamentView::of(it, viewer)),
                csv: self.is_numbered.then(|| tournament_sheet(it).csv()),
            },
            Reply::Ladder(report) => ReplyView::Ladder {
                ladder: Box::new(LadderView::of(report, viewer.first().copied())),
            },
            _ => return None,
        })
    }

    pub(crate) fn lines(&mut self, reply: &Reply) -> Vec<String> {
        match reply {
            Reply::Report(lines) => lines.iter().map(ToString::to_string).collect(),
            Reply::ExplainedReview(review) => {
                let words =
                    [review.headline.to_string()].into_iter().chain(explanation_lines(review));
                words.chain(review.figures.lines.iter().map(ToString::to_string)).collect()
            }
            Reply::RejoinCode(_) => vec![CODE_ADVICE.to_owned()],
            Reply::History(page) => {
                let describe = |Played { result, .. }: &Played| match self.is_for_a_screen {
                    true => describe_result(result, friendly_title(result.game)),
                    false => describe_result(result, result.game),
                };
                page.items.iter().map(describe).collect()
            }
            Reply::TournamentReport(report) => {
                report.iter().map(|it| it.info.to_string()).collect()
            }
            Reply::Tournaments(page) => page
                .items
                .iter()
                .map(|it| format!("{}: {}", it.info, tournament_outcome(it)))
                .collect(),
            Reply::Round { start, events } => self.page_of_round(start, events).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// Gives nothing for a page that is read out of order.
    fn page_of_round(&mut self, start: &Table, events: &Page<Event>) -> Option<Vec<String>> {
        let resumed = self.after_last_page.take().filter(|_| self.skip > 0);
        let mut table = resumed.unwrap_or_else(|| Box::new(start.clone()));
        if (table.id, table.last_event) != (start.id, start.last_event.plus(self.skip)) {
            return None;
        }
        let told = events.items.iter().map(|event| table.tell_and_apply(event));
        let lines = told.collect::<Result<Vec<_>, _>>().ok()?.concat();
        self.after_last_page = events.more.then_some(table);
        Some(lines)
    }
}

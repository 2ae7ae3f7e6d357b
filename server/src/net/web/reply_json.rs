//! What goes with a reply, so that a client that holds no rules can show it.

use parlor_protocol::view::{
    ListingView, NO_PIN_WARNING, STANDINGS_NOTE, TIE_BREAKS, TournamentView, explanation_lines,
};
use parlor_protocol::{Event, Page, PlayerId, Reply, Request, Table};
use serde::Serialize;

use super::forms::RowJson;

/// A reply's contents as a player is to see them.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(super) enum ReplyView<'a> {
    Tables {
        listings: Vec<ListingView>,
    },
    Standings {
        note: &'static str,
    },
    Tournament {
        #[serde(flatten)]
        tournament: TournamentView<'a>,
        note: &'static str,
    },
    Form {
        rows: Vec<RowJson>,
    },
}

/// Puts replies into sentences.
#[derive(Default)]
pub(super) struct ReplyFormatter {
    /// How far into a round the page that was last asked for begins.
    skip: usize,
    /// The table after the latest page of a round, which the next page needs for its words.
    after_last_page: Option<Box<Table>>,
}

impl<'a> ReplyView<'a> {
    pub(super) fn of(reply: &'a Reply, viewer: &[PlayerId]) -> Option<Self> {
        Some(match reply {
            Reply::Tables(page) => {
                Self::Tables { listings: page.items.iter().map(ListingView::of).collect() }
            }
            Reply::Standings(_) => Self::Standings { note: STANDINGS_NOTE },
            Reply::Tournament(Some(it)) => {
                Self::Tournament { tournament: TournamentView::of(it, viewer), note: TIE_BREAKS }
            }
            _ => return None,
        })
    }
}

impl ReplyFormatter {
    pub(super) fn note_request(&mut self, request: &Request) {
        if let Request::Round { skip, .. } = *request {
            self.skip = skip as usize;
        }
    }

    pub(super) fn lines(&mut self, reply: &Reply) -> Vec<String> {
        match reply {
            Reply::Report(lines) => lines.iter().map(ToString::to_string).collect(),
            Reply::Review(review) => review.lines.iter().map(ToString::to_string).collect(),
            Reply::ExplainedReview(review) => {
                let words =
                    [review.headline.to_string()].into_iter().chain(explanation_lines(review));
                words.chain(review.figures.lines.iter().map(ToString::to_string)).collect()
            }
            Reply::Account { has_pin: false } => vec![NO_PIN_WARNING.to_owned()],
            Reply::History(page) => page.items.iter().map(|it| it.result.to_string()).collect(),
            Reply::Tournament(tournament) => tournament.iter().map(ToString::to_string).collect(),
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

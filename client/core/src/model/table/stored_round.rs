//! Fetching a stored round, which comes a page at a time.

use parlor_protocol::{Event, Page, Request, RoundId};

/// No real round is this long. It stops a server from filling the client's memory.
pub(crate) const MOST_EVENTS: usize = 200_000;

/// How a fetch stands after a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fetched {
    Part,
    Whole,
    TooLong,
}

/// The request for what follows the events that are known.
pub(crate) fn next_page(id: RoundId, known: &[Event]) -> Request {
    Request::Round { id, skip: known.len() as u32 }
}

/// Adds a page to the events that are known.
pub(crate) fn add_page(known: &mut Vec<Event>, page: Page<Event>) -> Fetched {
    // An empty page that promises more would otherwise be asked for without end.
    let goes_on = page.more && !page.items.is_empty();
    known.extend(page.items);
    match goes_on {
        false => Fetched::Whole,
        true if known.len() < MOST_EVENTS => Fetched::Part,
        true => Fetched::TooLong,
    }
}

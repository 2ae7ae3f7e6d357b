//! The lobby's lists: printed when asked for, and kept fresh for a view that shows them.

use parlor_protocol::{Listing, Page, Reply, Request, Visitor};
use parlor_view::table_state;

use crate::model::output::{Output, ReplyTo};

/// The first page of each list, as last fetched.
#[derive(Default)]
pub struct LobbyLookup {
    tables: Vec<Listing>,
    visitors: Vec<Visitor>,
}

pub(crate) enum LobbyLookupInput {
    Refresh,
    PrintTables,
    PrintVisitors,
    Replied { request: Request, reply: Reply, print: bool },
}

const TABLES: Request = Request::Tables { before: None };
const VISITORS: Request = Request::Who { after: None };
const PRINT: ReplyTo = ReplyTo::LobbyLookup { print: true };

impl LobbyLookup {
    pub(crate) fn update(&mut self, input: LobbyLookupInput, out: &mut Output) {
        match input {
            LobbyLookupInput::Refresh => {
                for request in [TABLES, VISITORS] {
                    out.send(0, request, ReplyTo::LobbyLookup { print: false });
                }
            }
            LobbyLookupInput::PrintTables => out.send(0, TABLES, PRINT),
            LobbyLookupInput::PrintVisitors => out.send(0, VISITORS, PRINT),
            LobbyLookupInput::Replied { request, reply, print } => match reply {
                Reply::Tables(page) if print => print_tables(request == TABLES, &page, out),
                Reply::Who(page) if print => print_visitors(&page, out),
                Reply::Tables(page) => self.tables = page.items,
                Reply::Who(page) => self.visitors = page.items,
                Reply::Refused(refusal) => out.alert(refusal),
                _ => {}
            },
        }
    }

    pub fn tables(&self) -> &[Listing] {
        &self.tables
    }

    pub fn visitors(&self) -> &[Visitor] {
        &self.visitors
    }
}

fn print_tables(is_first_page: bool, page: &Page<Listing>, out: &mut Output) {
    match page.items.last() {
        None if is_first_page => out.say("No tables are open. Open one for others to join."),
        Some(last) if page.more => out.send(0, Request::Tables { before: Some(last.id) }, PRINT),
        _ => {}
    }
    for listing @ Listing { code, game, players, .. } in &page.items {
        let names: Vec<&str> = players.iter().map(|name| name.as_str()).collect();
        let (seated, seats, state) = (players.len(), game.seats(), table_state(listing));
        let queue = match listing.queued() {
            0 => String::new(),
            queued => format!("  {queued} in the queue"),
        };
        out.say(format!(
            "{code}  {game}  {seated} of {seats} seats  {state}  {}{queue}",
            names.join(", ")
        ));
    }
}

fn print_visitors(page: &Page<Visitor>, out: &mut Output) {
    if let Some(last) = page.items.last().filter(|_| page.more) {
        out.send(0, Request::Who { after: Some(last.player.id) }, PRINT);
    }
    for Visitor { player, is_host, table } in &page.items {
        let place = table.map_or(String::new(), |code| format!(", at table {code}"));
        out.say(format!(
            "  {}{}{place}",
            player.name.in_a_line(),
            if *is_host { " (the host)" } else { "" }
        ));
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::TableId;

    use super::*;
    use crate::model::fixtures::listing;

    #[test]
    fn a_list_that_was_asked_for_is_printed_to_its_end_and_a_refresh_is_silent() {
        let (mut lookup, mut out) = (LobbyLookup::default(), Output::default());
        let reply = || Reply::Tables(Page { items: vec![listing(7, "KQ7M", 3)], more: true });
        lookup.update(
            LobbyLookupInput::Replied { request: TABLES, reply: reply(), print: false },
            &mut out,
        );
        assert_eq!((lookup.tables().len(), out.printed(), out.requests()), (1, vec![], vec![]));

        lookup.update(
            LobbyLookupInput::Replied { request: TABLES, reply: reply(), print: true },
            &mut out,
        );
        assert_eq!(out.printed(), ["KQ7M  Craps  1 of 4 seats  waiting  Zoe"]);
        assert_eq!(out.requests(), [(0, Request::Tables { before: Some(TableId(7)) })]);
    }
}

//! The lobby's lists: printed when asked for, and kept fresh for a view that shows them.

use parlor_protocol::{Listing, Page, Request, Visitor};

use super::{Dialog, Model};

impl Model {
    /// Whether the lobby is in view, and could have changed.
    pub(crate) fn can_browse(&self) -> bool {
        self.dialog == Some(Dialog::Menu)
            && self.is_settled()
            && !self.is_offline()
            && !self.is_solo()
    }

    /// Fetches the first page of each list without a word. Replies come in order, so the next two are these.
    pub(super) fn browse(&mut self) {
        self.quiet_replies = 2;
        self.list_tables();
        self.send(0, Request::Who { after: None });
        self.send(0, Request::Tournament);
    }

    pub(super) fn list_tables(&mut self) {
        self.send(0, Request::Tables { before: None });
    }

    pub(super) fn take_listings(&mut self, first: bool, page: Page<Listing>) {
        if self.is_quiet_reply() {
            self.listings = page.items;
            return;
        }
        match page.items.last() {
            None if first => self.say("No tables are open. Open one for others to join."),
            Some(last) if page.more => self.send(0, Request::Tables { before: Some(last.id) }),
            _ => {}
        }
        page.items.iter().for_each(|listing| self.say(describe(listing)));
    }

    pub(super) fn take_visitors(&mut self, page: Page<Visitor>) {
        if self.is_quiet_reply() {
            self.visitors = page.items;
            return;
        }
        if self.plan.closing_up {
            return self.warn_host(
                page.items.iter().filter(|visitor| !self.is_ours(visitor.player.id)).count(),
                page.more,
            );
        }
        if let Some(last) = page.items.last().filter(|_| page.more) {
            self.send(0, Request::Who { after: Some(last.player.id) });
        }
        for Visitor { player, is_host, table } in page.items {
            let place = table.map_or(String::new(), |code| format!(", at table {code}"));
            self.say(format!("  {player}{}{place}", if is_host { " (the host)" } else { "" }));
        }
    }

    fn is_quiet_reply(&mut self) -> bool {
        self.quiet_replies.checked_sub(1).map(|rest| self.quiet_replies = rest).is_some()
    }
}

fn describe(listing: &Listing) -> String {
    let Listing { code, game, players, .. } = listing;
    let names: Vec<&str> = players.iter().map(|name| name.as_str()).collect();
    format!(
        "{code}  {game}  {} of {} seats  {}  {}",
        players.len(),
        game.seats(),
        listing.state(),
        names.join(", ")
    )
}

//! Which table quick play goes to.

use parlor_protocol::games::{GameKind, GameSettings};
use parlor_protocol::{Listing, TableCode};
use parlor_view::{Form, Setting, TableOptions};

use crate::model::party::Party;

pub(crate) struct QuickPlay {
    /// Plain mode takes no match, since a script could not tell which questions it would be asked.
    takes_matches: bool,
    /// The tables that have been tried in vain.
    refused_at: Vec<TableCode>,
}

impl QuickPlay {
    pub(crate) fn new(takes_matches: bool) -> Self {
        Self { takes_matches, refused_at: Vec::new() }
    }

    pub(crate) fn note_refusal(&mut self, table: TableCode) {
        self.refused_at.push(table);
    }

    pub(crate) fn forget_refusals(&mut self) {
        self.refused_at.clear();
    }

    /// The fullest table that has seats and company, so that games start soon. Tables that have
    /// yet to start come first, and a match first among those. A match that has started comes last,
    /// since a latecomer has to wait for its end.
    pub(crate) fn table_to_join(&self, tables: &[Listing], party: &Party) -> Option<TableCode> {
        let is_match = |table: &Listing| matches!(table.game, GameSettings::Match(_));
        let empty_seats = |table: &Listing| {
            let empty = usize::from(table.game.seats().get()).saturating_sub(table.players.len());
            empty.min(table.free_seats.into())
        };
        let will_do = |table: &&Listing| {
            empty_seats(table) >= party.wanted()
                && !table.deserted
                && (self.takes_matches || !is_match(table))
                && !self.refused_at.contains(&table.code)
        };
        let order =
            |it: &&Listing| (it.started, is_match(it) == it.started, empty_seats(it), it.id);
        tables.iter().filter(will_do).min_by_key(order).map(|table| table.code)
    }

    /// TwentyOne with the form's defaults, or dealt together if no match is wanted.
    pub(crate) fn table_to_open(&self, party: &Party) -> TableOptions {
        match self.takes_matches {
            true => Form::new(GameKind::TwentyOne, party.keyboard()).options(),
            false => TableOptions::new(GameKind::TwentyOne).with(Setting::Together(true)),
        }
    }
}

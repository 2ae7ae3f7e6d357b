use parlor_protocol::{Event, Page, Reply, Request, Table};

/// Puts replies into sentences, for a client that holds no rules.
#[derive(Default)]
pub(super) struct Reader {
    /// How far into a round the page that was last asked for begins.
    skip: usize,
    /// The table after the latest page of a round, which the next page needs for its words.
    bookmark: Option<Box<Table>>,
}

impl Reader {
    pub(super) fn expect(&mut self, request: &Request) {
        if let Request::Round { skip, .. } = *request {
            self.skip = skip as usize;
        }
    }

    pub(super) fn lines(&mut self, reply: &Reply) -> Vec<String> {
        match reply {
            Reply::Report(lines) => lines.iter().map(ToString::to_string).collect(),
            Reply::Review(review) => review.lines.iter().map(ToString::to_string).collect(),
            Reply::History(page) => page.items.iter().map(|it| it.result.to_string()).collect(),
            Reply::Tournament(tournament) => tournament.iter().map(ToString::to_string).collect(),
            Reply::Round { start, events } => self.retell(start, events).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// Gives nothing for a page that is read out of order.
    fn retell(&mut self, start: &Table, events: &Page<Event>) -> Option<Vec<String>> {
        let mut table =
            self.bookmark.take().filter(|_| self.skip > 0).map_or(start.clone(), |it| *it);
        if (table.id, table.last_event) != (start.id, start.last_event.plus(self.skip)) {
            return None;
        }
        let mut lines = Vec::new();
        for event in &events.items {
            lines.extend(table.tell(event));
            table.apply(event).ok()?;
        }
        self.bookmark = events.more.then(|| Box::new(table));
        Some(lines)
    }
}

use std::mem::take;

use parlor_protocol::{
    Ask, Event, EventNumber, Misfit, PlayerId, QueueEvent, Seats, Series, Snapshot, TableCode,
    Update,
};
use parlor_view::{Ending, LineKind, Narrate, RECAP_LINES, StoryLine, TableFollower};

use super::table::{News, TableJson};

/// Follows a table for a client that holds no rules, and turns its updates into views.
///
/// Each thing that is told gets a view of its own, so that a page can deal the cards one by one.
pub(crate) struct ViewStream {
    follower: TableFollower,
    viewer: [PlayerId; 1],
    /// Events up to this one are old news, and are summed up in the first view.
    present: EventNumber,
    untold: News,
}

impl ViewStream {
    pub(crate) fn new(Snapshot { table, present }: &Snapshot, you: PlayerId) -> Self {
        let untold = News { arrival: true, ..News::default() };
        Self {
            follower: TableFollower::new(table.clone()),
            viewer: [you],
            present: *present,
            untold,
        }
    }

    pub(crate) fn set_series(&mut self, as_of: EventNumber, series: Series) {
        self.follower.set_series(as_of, series);
    }

    /// The question that the client was last shown.
    pub(crate) fn open_question(&self) -> Option<(TableCode, Ask)> {
        let own = self.follower.seats_of(&self.viewer);
        let ask = self.follower.asks().iter().find(|ask| own.contains(ask.seat))?;
        Some((self.follower.table().code, *ask))
    }

    /// How the table has ended for the client: its last sentences, and what they come to.
    pub(crate) fn end(self) -> (Vec<String>, Option<Ending>) {
        (self.follower.view(&self.viewer).result, self.follower.ending(&self.viewer))
    }

    /// Folds in an update. It gives at least one view, unless it is all old news.
    pub(crate) fn follow(
        &mut self,
        update: &Update,
        mut show: impl FnMut(&TableJson),
    ) -> Result<(), Misfit> {
        if update.after < self.present {
            return update.events.iter().try_for_each(|event| self.recap(event));
        }
        if update.events.is_empty() && !self.untold.arrival {
            self.untold.story.extend(self.follower.tell_of_connections(update.online));
        }
        // The update says who is connected at its end, and a seat that it clears was not offline.
        let meanwhile = update.online.union(self.follower.online());
        let mut earlier = Vec::new();
        for event in &update.events {
            if self.needs_a_new_view(event) {
                earlier.push(self.view(&update.asks, meanwhile));
            }
            self.untold.story.extend(self.follower.apply(event, &self.viewer)?);
            self.untold.events.push(event.clone());
        }
        let latest = self.view(&update.asks, update.online);
        for mut view in earlier {
            view.drop_offers_missing_from(&latest);
            show(&view);
        }
        show(&latest);
        Ok(())
    }

    fn needs_a_new_view(&self, event: &Event) -> bool {
        match event {
            // Someone who has come to play has their place from their first view on.
            Event::SatDown { player, .. } | Event::Queue(QueueEvent::Joined { player })
                if self.untold.arrival =>
            {
                [player.id] != self.viewer
            }
            _ if self.untold.arrival => true,
            _ => !self.untold.story.is_empty() && !self.follower.table().tell(event).is_empty(),
        }
    }

    fn recap(&mut self, event: &Event) -> Result<(), Misfit> {
        let story = &mut self.untold.story;
        story.extend(self.follower.apply(event, &self.viewer)?);
        story.drain(..story.len().saturating_sub(RECAP_LINES));
        Ok(())
    }

    fn view(&mut self, asks: &[Ask], online: Seats) -> TableJson {
        let mut news = take(&mut self.untold);
        if news.arrival {
            let heading = StoryLine { kind: LineKind::Play, text: self.follower.table().heading() };
            let introduction = self.follower.introduction(&self.viewer);
            news.story.splice(..0, [heading].into_iter().chain(introduction));
        }
        // A question shows from the event that raised it, so never before the card that it is about.
        let latest = self.follower.table().last_event;
        let asks = asks.iter().copied().filter(|ask| ask.id <= latest);
        self.follower.set_present(asks.collect(), online);
        TableJson::new(self.follower.view(&self.viewer), news)
    }
}

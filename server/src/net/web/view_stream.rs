use std::mem::take;

use parlor_protocol::games::{GameEvent, craps, pig};
use parlor_protocol::{
    Ask, Die, Event, EventNumber, Misfit, PlayerId, Snapshot, Table, TableCode, Update,
};

use super::view::{Moment, News, View};

/// Follows a table for a client that holds no rules, and turns its events into views.
///
/// Each thing that is told gets a view of its own, so that a page can deal the cards one by one.
pub(super) struct Narrator {
    table: Table,
    you: PlayerId,
    /// Events up to this one are old news, and are summed up in the first view.
    present: EventNumber,
    /// The dice as they lie.
    dice: Vec<Die>,
    untold: News,
    open: Option<Ask>,
}

/// Enough of a round's story to see where it stands.
const RECAP_LINES: usize = 16;

impl Narrator {
    pub(super) fn new(Snapshot { table, present }: &Snapshot, you: PlayerId) -> Self {
        let untold = News { arrival: true, ..News::default() };
        Self { table: table.clone(), you, present: *present, dice: Vec::new(), untold, open: None }
    }

    /// The question that the client was last shown.
    pub(super) fn open_question(&self) -> Option<(TableCode, Ask)> {
        Some((self.table.code, self.open?))
    }

    /// Folds in an update. It gives at least one view, unless it is all old news.
    pub(super) fn follow(
        &mut self,
        update: &Update,
        mut show: impl FnMut(&View),
    ) -> Result<(), Misfit> {
        if update.after < self.present {
            return update.events.iter().try_for_each(|event| self.recap(event));
        }
        for event in &update.events {
            let lines = self.table.tell(event);
            if self.needs_a_new_view(event, &lines) {
                show(&self.view(update));
            }
            self.untold.lines.extend(lines);
            self.untold.events.push(event.clone());
            self.apply(event)?;
        }
        let seat = self.table.seat_of(self.you);
        self.open = update.asks.iter().find(|ask| Some(ask.seat) == seat).copied();
        show(&self.view(update));
        Ok(())
    }

    fn needs_a_new_view(&self, event: &Event, lines: &[String]) -> bool {
        match event {
            // Someone who has come to play is seated from their first view on.
            Event::SatDown { player, .. } if self.untold.arrival && player.id == self.you => false,
            _ => self.untold.arrival || !(lines.is_empty() || self.untold.lines.is_empty()),
        }
    }

    fn recap(&mut self, event: &Event) -> Result<(), Misfit> {
        let lines = &mut self.untold.lines;
        lines.extend(self.table.tell(event));
        lines.drain(..lines.len().saturating_sub(RECAP_LINES));
        self.apply(event)
    }

    fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        match *event {
            Event::RoundBegan { .. } => self.dice.clear(),
            Event::Play(GameEvent::Pig(pig::Event::Rolled { die, .. })) => self.dice = vec![die],
            Event::Play(GameEvent::Craps(craps::Event::Rolled { roll, .. })) => {
                self.dice = roll.0.to_vec();
            }
            _ => {}
        }
        self.table.apply(event)
    }

    fn view(&mut self, update: &Update) -> View {
        let (table, online) = (&self.table, update.online);
        let (mut news, you) = (take(&mut self.untold), table.seat_of(self.you));
        // A question shows from the event that raised it, and so never before the card that it is about.
        let asks: Vec<_> =
            update.asks.iter().copied().filter(|ask| ask.id <= table.last_event).collect();
        if news.arrival {
            let last_result = you.and_then(|seat| table.tell_last_result(seat));
            news.lines.splice(..0, [table.heading()].into_iter().chain(last_result));
        }
        View::of(&Moment { table, you, online, asks: &asks, dice: &self.dice }, news)
    }
}

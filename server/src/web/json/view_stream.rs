use std::mem::{replace, take};
use std::ops::Range;
use std::time::Duration;

use parlor_protocol::games::{GameEvent, twentyone_match};
use parlor_protocol::{
    Ask, Departure, Event, EventNumber, Misfit, PlayerId, QueueEvent, Seats, Snapshot, TableCode,
    Update,
};
use parlor_view::{
    Ending, LineKind, Narrate, Pause, RECAP_LINES, StoryLine, TableFollower, TableStage, TableView,
    how_to_play,
};

use super::patch::Patch;
use super::step::{Can, Step};
use super::to_browser::ToBrowser;

/// Follows a table for a client that holds no rules, and turns its updates into steps.
///
/// A script gets a whole view for each thing that is told. A screen gets a patch for each pause.
pub(crate) struct ViewStream {
    pub(super) follower: TableFollower,
    viewer: [PlayerId; 1],
    wants_patches: bool,
    /// Events up to this one are old news, and are summed up in the first step.
    present: EventNumber,
    is_arriving: bool,
    untold: Vec<StoryLine>,
    /// Which of those lines tell of the latest event that is worth a headline.
    latest: Range<usize>,
    /// What the next patch is applied to.
    sent: Option<Step>,
}

impl ViewStream {
    pub(crate) fn new(snapshot: &Snapshot, you: PlayerId, wants_patches: bool) -> Self {
        Self {
            follower: TableFollower::new(snapshot.table.clone()),
            viewer: [you],
            wants_patches,
            present: snapshot.present,
            is_arriving: true,
            untold: Vec::new(),
            latest: 0..0,
            sent: None,
        }
    }

    /// The table as it now stands.
    pub(crate) fn view(&self) -> TableView {
        self.follower.view(&self.viewer)
    }

    /// The question that the client was last shown.
    pub(crate) fn open_question(&self) -> Option<(TableCode, Ask)> {
        let own = self.follower.seats_of(&self.viewer);
        let ask = self.follower.asks().iter().find(|ask| own.contains(ask.seat))?;
        Some((self.follower.table().code, *ask))
    }

    /// How the table has ended for the client: its last sentences, and what they come to.
    pub(crate) fn end(self) -> (Vec<String>, Option<Ending>) {
        (self.view().result, self.follower.ending(&self.viewer))
    }

    /// Folds in an update. It sends at least one step, unless it is all old news.
    pub(crate) fn follow(
        &mut self,
        update: &Update,
        mut send: impl FnMut(&ToBrowser),
    ) -> Result<(), Misfit> {
        if update.after < self.present {
            return update.events.iter().try_for_each(|event| self.recap(event));
        }
        self.steps(update, |step, events, sent| match sent {
            Format::Whole => send(&ToBrowser::Table(step.whole(events))),
            Format::After(old) => send(&ToBrowser::Patch(Patch { new: step, old })),
        })
    }

    fn steps(
        &mut self,
        update: &Update,
        mut send: impl FnMut(&Step, &[Event], Format),
    ) -> Result<(), Misfit> {
        let events = &update.events[..];
        if events.is_empty() && !self.is_arriving {
            self.untold.extend(self.follower.tell_of_connections(update.online));
        }
        // The update says who is connected at its end, and a seat that it clears was not offline.
        let meanwhile = update.online.union(self.follower.online());
        let (mut earlier, mut first) = (Vec::new(), 0);
        let mut pauses = Pause::all(events, self.is_leaving_by_choice(events)).peekable();
        for (at, event) in events.iter().enumerate() {
            let pause = pauses.next_if(|pause| pause.after == at).map(|pause| pause.length);
            if self.needs_a_new_step(event, pause.is_some()) {
                let shown = &events[replace(&mut first, at)..at];
                let step = self.step(shown, &update.asks, meanwhile, pause.unwrap_or_default());
                earlier.push((step, shown));
            }
            self.tell(event)?;
        }
        let latest = self.step(&events[first..], &update.asks, update.online, Duration::ZERO);
        earlier.iter_mut().for_each(|(step, _)| step.drop_offers_missing_from(&latest.view));
        let mut old = self.sent.as_ref();
        for (step, events) in
            earlier.iter().map(|it| (&it.0, it.1)).chain([(&latest, &events[first..])])
        {
            let format = if self.wants_patches { Format::After(old) } else { Format::Whole };
            send(step, events, format);
            old = Some(step);
        }
        self.sent = self.wants_patches.then(|| latest.into_basis());
        Ok(())
    }

    fn is_leaving_by_choice(&self, events: &[Event]) -> bool {
        events.iter().any(|event| match *event {
            Event::Left { seat, why: Departure::Finished | Departure::Quit } => {
                self.follower.seats_of(&self.viewer).contains(seat)
            }
            _ => false,
        })
    }

    fn needs_a_new_step(&self, event: &Event, follows_a_pause: bool) -> bool {
        match event {
            // Someone who has come to play has their place from their first step on.
            Event::SatDown { player, .. } | Event::Queue(QueueEvent::Joined { player })
                if self.is_arriving =>
            {
                [player.id] != self.viewer
            }
            _ if self.is_arriving => true,
            _ if self.untold.is_empty() => false,
            _ if self.wants_patches => follows_a_pause,
            _ => !self.follower.table().tell(event).is_empty(),
        }
    }

    fn tell(&mut self, event: &Event) -> Result<(), Misfit> {
        let (lines, start) = (self.follower.apply(event, &self.viewer)?, self.untold.len());
        // A match's round and its lead have places of their own.
        let is_shown_apart =
            *event == Event::Play(GameEvent::Match(twentyone_match::Event::NextRound));
        if !lines.is_empty() && !is_shown_apart {
            self.latest = start..start + lines.len();
        }
        self.untold.extend(lines);
        Ok(())
    }

    fn recap(&mut self, event: &Event) -> Result<(), Misfit> {
        self.untold.extend(self.follower.apply(event, &self.viewer)?);
        self.untold.drain(..self.untold.len().saturating_sub(RECAP_LINES));
        Ok(())
    }

    fn step(&mut self, events: &[Event], asks: &[Ask], online: Seats, pause: Duration) -> Step {
        let (arrival, mut story) = (take(&mut self.is_arriving), take(&mut self.untold));
        // A question shows from the event that raised it, so never before the card that it is about.
        let latest = self.follower.table().last_event;
        self.follower.set_present(asks.iter().copied().filter(|ask| ask.id <= latest), online);
        let view = self.view();
        let headline = match arrival {
            true => Some(how_it_stands(&view).unwrap_or_default()),
            false => headline(&view, &story, take(&mut self.latest)),
        };
        if arrival {
            let heading = match self.wants_patches {
                true => view.heading(),
                false => self.follower.table().heading(),
            };
            let heading = StoryLine::new(LineKind::Play, heading);
            story
                .splice(..0, [heading].into_iter().chain(self.follower.introduction(&self.viewer)));
            self.latest = 0..0;
        }
        Step {
            arrival,
            rules: if arrival { how_to_play(view.game) } else { &[] },
            story,
            headline,
            drew: events.iter().any(|event| event.draws().next().is_some()),
            shown_for_ms: pause.as_millis(),
            can: Can::of(&view.offers),
            view,
        }
    }
}

/// How a client wants a step.
enum Format<'a> {
    Whole,
    /// As a patch to this one.
    After(Option<&'a Step>),
}

fn how_it_stands(view: &TableView) -> Option<String> {
    let caption = view.centre.caption.as_ref().filter(|_| view.stage != TableStage::Waiting);
    caption.map(|caption| caption.text.clone())
}

/// `latest` says which lines of the story tell of its last event.
fn headline(view: &TableView, story: &[StoryLine], latest: Range<usize>) -> Option<String> {
    let is_a_match = view.centre.progress.is_some() || !view.podium.is_empty();
    match &story[latest.clone()] {
        [] => None,
        [StoryLine { kind: LineKind::Heading, text, .. }] => {
            how_it_stands(view).or(Some(text.clone()))
        }
        [_] if latest.end == story.len() => None,
        // The banks, the places and what each needs are on the table already.
        [first, ..] if is_a_match => Some(first.text.clone()),
        lines => Some(Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join(" ")),
    }
}

#[cfg(test)]
mod tests;

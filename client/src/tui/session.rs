use std::mem;
use std::time::Duration;

use crossterm::event::Event;
use ratatui::layout::Size;
use tokio::time::{Instant, sleep_until};

use super::draw::{self, Canvas};
use super::keys;
use super::pacer::Pacer;
use super::theme::Look;
use super::ui::Ui;
use crate::model::{Effect, Input, Model};

/// All of the full screen but its I/O. Keys and news go in, and pictures and effects come out.
pub(super) struct Session {
    pub(super) model: Model,
    pub(super) ui: Ui,
    pacer: Pacer,
    effects: Vec<Effect>,
    next_browse: Instant,
    /// Others have had the turn since this keyboard last did, so the person may have looked away.
    kept_waiting: bool,
}

/// The lobby asks for its lists, so that its cost grows with those who look and not as a square.
const BROWSE_EVERY: Duration = Duration::from_secs(1);

impl Session {
    pub(super) fn new(model: Model, look: Look, bell: bool) -> Self {
        Self {
            model,
            ui: Ui::new(look, bell),
            pacer: Pacer::default(),
            effects: Vec::new(),
            next_browse: Instant::now(),
            kept_waiting: false,
        }
    }

    pub(super) fn take_event(&mut self, event: &Event) {
        if let Event::Paste(text) = event {
            return self.ui.paste(text, &self.model);
        }
        // Windows reports releases too.
        let Some(key) = event.as_key_press_event() else { return };

        match keys::press(key, &mut self.ui, &self.model) {
            Some(input) => self.feed(input),
            None if self.ui.is_skipping() => self.pacer.skip(),
            None => {}
        }
        self.feed(Input::KeyPressed);
    }

    pub(super) fn hear(&mut self, input: Input) {
        match input {
            Input::Link(person, event) => self.pacer.push(person, event, Instant::now()),
            input => self.feed(input),
        }
    }

    /// Gives the model all that is due by now, and hands over what it wants done.
    pub(super) fn catch_up(&mut self) -> Vec<Effect> {
        let now = Instant::now();
        while let Some(input) = self.pacer.pop(self.model.table.as_ref(), now) {
            self.feed(input);
        }
        if self.model.can_browse() && now >= self.next_browse {
            self.next_browse = now + BROWSE_EVERY;
            self.feed(Input::Browse);
        }
        (self.ui.pause, self.ui.since_asked) = (self.pacer.pause(), self.pacer.since_asked(now));
        mem::take(&mut self.effects)
    }

    pub(super) fn picture(&mut self, size: Size) -> Canvas {
        self.ui.size = size;
        let mut canvas = Canvas::new(size);
        draw::screen(&mut canvas, &self.model, &self.ui);
        canvas
    }

    /// Whether the turn has just come back from others. It says so once.
    pub(super) fn calls_for_the_bell(&mut self) -> bool {
        let asked = self.model.dialog.is_none() && self.model.prompt().is_some();
        let rings = asked && self.kept_waiting && self.ui.bell;
        self.kept_waiting = !asked && (self.kept_waiting || self.model.is_waiting_for_others());
        rings
    }

    /// Waits until the screen could change by itself, which for an idle client is never.
    pub(super) async fn alarm(&self) {
        let asks = self.model.table.iter().flat_map(|view| &view.asks);
        let ticking = asks
            .filter_map(|ask| ask.seconds_left)
            .any(|left| u64::from(left) > self.ui.since_asked.as_secs());
        let tick = Instant::now() + Duration::from_secs(1)
            - Duration::from_nanos(self.ui.since_asked.subsec_nanos().into());
        let alarms = [
            self.pacer.due(),
            ticking.then_some(tick),
            self.model.can_browse().then_some(self.next_browse),
        ];
        match alarms.into_iter().flatten().min() {
            Some(alarm) => sleep_until(alarm).await,
            None => std::future::pending().await,
        }
    }

    fn feed(&mut self, input: Input) {
        self.effects.extend(self.model.update(input));
        self.ui.follow(&mut self.model);
    }
}

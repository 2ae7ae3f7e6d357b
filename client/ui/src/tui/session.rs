use std::mem;
use std::time::Duration;

use crossterm::event::Event;
use parlor_core::{Effect, Input, Model};
use parlor_protocol::TableId;
use ratatui::layout::Size;
use tokio::time::{Instant, sleep_until};

use super::draw::{self, Canvas};
use super::keys::{self, Pressed};
use super::pacer::Pacer;
use super::state::{Overlay, Ui};
use super::theme::Look;

/// All of the full screen but its I/O. Keys and news go in, and pictures and effects come out.
pub(super) struct Session {
    pub(super) model: Model,
    pub(super) ui: Ui,
    bell: bool,
    pacer: Pacer,
    effects: Vec<Effect>,
    next_refresh: Instant,
    /// Where this keyboard sits, and since when. A dropped link starts the count again,
    /// since a server that has restarted does so too.
    seated_since: Option<(TableId, Instant)>,
}

/// The lobby asks for its lists. Telling everyone of each change would cost the square of their number.
const REFRESH_EVERY: Duration = Duration::from_secs(1);

impl Session {
    pub(super) fn new(model: Model, look: Look, bell: bool) -> Self {
        Self {
            model,
            ui: Ui::new(look, bell),
            bell,
            pacer: Pacer::default(),
            effects: Vec::new(),
            next_refresh: Instant::now(),
            seated_since: None,
        }
    }

    pub(super) fn on_event(&mut self, event: &Event) {
        if let Event::Paste(text) = event {
            return self.ui.paste(text, &self.model);
        }
        // Windows reports releases too.
        let Some(key) = event.as_key_press_event() else { return };

        match keys::press(key, &mut self.ui, &self.model, Instant::now()) {
            Pressed::Input(input) => self.feed(input),
            Pressed::Skip => self.pacer.skip(),
            Pressed::Nothing => {}
        }
        self.feed(Input::KeyPressed);
        if let Some(Overlay::Help { scrolled }) = self.ui.overlay {
            let scrolled = scrolled.min(draw::hidden_help(&self.model, &self.ui));
            self.ui.overlay = Some(Overlay::Help { scrolled });
        }
    }

    pub(super) fn on_input(&mut self, input: Input) {
        match input {
            Input::Link(person, event) => self.pacer.push(person, event, Instant::now()),
            input => self.feed(input),
        }
    }

    /// Gives the model all that is due by now, and hands over what it wants done.
    pub(super) fn catch_up(&mut self) -> Vec<Effect> {
        let now = Instant::now();
        while let Some(input) = self.pacer.pop(self.model.room(), now) {
            self.feed(input);
        }
        if self.model.can_refresh() && now >= self.next_refresh {
            self.next_refresh = now + REFRESH_EVERY;
            self.feed(Input::Refresh);
            if let Some(Overlay::Sheet { is_the_ladder: true, .. }) = self.ui.overlay {
                self.feed(Input::RefreshLadder);
            }
        }
        (self.ui.pause, self.ui.since_asked) = (self.pacer.pause(), self.pacer.since_asked(now));
        let is_paused = self.model.party().bulletin().is_paused();
        self.ui.since_reported =
            if is_paused { Duration::ZERO } else { self.pacer.since_reported(now) };
        self.ui.seated_for = self.time_seated(now);
        mem::take(&mut self.effects)
    }

    pub(super) fn picture(&mut self, size: Size) -> Canvas {
        self.ui.size = size;
        let mut canvas = Canvas::new(size);
        draw::screen(&mut canvas, &self.model, &self.ui);
        canvas
    }

    pub(super) fn should_ring(&mut self) -> bool {
        self.ui.bell.is_due(&self.model)
    }

    /// Waits until the screen could change by itself, which for an idle client is never.
    pub(super) async fn next_timer(&self) {
        let asks = self.model.room().table().into_iter().flat_map(|it| it.copy().follower().asks());
        let ticking = asks
            .filter_map(|ask| ask.seconds_left)
            .chain(self.model.greedy_view().and_then(|view| view.seconds_left))
            .any(|left| u64::from(left) > self.ui.since_asked.as_secs());
        let countdown = self.model.tournament_sentence().and_then(|it| it.seconds);
        let counting =
            countdown.is_some_and(|left| u64::from(left) > self.ui.since_reported.as_secs());
        let tick = |since: Duration| {
            Instant::now() + Duration::from_secs(1)
                - Duration::from_nanos(since.subsec_nanos().into())
        };
        let offers = self.model.table_view().into_iter().flat_map(|view| view.offers);
        let waits = offers.map(|offer| Duration::from_secs(offer.after_seconds));
        let next_offer = waits.filter(|&wait| wait > self.ui.seated_for).min();
        let timers = [
            self.seated_since.zip(next_offer).map(|((_, since), wait)| since + wait),
            self.pacer.due(),
            ticking.then(|| tick(self.ui.since_asked)),
            counting.then(|| tick(self.ui.since_reported)),
            self.model.can_refresh().then_some(self.next_refresh),
        ];
        match timers.into_iter().flatten().min() {
            Some(timer) => sleep_until(timer).await,
            None => std::future::pending().await,
        }
    }

    fn time_seated(&mut self, now: Instant) -> Duration {
        let is_seated = self.model.table_view().is_some_and(|view| !view.own.is_empty());
        let table = self.model.room().table().map(|session| session.table().id);
        self.seated_since =
            table.filter(|_| is_seated && !self.model.party().is_offline()).map(|table| {
                self.seated_since.filter(|&(known, _)| known == table).unwrap_or((table, now))
            });
        self.seated_since.map_or(Duration::ZERO, |(_, since)| now - since)
    }

    fn feed(&mut self, input: Input) {
        let sign_outs = self.model.sign_outs();
        self.effects.extend(self.model.update(input));
        if self.model.sign_outs() != sign_outs {
            (self.ui, self.pacer) = (Ui::new(self.ui.look, self.bell), Pacer::default());
        }
        self.ui.follow(&mut self.model);
    }
}

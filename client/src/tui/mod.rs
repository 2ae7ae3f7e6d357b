//! The full-screen view. Every key becomes a line that plain mode would take, so both can do it all.

mod draw;
mod form;
mod keys;
mod pacer;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod ui;

use std::io;
use std::time::Duration;

use crossterm::event::{Event, EventStream};
use futures_util::StreamExt;
use pacer::Pacer;
use terminal::Screen;
pub(crate) use theme::Look;
use tokio::time::{Instant, sleep_until};
use ui::Ui;

use crate::Failure;
use crate::model::{Input, Model};
use crate::world::World;

/// The lobby asks for its lists, so that its cost grows with those who look and not as a square.
const BROWSE_EVERY: Duration = Duration::from_secs(1);

pub(crate) async fn run(
    model: &mut Model,
    world: &mut World,
    look: Look,
    bell: bool,
) -> Result<(), Failure> {
    let now = Instant::now();
    let ui = Ui::new(look, bell);
    let mut session = Session { model, world, ui, pacer: Pacer::default(), next_browse: now };
    let ended = session.run(&mut Screen::take()?).await;
    // The full screen has gone, and how it all ended should not go with it.
    crate::program::print_lines(session.ui.last_words())?;
    ended?;
    model.exit.take().unwrap_or(Ok(()))
}

struct Session<'a> {
    model: &'a mut Model,
    world: &'a mut World,
    ui: Ui,
    pacer: Pacer,

    next_browse: Instant,
}

impl Session<'_> {
    async fn run(&mut self, screen: &mut Screen) -> io::Result<()> {
        let mut events = EventStream::new();
        let mut kept_waiting = false;
        self.feed(self.world.beginning());
        while self.model.exit.is_none() {
            let now = Instant::now();
            self.ui.since_asked = self.pacer.since_asked(now);
            self.ui.pause = self.pacer.pause();
            screen.show(|canvas| draw::screen(canvas, self.model, &self.ui))?;
            let asked = self.model.dialog.is_none() && self.model.prompt().is_some();
            if asked && kept_waiting && self.ui.bell {
                screen.ring()?;
            }
            kept_waiting = !asked && (kept_waiting || self.model.is_waiting_for_others());

            let alarm = self.next_alarm(now);
            tokio::select! {
                event = events.next() => match event {
                    Some(Ok(event)) => self.take_event(&event),
                    Some(Err(_)) | None => self.feed(Input::Terminated),
                },
                input = self.world.next() => match input {
                    Input::Link(person, event) => self.pacer.push(person, event, Instant::now()),
                    input => self.feed(input),
                },
                () = sleep_until(alarm.unwrap_or(now)), if alarm.is_some() => {}
            }
            self.catch_up();
        }
        Ok(())
    }

    fn take_event(&mut self, event: &Event) {
        if let Event::Paste(text) = event {
            return self.ui.paste(text, self.model);
        }
        // Windows reports releases too.
        let Some(key) = event.as_key_press_event() else { return };

        match keys::press(key, &mut self.ui, self.model) {
            Some(input) => self.feed(input),
            None if self.ui.is_skipping() => self.pacer.skip(),
            None => {}
        }
        self.feed(Input::KeyPressed);
    }

    /// Gives the model all that is due by now.
    fn catch_up(&mut self) {
        let now = Instant::now();
        while let Some(input) = self.pacer.pop(self.model.table.as_ref(), now) {
            self.feed(input);
        }
        if self.model.can_browse() && now >= self.next_browse {
            self.next_browse = now + BROWSE_EVERY;
            self.feed(Input::Browse);
        }
    }

    /// When the screen could next change by itself. With nothing to wait for, the client sleeps.
    fn next_alarm(&self, now: Instant) -> Option<Instant> {
        let asks = self.model.table.iter().flat_map(|view| &view.asks);
        let ticking = asks
            .filter_map(|ask| ask.seconds_left)
            .any(|left| u64::from(left) > self.ui.since_asked.as_secs());
        let tick = now + Duration::from_secs(1)
            - Duration::from_nanos(self.ui.since_asked.subsec_nanos().into());
        let alarms = [
            self.pacer.due(),
            ticking.then_some(tick),
            self.model.can_browse().then_some(self.next_browse),
        ];
        alarms.into_iter().flatten().min()
    }

    fn feed(&mut self, input: Input) {
        self.world.feed(self.model, input);
        self.ui.follow(self.model);
    }
}

//! The full screen. A key becomes the same command that a typed line would, so both can do it all.

mod control_key;
mod draw;
mod form;
mod guard;
mod keys;
mod pacer;
mod session;
mod state;
mod suspend;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::io;

use crossterm::event::Event;
use parlor_core::{Failure, Input, Model, Runtime};
use session::Session;

pub use control_key::is_control;
pub use draw::Canvas;
pub use terminal::{Suspension, Terminal};
pub use theme::Look;

/// How a run of the full screen has ended.
pub struct Ending {
    /// What is worth leaving on the terminal.
    pub last_lines: Vec<String>,
    pub result: Result<(), Failure>,
}

pub async fn run(
    model: Model,
    runtime: &mut impl Runtime,
    terminal: impl Terminal,
    look: Look,
    bell: bool,
) -> Ending {
    let mut session = Session::new(model, look, bell);
    let result = match run_session(&mut session, runtime, terminal).await {
        Ok(()) => session.model.take_exit().unwrap_or(Ok(())),
        Err(cause) => Err(cause.into()),
    };
    Ending { last_lines: session.ui.last_lines().map(str::to_owned).collect(), result }
}

async fn run_session(
    session: &mut Session,
    runtime: &mut impl Runtime,
    mut terminal: impl Terminal,
) -> io::Result<()> {
    let mut shown = None;
    session.on_input(runtime.begin());
    loop {
        session.catch_up().into_iter().for_each(|effect| runtime.carry_out(effect));
        if session.model.has_exited() {
            return Ok(());
        }
        let picture = session.picture(terminal.size()?);
        if shown.as_ref() != Some(&picture) {
            terminal.draw(&picture, shown.as_ref())?;
        }
        shown = Some(picture);
        if session.should_ring() {
            terminal.ring_bell()?;
        }
        tokio::select! {
            event = terminal.next_event() => match event {
                Some(event) if suspend::is_asked_by(&event) => {
                    session.on_input(suspend::suspend(&mut terminal).await?);
                    shown = None;
                }
                // The terminal may have been wiped, even if its size is the same.
                Some(Event::Resize(..)) => shown = None,
                Some(event) => session.on_event(&event),
                None => session.on_input(Input::Terminated),
            },
            input = runtime.next() => session.on_input(input),
            () = session.next_timer() => {}
        }
    }
}

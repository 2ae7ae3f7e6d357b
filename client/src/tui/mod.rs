//! The full-screen view. Every key becomes a line that plain mode would take, so both can do it all.

mod draw;
mod form;
mod keys;
mod pacer;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod ui;

use std::io;

use crossterm::event::EventStream;
use futures_util::StreamExt;
use session::Session;
use terminal::Screen;
pub(crate) use theme::Look;

use crate::Failure;
use crate::model::{Input, Model};
use crate::world::World;

pub(crate) async fn run(
    model: Model,
    world: &mut World,
    look: Look,
    bell: bool,
) -> Result<(), Failure> {
    let mut session = Session::new(model, look, bell);
    let ended = converse(&mut session, world, &mut Screen::take()?).await;
    // The full screen has gone, and how it all ended should not go with it.
    crate::program::print_lines(session.ui.last_words())?;
    ended?;
    session.model.exit.unwrap_or(Ok(()))
}

async fn converse(session: &mut Session, world: &mut World, screen: &mut Screen) -> io::Result<()> {
    let mut events = EventStream::new();
    session.hear(world.beginning());
    loop {
        world.carry_out(session.catch_up());
        if session.model.exit.is_some() {
            return Ok(());
        }
        screen.show(|size| session.picture(size))?;
        if session.calls_for_the_bell() {
            screen.ring()?;
        }
        tokio::select! {
            event = events.next() => match event {
                Some(Ok(event)) => session.take_event(&event),
                Some(Err(_)) | None => session.hear(Input::Terminated),
            },
            input = world.next() => session.hear(input),
            () = session.alarm() => {}
        }
    }
}

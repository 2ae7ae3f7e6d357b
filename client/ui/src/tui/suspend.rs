//! Ctrl-Z. In raw mode it arrives as a key, so the program has to suspend itself.

use std::io;

use crossterm::event::Event;
use parlor_core::{Input, Model};

use super::control_key::is_control;
use super::terminal::{Suspension, Terminal};

const WHILE_HOSTING: &str =
    "Ctrl-Z would freeze the room that you host. Open another window instead.";
const WITH_NO_SHELL: &str = "Ctrl-Z cannot suspend Parlor here. Ctrl-C exits and keeps your seat.";

pub(super) fn is_asked_by(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|key| is_control(key, 'z'))
}

/// Suspends the program if that does no harm, and gives what the model should hear afterwards.
pub(super) async fn suspend(terminal: &mut impl Terminal, model: &Model) -> io::Result<Input> {
    let refusal = |why: &str| Input::or_mistake(Err(why.into()));
    if model.server().is_some_and(|server| server.hosting.is_some()) {
        return Ok(refusal(WHILE_HOSTING));
    }
    Ok(match terminal.suspend().await? {
        Suspension::Resumed => Input::KeyPressed,
        Suspension::Terminated => Input::Terminated,
        Suspension::NoShell => refusal(WITH_NO_SHELL),
    })
}

#[cfg(test)]
mod tests {
    use parlor_core::Runtime;
    use ratatui::layout::Size;

    use super::*;
    use crate::tests::server::TestServer;
    use crate::tui::draw::Canvas;

    /// A terminal that only notes whether it has been suspended.
    struct Spy(bool);

    impl Terminal for Spy {
        async fn next_event(&mut self) -> Option<Event> {
            None
        }

        fn size(&self) -> io::Result<Size> {
            Ok(Size::ZERO)
        }

        fn draw(&mut self, _: &Canvas, _: Option<&Canvas>) -> io::Result<()> {
            Ok(())
        }

        fn ring_bell(&mut self) -> io::Result<()> {
            Ok(())
        }

        async fn suspend(&mut self) -> io::Result<Suspension> {
            self.0 = true;
            Ok(Suspension::Resumed)
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_host_is_told_why_not_and_anyone_else_is_suspended() {
        for (arguments, is_host) in [("host", true), ("--server here", false), ("--solo", false)] {
            let server = TestServer::with(|_| {}).await;
            let (mut model, mut runtime) = server.start_client(arguments, false);
            runtime.feed(&mut model, runtime.begin());
            model.update(runtime.next().await);
            let mut terminal = Spy(false);
            model.update(suspend(&mut terminal, &model).await.unwrap());
            let is_told = model.take_lines().iter().any(|line| line.text == WHILE_HOSTING);
            assert_eq!((is_told, terminal.0), (is_host, !is_host), "{arguments}");
        }
    }
}

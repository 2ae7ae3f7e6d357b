//! Ctrl-Z. In raw mode it arrives as a key, so the program has to suspend itself.

use std::io;

use crossterm::event::Event;
use parlor_core::Input;

use super::control_key::is_control;
use super::terminal::{Suspension, Terminal};

const WITH_NO_SHELL: &str = "Ctrl-Z cannot suspend Parlor here. Ctrl-C exits and keeps your seat.";

pub(super) fn is_asked_by(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|key| is_control(key, 'z'))
}

/// Suspends the program, and gives what the model should hear afterwards.
pub(super) async fn suspend(terminal: &mut impl Terminal) -> io::Result<Input> {
    Ok(match terminal.suspend().await? {
        Suspension::Resumed => Input::KeyPressed,
        Suspension::Terminated => Input::Terminated,
        Suspension::NoShell => Input::or_mistake(Err(WITH_NO_SHELL.into())),
    })
}

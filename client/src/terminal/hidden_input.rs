use std::io;

/// While there is one, the terminal does not show what is typed.
pub(super) struct HiddenInput(());

impl HiddenInput {
    pub(super) fn start() -> io::Result<Self> {
        set_echo(false).map(Self)
    }
}

impl Drop for HiddenInput {
    fn drop(&mut self) {
        // This fails only when the terminal has gone.
        let _ = set_echo(true);
    }
}

#[cfg(unix)]
fn set_echo(on: bool) -> io::Result<()> {
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};
    let mut settings = tcgetattr(io::stdin())?;
    settings.local_modes.set(LocalModes::ECHO, on);
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &settings)?)
}

#[cfg(windows)]
fn set_echo(on: bool) -> io::Result<()> {
    use crossterm_winapi::{ConsoleMode, Handle};
    const ENABLE_ECHO_INPUT: u32 = 0x4;
    let console = ConsoleMode::from(Handle::current_in_handle()?);
    let mode = console.mode()?;
    console.set_mode(if on { mode | ENABLE_ECHO_INPUT } else { mode & !ENABLE_ECHO_INPUT })
}

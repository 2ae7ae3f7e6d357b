//! The client of someone who plays on the host's computer, from a terminal that is elsewhere.
//!
//! It is the usual model in the usual views. What differs is all that they are given: a terminal
//! that is only bytes, and a runtime that has the room and nothing else.

mod args;
mod console;
#[cfg(any(fuzzing, test))]
pub(crate) mod fuzzing;
mod identity;
mod keys;
mod output;
mod pty;
mod runtime;
mod screen;

use std::panic::AssertUnwindSafe;

use args::{GuestArgs, Unplayed};
use console::{PipeConsole, PtyConsole};
use futures_util::FutureExt;
use keys::KeyReader;
use parlor_core::{Failure, Model, RoomCommand};
use parlor_protocol::GuestRoom;
use parlor_ui::{plain, tui};
use runtime::GuestRuntime;
use screen::Screen;
use tokio::io::DuplexStream;

pub(crate) use identity::{Identity, Login};
pub(crate) use output::{Output, Stream};
pub(crate) use pty::{Pty, window_size};

/// The exit status for a request that is not on the list.
pub(crate) const WRONG_USAGE: u32 = 2;

/// What a guest has asked for, and their end of the session.
pub(crate) struct Session {
    /// The words after the host's name.
    pub(crate) command: Vec<u8>,
    pub(crate) pty: Option<Pty>,
    pub(crate) input: DuplexStream,
    pub(crate) output: Output,
}

/// Runs a guest's client to its end, and gives its exit status.
pub(crate) async fn run(session: Session, identity: &mut Identity<impl GuestRoom>) -> u32 {
    let output = session.output.clone();
    let (status, stream, words) = match GuestArgs::read(&session.command) {
        Ok(args) => match catching_panics(play(&args, session, identity)).await {
            Ok(()) => return 0,
            Err(failure) => (1, Stream::Errors, failure.to_string()),
        },
        Err(Unplayed::Help(help)) => (0, Stream::Text, help),
        Err(Unplayed::WrongUsage(mistake)) => (WRONG_USAGE, Stream::Errors, mistake),
    };
    output.print(stream, &format!("{}\n", words.trim_end()));
    status
}

/// Unwinding gives the terminal back, and all that the client had is dropped with it.
async fn catching_panics(client: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    const FAULT: &str = "Parlor has met a fault of its own. Your seat is kept: connect again.";
    AssertUnwindSafe(client).catch_unwind().await.unwrap_or_else(|_| Err(FAULT.into()))
}

async fn play(
    args: &GuestArgs,
    session: Session,
    identity: &mut Identity<impl GuestRoom>,
) -> Result<(), Failure> {
    let Session { pty, input, output, .. } = session;
    let startup = args.startup(pty.as_ref())?;
    let mut runtime = GuestRuntime::new(identity, &startup).await?;
    let (model, bell) = (Model::new(&startup, rand::make_rng()), !args.no_bell);
    match pty {
        Some(pty) if startup.full_screen => {
            let look = args.look(&pty);
            let screen = Screen::take(KeyReader::new(input), pty.size, output.clone());
            let ending = tui::run(model, &mut runtime, screen, look, bell).await;
            ending.last_lines.iter().for_each(|it| output.print(Stream::Text, &format!("{it}\n")));
            ending.result
        }
        Some(pty) => {
            let console = PtyConsole::new(KeyReader::new(input), output, pty.is_a_screen());
            plain::run(model, &mut runtime, console, bell).await
        }
        None => {
            let prints_data = startup.command.as_ref().is_some_and(RoomCommand::prints_data);
            plain::run(model, &mut runtime, PipeConsole::new(input, output, prints_data), bell)
                .await
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Size;
    use tokio::sync::watch;

    use super::*;

    #[tokio::test]
    async fn a_client_that_panics_gives_the_terminal_back_and_fails_in_words() {
        let (output, (_size, size)) = (Output::new(true), watch::channel(Size::ZERO));
        let client = async {
            let _screen =
                Screen::take(KeyReader::new(tokio::io::duplex(1).0), size, output.clone());
            panic!("a fault")
        };
        let failure = catching_panics(client).await.unwrap_err();
        assert!(failure.to_string().ends_with("connect again."));
        let [(_, sent)] = &output.take()[..] else { panic!("a terminal has one stream") };
        assert!(sent.ends_with(b"\x1b[?2004l\x1b[?1049l\x1b[?25h"));
    }
}

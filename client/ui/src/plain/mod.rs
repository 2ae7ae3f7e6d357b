//! Plain mode: one event a line, for screen readers and pipes.

mod console;
mod printer;

use std::io::{self, ErrorKind};
use std::time::Duration;

use parlor_core::{Failure, Input, Model, Runtime};
use printer::Printer;
use tokio::time::{Instant, sleep_until};

use crate::commands::{is_command, read_line};

pub use console::{Console, LONGEST_LINE};

/// A person can wait for a server as long as they like. A script must end some time.
const SCRIPT_WAITS_FOR: Duration = Duration::from_secs(120);

/// What has been read from the console, and not yet given to the model.
enum Pending {
    Nothing,
    Line(String),
    End,
}

pub async fn run(
    mut model: Model,
    runtime: &mut impl Runtime,
    console: impl Console,
    bell: bool,
) -> Result<(), Failure> {
    match run_session(&mut model, runtime, &mut Printer::new(console, bell)).await {
        // Whoever was reading has had enough, as with `| head`.
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(cause) => Err(cause.into()),
        Ok(()) => model.take_exit().unwrap_or(Ok(())),
    }
}

async fn run_session(
    model: &mut Model,
    runtime: &mut impl Runtime,
    printer: &mut Printer<impl Console>,
) -> io::Result<()> {
    let (mut pending, mut give_up, piped) = (Pending::Nothing, None, model.party().is_piped());
    runtime.feed(model, runtime.begin());
    loop {
        printer.show(model)?;
        give_up = (piped && model.party().is_offline())
            .then(|| give_up.unwrap_or(Instant::now() + SCRIPT_WAITS_FOR));
        // Windows fixes whether a line is shown as its read begins, so a person's begins no sooner than it must.
        let reads = matches!(pending, Pending::Nothing) && (piped || is_ready_for("", model));
        let input = match &pending {
            _ if model.has_exited() => return Ok(()),
            Pending::End if is_ready_for("", model) => Input::Interrupted,
            Pending::Line(line) if is_ready_for(line, model) => {
                printer.echo(line, model)?;
                let input = read_line(line, model);
                pending = Pending::Nothing;
                input
            }
            _ => tokio::select! {
                input = runtime.next() => input,
                line = printer.console.read_line(), if reads => {
                    pending = line.map_or(Pending::End, Pending::Line);
                    continue;
                }
                () = sleep_until(give_up.unwrap_or_else(Instant::now)), if give_up.is_some() => {
                    Input::Failed("The server has not come back. Your seat is kept: start again when it has.".into())
                }
            },
        };
        runtime.feed(model, input);
    }
}

/// A piped line waits for its question. A person's waits only for the result of the one before.
fn is_ready_for(line: &str, model: &Model) -> bool {
    if model.party().is_piped() {
        model.is_settled() && (model.question().is_some() || is_command(line))
    } else {
        model.is_settled() || model.party().is_offline()
    }
}

//! Plain mode: one event a line, for screen readers and pipes.

mod keyboard;
mod printer;
mod veil;

use std::io::{self, ErrorKind};
use std::time::Duration;

use keyboard::{Keyboard, Next};
use printer::Printer;
use tokio::time::{Instant, sleep_until};

use crate::Failure;
use crate::model::{Input, Model, is_command};
use crate::world::World;

/// A person can wait for a server as long as they like. A script must end some time.
const SCRIPT_WAITS_FOR: Duration = Duration::from_secs(120);

pub(crate) async fn run(model: &mut Model, world: &mut World) -> Result<(), Failure> {
    let mut printer = Printer::new(&model.plan);
    match converse(model, world, &mut printer).await {
        // Whoever was reading has had enough, as with `| head`.
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(cause) => Err(cause.into()),
        Ok(()) => model.exit.take().unwrap_or(Ok(())),
    }
}

async fn converse(model: &mut Model, world: &mut World, printer: &mut Printer) -> io::Result<()> {
    let mut keyboard = Keyboard::start();
    let mut give_up = None;
    world.feed(model, world.beginning());
    loop {
        printer.show(model)?;
        give_up = (model.plan.piped && model.is_offline())
            .then(|| give_up.unwrap_or(Instant::now() + SCRIPT_WAITS_FOR));
        let input = match keyboard.next() {
            _ if model.exit.is_some() => return Ok(()),
            Next::End if model.is_settled() && model.prompt().is_some() => Input::Interrupted,
            Next::End if !model.plan.piped && (model.is_settled() || model.is_offline()) => {
                Input::Interrupted
            }
            Next::Line(line) if is_ready_for(line, model) => {
                printer.echo(line, model)?;
                Input::Typed(keyboard.take())
            }
            _ => tokio::select! {
                input = world.next() => input,
                // Windows fixes whether a line is shown as its read begins, so none begins early.
                () = keyboard.wait(), if model.plan.piped || is_ready_for("", model) => continue,
                () = sleep_until(give_up.unwrap_or_else(Instant::now)), if give_up.is_some() => {
                    Input::Failed("The server has not come back. Your seat is kept: start again when it has.".into())
                }
            },
        };
        world.feed(model, input);
    }
}

/// A piped line waits for its question. A person's waits only for the result of the one before.
fn is_ready_for(line: &str, model: &Model) -> bool {
    if model.plan.piped {
        model.is_settled() && (model.prompt().is_some() || is_command(line))
    } else {
        model.is_settled() || model.is_offline()
    }
}

use std::fmt::{self, Write};
use std::io::{self, ErrorKind};
use std::time::Duration;

use futures_util::FutureExt;
use parlor_protocol::games::pig::HIGHEST_SOLVED;
use parlor_protocol::{Answer, Refusal, Target, Text};
use parlor_server::odds::Policy;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::command_line::CommandLine;
use super::process::Process;
use super::replies::{BadOutput, Replies};

/// Every position for one target, as the lines that a program reads.
pub(crate) struct Questions {
    pub(crate) target: Target,
    pub(crate) count: usize,
    lines: String,
    patience: Duration,
}

/// Why a program was stopped, and where.
#[derive(Debug, thiserror::Error)]
pub(super) struct BotError {
    fault: Fault,
    /// The first question with no answer.
    position: Option<String>,
    /// The last of what it wrote to standard error.
    last_error: Option<Text>,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(
        "could not be started: {0} was not found. Give hold10, hold20, perfect, or a command such as 'python3 bot.py'"
    )]
    NotFound(Text),
    #[error("could not be started: {0}. Give a command that runs it, such as 'ruby bot.rb'")]
    NotStarted(io::Error),
    #[error(transparent)]
    BadOutput(#[from] BadOutput),
    #[error("ended too soon ({0})")]
    Ended(String),
    #[error("hung for {} s (--patience allows more)", .0.as_secs())]
    Hung(Duration),
    #[error("was not done after {} s (--patience allows more)", .0.as_secs())]
    Slow(Duration),
}

/// How many times its patience a program may take in all.
const PATIENCES_IN_ALL: u32 = 12;
/// A pipe's usual size.
const CHUNK: usize = 64 * 1024;
/// Many programs flush every line, and waking for each would take longer than they do.
const GATHERING_TIME: Duration = Duration::from_millis(1);
/// Enough for the last line of a stack trace.
const ERRORS_KEPT: usize = 1024;

impl Questions {
    pub(crate) fn new(target: Target, patience: Duration) -> Result<Self, Refusal> {
        if target > HIGHEST_SOLVED {
            return Err(Refusal::Unsolved);
        }
        let (mut lines, mut count) = (String::new(), 0);
        for spot in Policy::spots(target) {
            writeln!(lines, "{} {} {} {target}", spot.mine, spot.theirs, spot.turn)
                .expect("a string grows");
            count += 1;
        }
        Ok(Self { target, count, lines, patience })
    }

    /// Runs a program, and gives its answers. `progress` hears of each batch of them.
    pub(super) async fn ask_program(
        &self,
        program: &CommandLine,
        progress: impl Fn(usize),
    ) -> Result<Vec<Answer>, BotError> {
        let (mut child, (input, output, errors)) = Process::start(program).map_err(|cause| {
            let fault = match cause.kind() {
                ErrorKind::NotFound => Fault::NotFound(Text::lossy(&program.program)),
                _ => Fault::NotStarted(cause),
            };
            BotError { fault, position: None, last_error: None }
        })?;
        let (mut replies, mut error_output, alive) =
            (Replies::new(self.count), Vec::new(), Notify::new());
        let exchange = async {
            let asking = self.ask(input, &alive).map(Ok);
            let reading_errors = keep_the_end(errors, &mut error_output).map(Ok);
            tokio::try_join!(
                read_answers(output, &mut replies, &alive, progress),
                reading_errors,
                asking
            )?;
            let status = child.wait().await;
            Err::<(), _>(Fault::Ended(
                status.map_or_else(|cause| cause.to_string(), |it| it.to_string()),
            ))
        };
        let fault = tokio::select! {
            Err(fault) = exchange => fault,
            fault = self.time_out(&alive) => fault,
        };
        // Many a first program fails at the end of its input, or waits there, with its work done.
        if replies.is_complete() && !matches!(fault, Fault::BadOutput(_)) {
            return Ok(replies.answers);
        }
        let position = self.lines.lines().nth(replies.answers.len()).map(str::to_owned);
        Err(BotError { fault, position, last_error: last_error(&error_output) })
    }

    /// Questions go out without waiting for answers, so a program need never flush.
    async fn ask(&self, mut input: ChildStdin, alive: &Notify) {
        let mut rest = self.lines.as_bytes();
        // If the program stops reading, its output tells why.
        while let Ok(taken @ 1..) = input.write(rest).await {
            rest = &rest[taken..];
            alive.notify_one();
        }
    }

    async fn time_out(&self, alive: &Notify) -> Fault {
        let in_all = self.patience * PATIENCES_IN_ALL;
        let falls_idle = async { while timeout(self.patience, alive.notified()).await.is_ok() {} };
        timeout(in_all, falls_idle)
            .await
            .map_or(Fault::Slow(in_all), |()| Fault::Hung(self.patience))
    }
}

async fn read_answers(
    mut output: ChildStdout,
    replies: &mut Replies,
    alive: &Notify,
    progress: impl Fn(usize),
) -> Result<(), BadOutput> {
    let mut chunk = vec![0; CHUNK];
    while let Ok(length @ 1..) = output.read(&mut chunk).await {
        let before = replies.answers.len();
        replies.take(&chunk[..length])?;
        progress(replies.answers.len() - before);
        alive.notify_one();
        if length < CHUNK / 16 {
            sleep(GATHERING_TIME).await;
        }
    }
    replies.end_line()
}

async fn keep_the_end(mut errors: ChildStderr, kept: &mut Vec<u8>) {
    let mut chunk = vec![0; CHUNK];
    while let Ok(length @ 1..) = errors.read(&mut chunk).await {
        kept.extend(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(ERRORS_KEPT));
    }
}

/// Languages put their message first or last in a stack trace, and most indent the rest of it.
fn last_error(errors: &[u8]) -> Option<Text> {
    let errors = String::from_utf8_lossy(errors);
    let mut lines = errors.lines().filter(|line| !line.trim().is_empty());
    let message = lines.clone().rfind(|line| !line.starts_with(char::is_whitespace));
    message.or_else(|| lines.next_back()).map(|line| Text::lossy(line.trim()))
}

impl fmt::Display for BotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "It {}", self.fault)?;
        match (&self.fault, &self.position) {
            (_, None) => write!(f, "."),
            (Fault::BadOutput(_), Some(position)) => write!(f, ", at position \"{position}\"."),
            // What it had printed but not flushed is lost, so the trouble may lie further on.
            (_, Some(position)) => write!(f, ", with no answer from position \"{position}\" on."),
        }?;
        self.last_error.iter().try_for_each(|words| write!(f, " Its last error: {words}"))
    }
}

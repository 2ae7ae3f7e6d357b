//! One run of a program: its input goes in while its output comes out, for a bounded time.

use std::future::pending;
use std::io;
use std::ops::ControlFlow;
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::time::sleep;

use crate::remedy::{Blame, Remedy};
use crate::sandbox::{Confinement, Sandbox, Wall};

/// How many times its patience a program may take in all.
const PATIENCES_IN_ALL: u32 = 12;
/// How long a program that has given every answer has to end by itself.
const GRACE: Duration = Duration::from_secs(2);
/// Time is counted in ticks, so that a suspended Parlor or a sleeping laptop costs a program only one.
const TICK: Duration = Duration::from_millis(100);
/// A pipe's usual size.
const CHUNK: usize = 64 * 1024;
/// Many programs flush every line, and waking for each would take longer than they do.
const GATHERING_TIME: Duration = Duration::from_millis(1);
/// Enough for a stack trace.
const ERRORS_KEPT: usize = 8 * 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// How long a program may go without reading or printing.
    pub(crate) idle: Duration,
    /// Every limit lasts this many times as long, to make up for a busy computer.
    pub(crate) stretch: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) input: &'a str,
    /// Has Python write each line at once, so that none is lost if it is stopped. That is slower.
    pub(crate) is_unbuffered: bool,
    /// The input does not end, so that what is printed can only be in answer to it.
    pub(crate) holds_input_open: bool,
}

impl<'a> Run<'a> {
    pub(crate) fn new(input: &'a str) -> Self {
        Self { input, is_unbuffered: false, holds_input_open: false }
    }

    pub(crate) fn unbuffered(input: &'a str) -> Self {
        Self { is_unbuffered: true, ..Self::new(input) }
    }
}

/// Takes a program's output, in whatever pieces it comes.
pub(crate) trait Reader {
    /// A break stops the program.
    fn take(&mut self, output: &[u8]) -> ControlFlow<()>;

    /// Whether it has all that it was waiting for.
    fn is_complete(&self) -> bool;
}

pub(crate) struct Outcome {
    pub(crate) ending: Ending,
    /// The start and the end of what it wrote to standard error.
    pub(crate) errors: String,
    /// The wall that those errors point to, if it was confined.
    pub(crate) wall: Option<Wall>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    /// The reader had had enough.
    Stopped,
    Idle(Duration),
    Slow(Duration),
}

/// Dropping it ends the process, and any that it has started.
struct Process(Box<dyn ChildWrapper>);

/// A program that its supervisor has to stop gets a remedy, whatever it has printed.
pub(super) async fn run(
    sandbox: &Sandbox,
    mut command: Command,
    patience: Patience,
    run: Run<'_>,
    reader: &mut impl Reader,
) -> Result<Outcome, Remedy> {
    // Python takes an empty one as unset. Containers and editors often set it, at twice the time.
    command.env("PYTHONUNBUFFERED", if run.is_unbuffered { "1" } else { "" });
    let (mut process, (input, output, errors)) = Process::start(command).map_err(not_started)?;
    let (mut error_output, alive) = (Vec::new(), AtomicBool::new(false));
    let may_end = AtomicBool::new(run.holds_input_open || reader.is_complete());
    let exchange = async {
        let others = async {
            tokio::join!(write(input, run, &alive), keep_both_ends(errors, &mut error_output));
            Ok(())
        };
        tokio::try_join!(read(output, reader, &alive, &may_end), others).ok()?;
        process.0.wait().await.ok()
    };
    let ending = tokio::select! {
        status = exchange => status.map_or(Ending::Stopped, Ending::Exited),
        ending = time_out(patience, &alive, &may_end) => ending,
    };
    // It may have ended, and left its output open in a process that it started.
    let status = process.0.try_wait().ok().flatten().filter(|_| matches!(ending, Ending::Idle(_)));
    let ending = status.map_or(ending, Ending::Exited);
    let ending = match (ending, sandbox.take_verdict().map_err(not_started)?) {
        (_, Some(Err(wall))) => return Err(Remedy::new(format!("It was stopped. {wall}"))),
        (Ending::Exited(_), Some(Ok(status))) => Ending::Exited(status),
        (ending, _) => ending,
    };
    // Java repeats the options that a sandbox gives it.
    let errors = String::from_utf8_lossy(&error_output);
    let errors = String::from_iter(
        errors.split_inclusive('\n').filter(|it| !it.starts_with("Picked up JAVA")),
    );
    let wall = Wall::named_in(&errors).filter(|_| sandbox.confinement == Confinement::Confined);
    Ok(Outcome { ending, errors, wall })
}

pub(super) fn not_started(cause: io::Error) -> Remedy {
    Remedy::new(format!(
        "It could not be started: {cause}. Give a command that runs it, such as 'ruby bot.rb'."
    ))
    .caused_by(cause)
    .blaming(Blame::MaybeLoad)
}

/// Questions go out without waiting for answers, so a program need never flush.
async fn write(mut input: ChildStdin, run: Run<'_>, alive: &AtomicBool) {
    let mut rest = run.input.as_bytes();
    // If the program stops reading, its output tells why.
    while let Ok(taken @ 1..) = input.write(rest).await {
        rest = &rest[taken..];
        alive.store(true, Relaxed);
    }
    if run.holds_input_open {
        pending().await
    }
}

async fn read(
    mut output: ChildStdout,
    reader: &mut impl Reader,
    alive: &AtomicBool,
    may_end: &AtomicBool,
) -> Result<(), ()> {
    let mut chunk = vec![0; CHUNK];
    while let Ok(length @ 1..) = output.read(&mut chunk).await {
        reader.take(&chunk[..length]).continue_value().ok_or(())?;
        may_end.fetch_or(reader.is_complete(), Relaxed);
        alive.store(true, Relaxed);
        if length < CHUNK / 16 {
            sleep(GATHERING_TIME).await;
        }
    }
    Ok(())
}

/// A compiler's first error is at the start, and a crash comes last.
async fn keep_both_ends(mut errors: ChildStderr, kept: &mut Vec<u8>) {
    let mut chunk = vec![0; CHUNK];
    while let Ok(length @ 1..) = errors.read(&mut chunk).await {
        kept.extend(&chunk[..length]);
        if kept.len() > 2 * ERRORS_KEPT {
            kept.splice(ERRORS_KEPT..kept.len() - ERRORS_KEPT, [b'\n']);
        }
    }
}

async fn time_out(patience: Patience, alive: &AtomicBool, may_end: &AtomicBool) -> Ending {
    let (in_all, mut idle) = (patience.idle * PATIENCES_IN_ALL, Duration::ZERO);
    for _ in 0..in_all.as_millis() / TICK.as_millis() {
        sleep(TICK * patience.stretch).await;
        idle = if alive.swap(false, Relaxed) { Duration::ZERO } else { idle + TICK };
        if idle >= patience.idle || (idle >= GRACE && may_end.load(Relaxed)) {
            return Ending::Idle(patience.idle);
        }
    }
    Ending::Slow(in_all)
}

impl Process {
    fn start(mut command: Command) -> io::Result<(Self, (ChildStdin, ChildStdout, ChildStderr))> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Or else an accent or an emoji in a greeting would crash Python on Windows.
        command.env("PYTHONIOENCODING", "utf-8");
        // The settings that .NET runs with are its compiler's, which asks for a thread on every core.
        command.env("DOTNET_gcServer", "0");
        let mut command = CommandWrap::from(command);
        command.wrap(KillOnDrop);
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);
        let mut child = command.spawn()?;
        match (child.stdin().take(), child.stdout().take(), child.stderr().take()) {
            (Some(input), Some(output), Some(errors)) => Ok((Self(child), (input, output, errors))),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

/// A script or a launcher may run the real program, which would otherwise spin on for good.
impl Drop for Process {
    fn drop(&mut self) {
        // The usual error is that all of them have ended already.
        let _ = self.0.start_kill();
    }
}

/// Keeps output as it is, up to a limit.
pub(crate) struct Capture {
    pub(crate) bytes: Vec<u8>,
    lines: usize,
    wanted: usize,
}

impl Capture {
    /// For a program that should print about so many lines.
    pub(crate) fn of(wanted: usize) -> Self {
        Self { bytes: Vec::new(), lines: 0, wanted }
    }
}

impl Reader for Capture {
    fn take(&mut self, output: &[u8]) -> ControlFlow<()> {
        self.bytes.extend(output);
        self.lines += output.iter().filter(|&&byte| byte == b'\n').count();
        // Each answer may come with a few lines of prompt.
        let is_a_flood = self.lines > 10 * self.wanted + 2000 || self.bytes.len() > 1 << 20;
        if is_a_flood { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn is_complete(&self) -> bool {
        self.lines >= self.wanted
    }
}

use std::io;
use std::process::{ExitStatus, Stdio};

use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

use super::command_line::CommandLine;

/// A bot's process. Dropping it ends it, and any processes that it has started.
pub(super) struct Process(Box<dyn ChildWrapper>);

pub(super) type Pipes = (ChildStdin, ChildStdout, ChildStderr);

impl Process {
    pub(super) fn start(program: &CommandLine) -> io::Result<(Self, Pipes)> {
        let mut command = program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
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

    pub(super) async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.wait().await
    }
}

/// A script or a launcher may run the real program, which would otherwise spin on for good.
impl Drop for Process {
    fn drop(&mut self) {
        // The usual error is that all of them have ended already.
        let _ = self.0.start_kill();
    }
}

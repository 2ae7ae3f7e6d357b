use std::io;
use std::process::Stdio;

use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

use super::CommandLine;

/// A bot's process. Dropping it ends it, and on Unix any processes that it has started.
pub(super) struct Child {
    pub(super) process: tokio::process::Child,
    #[cfg(unix)]
    group: Option<rustix::process::Pid>,
}

pub(super) type Pipes = (ChildStdin, ChildStdout, ChildStderr);

impl Child {
    pub(super) fn start(program: &CommandLine) -> io::Result<(Self, Pipes)> {
        let mut command = program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        command.process_group(0);
        let mut process = command.kill_on_drop(true).spawn()?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let child = Self {
            #[cfg(unix)]
            group: process.id().and_then(|id| rustix::process::Pid::from_raw(id.cast_signed())),
            process,
        };
        Ok((child, (input, output, errors)))
    }
}

/// A script or a launcher may run the real program, which would otherwise spin on for good.
#[cfg(unix)]
impl Drop for Child {
    fn drop(&mut self) {
        if let Some(group) = self.group {
            // The usual error is that all of them have ended already.
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}

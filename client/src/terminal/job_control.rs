//! Unix job control: stopping this program, and hearing when the shell starts it again.

use std::io;
use std::time::Duration;

use parlor_ui::tui::Suspension;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use tokio::signal::unix::{self, SignalKind};
use tokio::time::timeout;

pub(super) struct JobControl {
    stop: unix::Signal,
    resume: unix::Signal,
}

pub(super) enum JobSignal {
    /// SIGTSTP, which asks for the same as Ctrl-Z.
    Stop,
    /// SIGCONT, after a stop that could not be caught.
    Continue,
}

/// `kill %1` sends SIGTERM and SIGCONT together, and another thread may be slower to catch the first.
const SIGNAL_DELAY: Duration = Duration::from_secs(1);

impl JobControl {
    /// From now on SIGTSTP does not stop the process by itself.
    pub(super) fn catch() -> io::Result<Self> {
        Ok(Self { stop: listen_for(Signal::TSTP)?, resume: listen_for(Signal::CONT)? })
    }

    /// Waits for the next signal from outside. It is safe to cancel.
    pub(super) async fn next(&mut self) -> JobSignal {
        tokio::select! {
            _ = self.stop.recv() => JobSignal::Stop,
            _ = self.resume.recv() => JobSignal::Continue,
        }
    }

    /// Stops the job until the shell wakes it.
    pub(super) async fn stop(&mut self) -> io::Result<Suspension> {
        let mut terminate = listen_for(Signal::TERM)?;
        // A script that started this program must stop too, or the shell would go on waiting for it.
        kill_current_process_group(Signal::STOP)?;
        self.resume.recv().await;
        let is_in_front = tcgetpgrp(io::stdin())? == getpgrp();
        let is_killed = !is_in_front && timeout(SIGNAL_DELAY, terminate.recv()).await.is_ok();
        Ok(if is_killed { Suspension::Terminated } else { Suspension::Resumed })
    }
}

/// A shell gives each job a process group. The session's own group, as under `ssh -t HOST parlor`,
/// has no shell above it.
pub(super) fn has_a_shell() -> io::Result<bool> {
    Ok(getsid(None)? != getpgrp())
}

fn listen_for(signal: Signal) -> io::Result<unix::Signal> {
    unix::signal(SignalKind::from_raw(signal.as_raw()))
}

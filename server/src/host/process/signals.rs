use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlC, CtrlClose, CtrlShutdown, ctrl_c, ctrl_close, ctrl_shutdown};

/// Ctrl-C, a closed window and a request to terminate. They are caught from the moment it is made.
#[cfg(unix)]
pub struct StopSignals(Signal, Signal, Signal);

/// Ctrl-C, a closed window and a request to terminate. They are caught from the moment it is made.
#[cfg(windows)]
pub struct StopSignals(CtrlC, CtrlClose, CtrlShutdown);

/// Why the program is to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Ctrl-C, so someone is there who can be asked whether they mean it.
    Asked,
    Forced,
}

impl StopSignals {
    /// From now on these signals do not end the process by themselves.
    #[cfg(unix)]
    pub fn catch() -> io::Result<Self> {
        Ok(Self(
            signal(SignalKind::interrupt())?,
            signal(SignalKind::hangup())?,
            signal(SignalKind::terminate())?,
        ))
    }

    #[cfg(windows)]
    pub fn catch() -> io::Result<Self> {
        Ok(Self(ctrl_c()?, ctrl_close()?, ctrl_shutdown()?))
    }

    /// Waits for the next one. It is safe to cancel.
    pub async fn next(&mut self) -> Stop {
        let Self(interrupt, closed, terminate) = self;
        tokio::select! {
            _ = interrupt.recv() => Stop::Asked,
            _ = closed.recv() => Stop::Forced,
            _ = terminate.recv() => Stop::Forced,
        }
    }
}

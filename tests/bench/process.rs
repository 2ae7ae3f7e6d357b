use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Seek};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::Failure;
use crate::machine::{Machine, number_after};

/// A server that is listening, as the operating system sees it. Dropping it kills it.
pub(crate) struct Process {
    child: Killed,
    pub(crate) address: SocketAddr,
    pub(crate) time_to_listen: Duration,
    /// How long each thread had run when it was last seen. An idle one may end.
    threads: RefCell<BTreeMap<String, Duration>>,
}

struct Killed(Child);

impl Process {
    pub(crate) fn start(mut command: Command, machine: &Machine) -> Result<Self, Failure> {
        let mut log = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log.try_clone()?);
        let program = command.get_program().display().to_string();
        let (started, spawned) = machine.on_server_core(|| (Instant::now(), command.spawn()))?;
        let mut child = Killed(spawned.map_err(|cause| {
            format!("cannot start {program} ({cause}). See that it is installed.")
        })?);
        let mut line = String::new();
        BufReader::new(child.0.stdout.as_mut().ok_or("no output")?).read_line(&mut line)?;
        let time_to_listen = started.elapsed();
        let Some(address) = line.trim().strip_prefix("Listening on ") else {
            log.rewind()?;
            return Err(format!("{program} did not listen. {}", io::read_to_string(log)?).into());
        };
        Ok(Self { child, address: address.parse()?, time_to_listen, threads: RefCell::default() })
    }

    /// The time that all of its threads have run for, in the kernel too.
    pub(crate) fn cpu_time(&self) -> Result<Duration, Failure> {
        let mut threads = self.threads.borrow_mut();
        for thread in fs::read_dir(format!("/proc/{}/task", self.child.0.id()))? {
            let file = format!("{}/schedstat", thread?.path().display());
            // A thread may have ended just now.
            if let Ok(nanos) = number_after("", &file) {
                threads.insert(file, Duration::from_nanos(nanos as u64));
            }
        }
        Ok(threads.values().sum())
    }

    pub(crate) fn resident_kib(&self) -> Result<f64, Failure> {
        number_after("Rss:", &format!("/proc/{}/smaps_rollup", self.child.0.id()))
    }

    /// The most that has been resident at any time.
    pub(crate) fn peak_kib(&self) -> Result<f64, Failure> {
        number_after("VmHWM:", &format!("/proc/{}/status", self.child.0.id()))
    }
}

impl Drop for Killed {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

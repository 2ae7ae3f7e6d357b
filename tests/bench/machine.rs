use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::Failure;
use crate::figure::Figure;

/// The computer that is being measured on.
pub(crate) struct Machine {
    /// Every thread of a server runs here, and the load runs on another core.
    server_core: usize,
    load_core: usize,
    /// How long a page takes to write and sync.
    pub(crate) sync_ms: Figure,
}

impl Machine {
    /// Times the disk under `folder`, and moves this thread to the load's core.
    pub(crate) fn prepare(folder: &Path) -> Result<Self, Failure> {
        let cores = cores::allowed()?;
        let (Some(&server_core), Some(&load_core)) = (cores.first(), cores.last()) else {
            return Err("The benchmark reads /proc and chooses cores, so it needs Linux.".into());
        };
        cores::move_to(load_core)?;
        rlimit::increase_nofile_limit(u64::MAX)?;
        Ok(Self { server_core, load_core, sync_ms: time_syncs(folder)? })
    }

    /// A process that `start` starts stays on the server's core.
    pub(crate) fn on_server_core<T>(&self, start: impl FnOnce() -> T) -> io::Result<T> {
        cores::move_to(self.server_core)?;
        let started = start();
        cores::move_to(self.load_core)?;
        Ok(started)
    }
}

/// Has this thread run only when its core has nothing else to do.
pub(crate) fn give_way() -> io::Result<()> {
    let own = fs::read_link("/proc/thread-self")?;
    let id = own.file_name().unwrap_or_default();
    let status = Command::new("chrt").args(["--idle", "--pid", "0"]).arg(id).status()?;
    status.success().then_some(()).ok_or_else(|| io::Error::other("chrt failed"))
}

/// All that has crossed the loopback interface, with its TCP and IP headers.
pub(crate) fn loopback_bytes() -> Result<f64, Failure> {
    number_after("lo:", "/proc/net/dev")
}

/// The number on the line of `file` that starts with `label`.
pub(crate) fn number_after(label: &str, file: &str) -> Result<f64, Failure> {
    let rest = rest_of_line(label, file).ok_or_else(|| format!("{file} gives no {label}"))?;
    Ok(rest.split_whitespace().next().unwrap_or_default().parse()?)
}

fn rest_of_line(label: &str, file: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    let rest = text.lines().find_map(|line| line.trim_start().strip_prefix(label))?;
    Some(rest.trim_start_matches([' ', '\t', ':']).to_owned())
}

fn time_syncs(folder: &Path) -> io::Result<Figure> {
    let time = |file: &mut File| {
        let start = Instant::now();
        file.write_all(&[1; 4096])?;
        file.sync_all()?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    };
    let mut file = tempfile::tempfile_in(folder)?;
    let times = (0..200).map(|_| time(&mut file)).collect::<io::Result<Vec<_>>>()?;
    Ok(Figure::of(&times, |&ms| ms))
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let processor = rest_of_line("model name", "/proc/cpuinfo").unwrap_or_default();
        let kernel = rest_of_line("", "/proc/sys/kernel/osrelease").unwrap_or_default();
        let node = Command::new("node").arg("--version").output().map(|it| it.stdout);
        let node = String::from_utf8(node.unwrap_or_else(|_| "missing".into())).unwrap_or_default();
        writeln!(f, "{processor}, Linux {kernel}, Node.js {}.", node.trim())?;
        write!(f, "Servers on core {}, load on core {}. ", self.server_core, self.load_core)?;
        write!(f, "A disk sync takes {:.2} ms.", self.sync_ms.median)
    }
}

#[cfg(target_os = "linux")]
mod cores {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    pub(super) fn allowed() -> std::io::Result<Vec<usize>> {
        let allowed = sched_getaffinity(None)?;
        Ok((0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect())
    }

    pub(super) fn move_to(core: usize) -> std::io::Result<()> {
        let mut only = CpuSet::new();
        only.set(core);
        Ok(sched_setaffinity(None, &only)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod cores {
    pub(super) fn allowed() -> std::io::Result<Vec<usize>> {
        Ok(Vec::new())
    }

    pub(super) fn move_to(_core: usize) -> std::io::Result<()> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}

//! macOS: `sandbox-exec` confines a program by a profile. It is deprecated, and has no successor for this.

#![cfg_attr(target_os = "linux", allow(dead_code, reason = "it is only tested there"))]

use std::ffi::OsString;
use std::io;
use std::process::{Child, Command};
use std::time::Duration;

use nix::unistd::Pid;

use super::Orders;

/// Each look runs `ps`.
pub(super) const BETWEEN_LOOKS: Duration = Duration::from_millis(250);
/// The system gives a process's peak memory in bytes.
pub(super) const PEAK_UNIT: u64 = 1;

const PROFILE: &str = include_str!("macos.sb");

pub(super) fn start(orders: &Orders) -> io::Result<Child> {
    Command::new("/usr/bin/sandbox-exec").args(arguments(orders)).spawn()
}

/// In bytes, for each process in the `leader`'s group but the leader.
pub(super) fn memory_of_each(leader: Pid) -> io::Result<Vec<u64>> {
    let listed =
        Command::new("/bin/ps").args(["-A", "-o", "pid=", "-o", "pgid=", "-o", "rss="]).output()?;
    let leader = leader.as_raw() as u64;
    let resident = |line: &str| {
        let numbers = Vec::from_iter(line.split_whitespace().flat_map(str::parse::<u64>));
        let [process, group, kib] = numbers[..] else { return None };
        (group == leader && process != leader).then_some(kib << 10)
    };
    Ok(String::from_utf8_lossy(&listed.stdout).lines().filter_map(resident).collect())
}

/// Paths go in as parameters, so that no name can become a rule.
fn arguments(orders: &Orders) -> Vec<OsString> {
    let define = |name: String, path: &OsString| {
        ["-D".into(), OsString::from_iter([&name.into(), path].map(OsString::as_os_str))]
    };
    let mut profile = PROFILE.to_owned();
    let mut all = Vec::from(define("SCRATCH=".into(), &orders.scratch.clone().into()));
    for (number, path) in orders.readable.iter().enumerate() {
        profile +=
            &format!("(allow file-read* file-map-executable (subpath (param \"READ{number}\")))\n");
        all.extend(define(format!("READ{number}="), path));
    }
    [&all, &["-p".into(), profile.into(), orders.program.clone()][..], orders.arguments].concat()
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    use super::*;

    #[test]
    fn a_path_is_never_part_of_the_profile() {
        let typed = ["7", "/work", "/a\")) (allow default)", "--", "bot", "-p"].map(OsString::from);
        let all = arguments(&Orders::read(&typed).unwrap());
        let [defined @ .., profile, program, argument] = &all[..] else { panic!("{all:?}") };
        assert_eq!(
            defined,
            ["-D", "SCRATCH=/work/scratch", "-D", "READ0=/a\")) (allow default)", "-p"]
        );
        assert_eq!([program, argument], ["bot", "-p"]);
        let profile = profile.to_str().unwrap();
        assert!(profile.contains("(param \"READ0\")") && !profile.contains("allow default"));
        assert_eq!(profile.matches('(').count(), profile.matches(')').count());
    }

    #[test]
    #[ignore = "needs ps"]
    fn ps_gives_the_memory_of_a_group_without_its_leader() {
        let start =
            |group| Command::new("cat").stdin(Stdio::piped()).process_group(group).spawn().unwrap();
        let leader = start(0);
        let group = leader.id() as i32;
        let all = [start(group), start(group), leader];
        assert_eq!(memory_of_each(Pid::from_raw(group)).unwrap().len(), 2);
        all.into_iter().for_each(|mut it| assert!(it.wait().unwrap().success()));
    }
}

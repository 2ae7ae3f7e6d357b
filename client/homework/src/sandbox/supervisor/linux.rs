//! Linux: Landlock limits files, and seccomp refuses the calls that Landlock does not cover.
//!
//! Both apply to the thread that asks for them, and to all that it starts. Neither needs root.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, fs, io, thread};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use nix::libc;
use nix::unistd::{Pid, getpgid};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::Orders;
use crate::Failure;

pub(super) const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// The system gives a process's peak memory in KiB.
pub(super) const PEAK_UNIT: u64 = 1024;

/// Landlock keeps a program out of other processes' memory and environments, even with `/proc` open.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 \
    /usr/libexec /usr/include /usr/share /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec \
    /usr/local/include /usr/local/share /nix/store /home/linuxbrew/.linuxbrew /proc /sys/devices/system \
    /sys/fs/cgroup /dev/zero /dev/random /dev/urandom";
/// How the names start, in `/etc`, of what languages read there. The rest may hold secrets.
const SETTINGS: &str =
    "ld. localtime java mono python perl crypto-policies clang ssl/openssl.cnf pki/tls/openssl.cnf";

/// Each reaches into another process, or makes something that is hidden from the supervisor or outlives it.
const REFUSED: &[i64] = &[
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_ptrace,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_memfd_create,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_unshare,
];
/// These would get around the filter. A program that is told they do not exist falls back on older calls.
const UNKNOWN: &[i64] = &[libc::SYS_io_uring_setup, libc::SYS_openat2, libc::SYS_fallocate];
/// Landlock would let these change the mode, owner, times or attributes of any file.
const CHANGING: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat, removexattrat and file_setattr, which are too new to have names here.
    452,
    463,
    466,
    469,
];
/// The first forms of the same calls, which only Intel and AMD's chips still have.
const OLDER_CHANGING: &[i64] = cfg_select! {
    target_arch = "x86_64" => &[
        libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat,
    ],
    _ => &[],
};
/// Each call that opens a file, with the place of its flags.
const OPENING: &[(i64, u8)] = cfg_select! {
    target_arch = "x86_64" => &[(libc::SYS_openat, 2), (libc::SYS_open, 1)],
    _ => &[(libc::SYS_openat, 2)],
};
/// A kernel may take each call under a second number too, which has this bit.
const X32: i64 = 1 << 30;

/// A call with no rule is always matched.
type Calls = Vec<(i64, Vec<SeccompRule>)>;

pub(super) fn start(orders: &Orders) -> io::Result<Child> {
    let confined = || {
        // Or else a teacher who is root would lend the program her powers.
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        limit_files(orders).and_then(|()| limit_calls()).map_err(io::Error::other)?;
        Command::new(orders.program).args(orders.arguments).spawn()
    };
    thread::scope(|scope| scope.spawn(confined).join()).expect("starting does not panic")
}

/// In bytes, for each process in the `leader`'s group but the leader.
pub(super) fn memory_of_each(leader: Pid) -> io::Result<Vec<u64>> {
    let all =
        fs::read_dir("/proc")?.flatten().filter_map(|it| it.file_name().to_str()?.parse().ok());
    let members =
        all.map(Pid::from_raw).filter(|&it| it != leader && getpgid(Some(it)) == Ok(leader));
    let pages = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("statm")).ok()?.split(' ').nth(1)?.parse::<u64>().ok()
    };
    // Its threads share its memory, but one that has ended shows none.
    let resident = |process| {
        fs::read_dir(format!("/proc/{process}/task"))
            .ok()?
            .flatten()
            .filter_map(pages)
            .find(|&it| it > 0)
    };
    Ok(members.map(|it| resident(it).unwrap_or(0) * rustix::param::page_size() as u64).collect())
}

/// An older kernel enforces as much of this as it knows.
fn limit_files(orders: &Orders) -> Result<(), Failure> {
    let (all, read) = (AccessFs::from_all(ABI::V9), AccessFs::from_read(ABI::V9));
    // Parlor could be led out of the scratch folder by a link.
    let own = all & !(AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock);
    let status = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM.split(' '), read))?
        .add_rules(path_beneath_rules(settings()?, read))?
        .add_rules(path_beneath_rules(orders.readable, read))?
        .add_rules(path_beneath_rules([&orders.scratch, &"/dev/null".into()], own))?
        .restrict_self()?;
    match status.ruleset {
        RulesetStatus::NotEnforced => Err("it needs Linux 5.13 or later, with Landlock on".into()),
        _ => Ok(()),
    }
}

fn settings() -> io::Result<Vec<PathBuf>> {
    let (files, starts): (Vec<&str>, Vec<&str>) =
        SETTINGS.split(' ').partition(|it| it.contains('/'));
    let names = fs::read_dir("/etc")?.flatten().filter_map(|it| it.file_name().into_string().ok());
    let names = names.filter(|name| starts.iter().any(|start| name.starts_with(start)));
    Ok(names
        .chain(files.into_iter().map(str::to_owned))
        .map(|it| PathBuf::from("/etc").join(it))
        .collect())
}

/// Each kind of refusal has its own error, by which [`super::Wall::named_in`] knows it.
fn limit_calls() -> Result<(), Failure> {
    let always = |calls: &[i64]| Calls::from_iter(calls.iter().map(|&call| (call, Vec::new())));
    // A pair of streams is only a pipe, but a pair of datagram sockets can send anywhere.
    let datagrams = (libc::SYS_socketpair, vec![has_bits(1, libc::SOCK_DGRAM, libc::SOCK_DGRAM)?]);
    answer(
        libc::ENETDOWN,
        [always(&[libc::SYS_socket, libc::SYS_connect]), vec![datagrams]].concat(),
    )?;
    // Before Linux 6.2, Landlock also lets a program empty a file that it may not write.
    let mut changing = always(&[CHANGING, OLDER_CHANGING, &[libc::SYS_truncate]].concat());
    for &(call, flags) in OPENING {
        let with = |mode| has_bits(flags, libc::O_TRUNC | libc::O_ACCMODE, libc::O_TRUNC | mode);
        changing.push((call, vec![with(libc::O_RDONLY)?, with(libc::O_ACCMODE)?]));
    }
    // With no path, it is the time of a file that the program has open, as in `touch`.
    changing.push((libc::SYS_utimensat, vec![is_not_zero(1)?]));
    answer(libc::EACCES, changing)?;
    let limiting_another = (libc::SYS_prlimit64, vec![is_not_zero(0)?]);
    answer(libc::EPERM, [always(REFUSED), vec![limiting_another]].concat())?;
    answer(libc::ENOSYS, always(UNKNOWN))
}

/// From now on these `calls` do nothing, and give `error`.
fn answer(error: i32, calls: Calls) -> Result<(), Failure> {
    let both = |(call, rules): (i64, Vec<_>)| [(call | X32, rules.clone()), (call, rules)];
    let rules = BTreeMap::from_iter(calls.into_iter().flat_map(both));
    let refuse = SeccompAction::Errno(error as u32);
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, refuse, env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

fn is_not_zero(argument: u8) -> Result<SeccompRule, Failure> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Qword, SeccompCmpOp::Ne, 0)?;
    Ok(SeccompRule::new(vec![condition])?)
}

/// Matches a call whose `argument` has these `bits`, of those in `mask`.
fn has_bits(argument: u8, mask: i32, bits: i32) -> Result<SeccompRule, Failure> {
    let masked = SeccompCmpOp::MaskedEq(mask as u64);
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, masked, bits as u64)?;
    Ok(SeccompRule::new(vec![condition])?)
}

//! Whether a program is waiting for us, by the system call that each of its threads is in.
//!
//! Silence would be no sign of that: a program may sleep, or be kept waiting by a loaded machine.

use std::{fs, os::unix::fs::MetadataExt};

use libc::c_long;

/// `/dev/tty`, which is whatever terminal a process has.
const OWN_TERMINAL: u64 = libc::makedev(5, 0);

/// Of several threads, the greatest speaks for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Sleeps,
    /// It waits without a time limit on files that we can't see.
    Polls,
    Reads,
    Runs,
}

pub fn is_shown() -> bool {
    fs::read("/proc/self/syscall").is_ok()
}

/// What a process and its descendants are doing. `terminal` is the device that they would read.
pub fn activity(leader: i32, terminal: u64) -> Activity {
    let (mut processes, mut activity) = (vec![leader.to_string()], Activity::Sleeps);
    while let Some(process) = processes.pop() {
        let Ok(threads) = fs::read_dir(format!("/proc/{process}/task")) else {
            // It has just ended, so its parent is about to wake.
            return Activity::Runs;
        };
        for thread in threads.flatten().map(|thread| thread.path()) {
            let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
            let own = of_call(&call, &process, terminal);
            if own == Activity::Runs {
                return own;
            }
            let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
            // One that has a child may be polling for that.
            if own != Activity::Polls || children.is_empty() {
                activity = activity.max(own);
            }
            processes.extend(children.split_whitespace().map(str::to_owned));
        }
    }
    activity
}

/// `call` is `running`, or the call's number and then its arguments in hex: see `proc_pid_syscall(5)`.
fn of_call(call: &str, process: &str, terminal: u64) -> Activity {
    let mut words = call.split_whitespace();
    let Some(Ok(number)) = words.next().map(str::parse::<c_long>) else {
        return if call.is_empty() { Activity::Sleeps } else { Activity::Runs };
    };
    let arguments: Vec<u64> =
        words.filter_map(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok()).collect();
    let is_terminal = |file: &str| {
        fs::metadata(format!("/proc/{process}/fd/{file}"))
            .is_ok_and(|file| [terminal, OWN_TERMINAL].contains(&file.rdev()))
    };
    let is_for_ever = |milliseconds: u64| milliseconds & 1 << 31 != 0;
    let watches_terminal = |epoll: u64| {
        let watched =
            fs::read_to_string(format!("/proc/{process}/fdinfo/{epoll}")).unwrap_or_default();
        watched
            .lines()
            .filter_map(|line| line.strip_prefix("tfd:")?.split_whitespace().next())
            .any(is_terminal)
    };
    match (modern(number), &arguments[..]) {
        (libc::SYS_read | libc::SYS_readv, [file, ..]) if is_terminal(&file.to_string()) => {
            Activity::Reads
        }
        (libc::SYS_epoll_pwait, &[epoll, _, _, limit, ..])
            if is_for_ever(limit) && watches_terminal(epoll) =>
        {
            Activity::Reads
        }
        (libc::SYS_pselect6, [(1..), _, _, _, 0, ..]) | (libc::SYS_ppoll, [_, (1..), 0, ..]) => {
            Activity::Polls
        }
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_poll, &[_, (1..), limit, ..]) if is_for_ever(limit) => Activity::Polls,
        _ => Activity::Sleeps,
    }
}

/// The call that takes the same arguments, and that every architecture has.
fn modern(number: c_long) -> c_long {
    match number {
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => libc::SYS_epoll_pwait,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => libc::SYS_pselect6,
        _ => number,
    }
}

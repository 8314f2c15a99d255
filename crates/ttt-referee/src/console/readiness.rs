//! Finds out whether a program is waiting for us, from the system call that each of its threads is
//! in.
//!
//! Silence alone does not show that, because a program may be asleep or waiting for a core.

use std::{fs, io::ErrorKind, os::unix::fs::MetadataExt, path::Path};

use libc::c_long;

/// `/dev/tty`, which is whatever terminal a process has.
const OWN_TERMINAL: u64 = libc::makedev(5, 0);
/// No game pauses for this many milliseconds, so a timer that long is not part of a move. Node
/// sets one of 8 seconds by itself.
const LONG_TIMER: u32 = 6000;
/// The numbers of `read` and `readv` in a 32-bit program, on x86 and on ARM. The 64-bit calls
/// that have these numbers never wait on a terminal.
const READ_32: c_long = 3;
const READV_32: c_long = 145;

/// What a thread is doing. For a whole program, take the maximum over all its threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Sleeps,
    /// `/proc` won't say.
    Hidden,
    /// It waits for the terminal or for a short timer, whichever comes first.
    ReadsOrSleeps,
    /// It waits without a time limit on files that we can't see.
    Polls,
    Reads,
    Runs,
}

/// What a process and its descendants are doing. `terminal` is the device that they would read.
pub fn activity(leader: u32, terminal: u64) -> Activity {
    let mut processes = vec![leader.to_string()];
    let mut activity = Activity::Sleeps;
    while let Some(process) = processes.pop() {
        let threads = match fs::read_dir(format!("/proc/{process}/task")) {
            Ok(threads) => threads,
            Err(error) if error.kind() == ErrorKind::PermissionDenied => return Activity::Hidden,
            // It has just ended, so its parent is about to wake.
            Err(_) => return Activity::Runs,
        };
        for thread in threads.flatten().map(|thread| thread.path()) {
            let own = match fs::read_to_string(thread.join("syscall")) {
                Ok(call) => activity_in_call(&call, &process, terminal),
                Err(_) if is_alive(&thread) => Activity::Hidden,
                Err(_) => Activity::Sleeps,
            };
            if own == Activity::Runs {
                return own;
            }
            let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
            // A thread that has a child may be polling for that child.
            if own != Activity::Polls || children.is_empty() {
                activity = activity.max(own);
            }
            processes.extend(children.split_whitespace().map(str::to_owned));
        }
    }
    activity
}

fn is_alive(thread: &Path) -> bool {
    fs::read_to_string(thread.join("status")).is_ok_and(|status| !status.contains("(zombie)"))
}

/// What a thread is doing, given the text of its `syscall` file. That text is `running`, or the
/// call's number and then its arguments in hex: see `proc_pid_syscall(5)`.
fn activity_in_call(call: &str, process: &str, terminal: u64) -> Activity {
    let mut words = call.split_whitespace();
    let Some(Ok(number)) = words.next().map(str::parse::<c_long>) else {
        return Activity::Runs;
    };
    let arguments: Vec<u64> =
        words.filter_map(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok()).collect();
    match (portable_call(number), &arguments[..]) {
        (libc::SYS_read | libc::SYS_readv, &[file, ..]) if is_device(process, file, terminal) => {
            Activity::Reads
        }
        (libc::SYS_epoll_pwait, &[epoll, _, _, limit, ..]) if watches(process, epoll, terminal) => {
            if milliseconds(limit) >= LONG_TIMER {
                Activity::Reads
            } else {
                Activity::ReadsOrSleeps
            }
        }
        (libc::SYS_pselect6, [(1..), _, _, _, 0, ..]) | (libc::SYS_ppoll, [_, (1..), 0, ..]) => {
            Activity::Polls
        }
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_poll, &[_, (1..), limit, ..]) if milliseconds(limit) >= LONG_TIMER => {
            Activity::Polls
        }
        _ => Activity::Sleeps,
    }
}

/// A time limit is a C `int`, in which -1 means no limit. Here that becomes the longest one.
#[expect(clippy::cast_possible_truncation, reason = "the upper half is not part of the argument")]
const fn milliseconds(argument: u64) -> u32 {
    argument as u32
}

fn is_device(process: &str, file: u64, terminal: u64) -> bool {
    fs::metadata(format!("/proc/{process}/fd/{file}"))
        .is_ok_and(|file| [terminal, OWN_TERMINAL].contains(&file.rdev()))
}

/// Whether the terminal is among the files that an epoll instance watches.
fn watches(process: &str, epoll: u64, terminal: u64) -> bool {
    let watched = fs::read_to_string(format!("/proc/{process}/fdinfo/{epoll}")).unwrap_or_default();
    watched
        .lines()
        .filter_map(|line| line.strip_prefix("tfd:")?.split_whitespace().next()?.parse().ok())
        .any(|file| is_device(process, file, terminal))
}

/// Maps an old or 32-bit system call to the one that every architecture has, and whose first
/// arguments are the same.
fn portable_call(number: c_long) -> c_long {
    match number {
        READ_32 => libc::SYS_read,
        READV_32 => libc::SYS_readv,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => libc::SYS_epoll_pwait,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => libc::SYS_pselect6,
        _ => number,
    }
}

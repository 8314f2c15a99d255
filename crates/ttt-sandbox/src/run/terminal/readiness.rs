//! Finds out whether a program is waiting for us, from the system call that each of its threads is
//! in.
//!
//! Silence alone does not show that, because a program may be asleep or waiting for a core.

use std::{
    fs::{self, File},
    io::ErrorKind,
    os::unix::fs::{FileExt, MetadataExt},
    path::{Path, PathBuf},
    time::Duration,
};

use libc::c_long;

use crate::run::process::proc;

/// `/dev/tty`, which is whatever terminal a process has.
const OWN_TERMINAL: u64 = libc::makedev(5, 0);
/// No game pauses for this long, so a timer of this length is not part of a move. Node sets one of
/// 8 seconds by itself.
const LONG_TIMER: Duration = Duration::from_secs(6);
/// The numbers of `read` and `readv` in a 32-bit program, on x86 and on ARM. The 64-bit calls
/// that have these numbers never wait on a terminal.
const READ_32: c_long = 3;
const READV_32: c_long = 145;
/// How many of the files that a call waits on are looked at.
const MOST_FILES: u64 = 64;

/// What a thread is doing. For a whole program, take the maximum over all its threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Sleeps,
    /// `/proc` won't say.
    Hidden,
    /// It waits for the terminal or for a timer of this length, whichever comes first.
    ReadsOrSleeps(Duration),
    Reads,
    Runs,
}

/// What a process and its descendants are doing. `terminal` is the device that they would read.
pub fn activity(leader: u32, terminal: u64) -> Activity {
    let mut activity = Activity::Sleeps;
    for threads in proc::family(vec![leader]) {
        let threads = match threads {
            Ok(threads) => threads,
            Err(error) if error.kind() == ErrorKind::PermissionDenied => return Activity::Hidden,
            // It has just ended, so its parent is about to wake.
            Err(_) => return Activity::Runs,
        };
        for folder in threads {
            activity = activity.max(match fs::read_to_string(folder.join("syscall")) {
                Ok(call) => Thread { folder, terminal }.activity_in_call(&call),
                Err(_) if is_alive(&folder) => Activity::Hidden,
                Err(_) => Activity::Sleeps,
            });
            if activity == Activity::Runs {
                return activity;
            }
        }
    }
    activity
}

fn is_alive(thread: &Path) -> bool {
    fs::read_to_string(thread.join("status")).is_ok_and(|status| !status.contains("(zombie)"))
}

/// A thread's folder in `/proc`, and the device that it would read.
struct Thread {
    folder: PathBuf,
    terminal: u64,
}

impl Thread {
    /// What a thread is doing, given the text of its `syscall` file. That text is `running`, or the
    /// call's number and then its arguments in hex: see `proc_pid_syscall(5)`.
    fn activity_in_call(&self, call: &str) -> Activity {
        let mut words = call.split_whitespace();
        let Some(Ok(number)) = words.next().map(str::parse::<c_long>) else {
            return Activity::Runs;
        };
        let arguments: Vec<u64> = words
            .filter_map(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok())
            .collect();
        let timer = match (portable_call(number), &arguments[..]) {
            (libc::SYS_read | libc::SYS_readv, &[file, ..]) if self.is_terminal(file) => {
                Duration::MAX
            }
            (libc::SYS_epoll_pwait, &[epoll, _, _, limit, ..]) if self.epoll_has_it(epoll) => {
                milliseconds(limit)
            }
            (libc::SYS_pselect6, &[count, set, _, _, limit, ..]) if self.set_has_it(set, count) => {
                self.seconds_at(limit)
            }
            (libc::SYS_ppoll, &[list, count, limit, ..]) if self.list_has_it(list, count) => {
                self.seconds_at(limit)
            }
            #[cfg(target_arch = "x86_64")]
            (libc::SYS_poll, &[list, count, limit, ..]) if self.list_has_it(list, count) => {
                milliseconds(limit)
            }
            _ => return Activity::Sleeps,
        };
        if timer >= LONG_TIMER { Activity::Reads } else { Activity::ReadsOrSleeps(timer) }
    }

    fn is_terminal(&self, file: u64) -> bool {
        fs::metadata(self.folder.join(format!("fd/{file}")))
            .is_ok_and(|file| [self.terminal, OWN_TERMINAL].contains(&file.rdev()))
    }

    /// Whether the terminal is among the files that an epoll instance watches.
    fn epoll_has_it(&self, epoll: u64) -> bool {
        let watched = proc::read(self.folder.join(format!("fdinfo/{epoll}")));
        proc::values(&watched, "tfd:").any(|file| self.is_terminal(file))
    }

    /// Whether it is in the `fd_set` at this address, which has a bit for each file.
    fn set_has_it(&self, address: u64, count: u64) -> bool {
        let set = self.bytes_at(address).map_or(0, u64::from_ne_bytes);
        (0..count.min(MOST_FILES)).any(|file| set >> file & 1 == 1 && self.is_terminal(file))
    }

    /// Whether it is in the list of `pollfd` at this address. Each of those begins with its file.
    fn list_has_it(&self, address: u64, count: u64) -> bool {
        (0..count.min(MOST_FILES))
            .filter_map(|index| self.bytes_at(address.wrapping_add(8 * index)))
            .any(|file| self.is_terminal(u32::from_ne_bytes(file).into()))
    }

    /// The time limit at this address, rounded up to seconds. A null pointer means no limit.
    fn seconds_at(&self, address: u64) -> Duration {
        let seconds = self.bytes_at(address).map_or(u64::MAX, u64::from_ne_bytes);
        Duration::from_secs(seconds.saturating_add(1))
    }

    fn bytes_at<const N: usize>(&self, address: u64) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        let memory = File::open(self.folder.join("mem")).ok()?;
        memory.read_exact_at(&mut bytes, address).ok()?;
        Some(bytes)
    }
}

/// A time limit is a C `int`, in which -1 means no limit. Here that becomes a very long one.
fn milliseconds(argument: u64) -> Duration {
    Duration::from_millis(argument & u64::from(u32::MAX))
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

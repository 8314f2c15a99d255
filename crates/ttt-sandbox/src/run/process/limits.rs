//! What a confined program may use.
//!
//! The kernel's limits hold for each process apart, and its limit on processes does not hold for
//! root at all. So we also add up, many times a second, what all of a program's processes use.

use std::{fs, time::Duration};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};

use super::family::family;
use crate::error::SandboxError;

pub const TIME_BETWEEN_COUNTS: Duration = Duration::from_millis(50);

const MEMORY: u64 = 1 << 30;
const FILE_SIZE: u64 = 64 << 20;
/// The most that it may write to the disk, in all of its files.
const DISK: u64 = 1 << 30;
/// The most threads that it may have, in all of its processes.
const THREADS: usize = 512;

/// Sets the kernel's limits on a process. It can't raise them again.
pub fn impose(process: Pid) {
    for (resource, limit) in
        [(Resource::Data, MEMORY), (Resource::Fsize, FILE_SIZE), (Resource::Core, 0)]
    {
        let limit = Some(limit.min(getrlimit(resource).current.unwrap_or(u64::MAX)));
        // This fails only if the process has ended.
        let _ = prlimit(Some(process), resource, Rlimit { current: limit, maximum: limit });
    }
}

/// The limit that these processes and their descendants have passed together, if any.
pub fn excess(processes: Vec<u32>) -> Option<SandboxError> {
    let mut threads = 0;
    let mut memory = 0;
    let mut written = 0;
    for member in family(processes) {
        threads += member.threads.map_or(1, |threads| threads.len());
        memory += 1024 * total(member.id, "status", &["RssAnon:", "RssShmem:"]);
        written += total(member.id, "io", &["write_bytes:"]);
        if threads > THREADS {
            return Some(SandboxError::Processes);
        } else if memory > MEMORY {
            return Some(SandboxError::Memory);
        } else if written > DISK {
            return Some(SandboxError::Disk);
        }
    }
    None
}

/// The sum of some figures in one of a process's files: see `proc_pid_status(5)` and
/// `proc_pid_io(5)`.
fn total(process: u32, file: &str, keys: &[&str]) -> u64 {
    let text = fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default();
    let figure = |key: &&str| {
        let value = text.lines().find_map(|line| line.strip_prefix(key))?;
        value.split_whitespace().next()?.parse::<u64>().ok()
    };
    keys.iter().filter_map(figure).sum()
}

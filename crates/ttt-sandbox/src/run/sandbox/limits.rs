//! What one run of a confined program may use.
//!
//! The kernel's limits hold for each process apart, and its limit on processes does not hold for
//! root at all. So we also add up, many times a second, what all of a program's processes use.

use std::{
    fs,
    io::ErrorKind,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use walkdir::WalkDir;

use super::memory::Share;
use crate::{
    error::SandboxError,
    run::process::{Watch, proc},
};

const MEMORY: u64 = 1 << 30;
const FILE_SIZE: u64 = 64 << 20;
/// The most that all of its files may hold.
const DISK: u64 = 1 << 30;
/// The most files and folders that it may have.
const FILES: usize = 20_000;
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

/// Watches a run that can write in these folders. Its files count towards the memory of its
/// submission, because on a tmpfs they are kept there.
pub fn watch(folders: Vec<PathBuf>, mut share: Share) -> Watch {
    Box::new(move |processes| {
        let mut threads = 0;
        let mut memory = 0;
        let mut disk = size_of_all(&folders).ok_or(SandboxError::Disk)?;
        for own_threads in proc::family(processes).map(Result::unwrap_or_default) {
            threads += own_threads.len().max(1);
            // A process may outlive its first thread, which then shows nothing.
            if let Some(thread) = own_threads.last() {
                memory += resident_bytes(thread);
                disk += deleted_bytes(thread, &folders);
            }
            if threads > THREADS {
                return Err(SandboxError::Processes);
            } else if memory > MEMORY {
                return Err(SandboxError::Memory);
            } else if disk > DISK {
                return Err(SandboxError::Disk);
            }
        }
        share.set(memory + disk)
    })
}

/// The space that these folders take. It is `None` if they hold too many files, or could hide some.
fn size_of_all(folders: &[PathBuf]) -> Option<u64> {
    const WRITE_AND_ENTER: u32 = 0o300;
    let could_hold_files = |folder: &Path| {
        fs::symlink_metadata(folder).map_or_else(
            |error| error.kind() == ErrorKind::InvalidFilename,
            |folder| folder.mode() & WRITE_AND_ENTER == WRITE_AND_ENTER,
        )
    };
    let mut size = 0;
    for (count, entry) in folders.iter().flat_map(WalkDir::new).enumerate() {
        match entry.and_then(|entry| entry.metadata()) {
            _ if count > FILES => return None,
            Ok(file) => size += 512 * file.blocks(),
            Err(error) if error.io_error()?.kind() == ErrorKind::NotFound => {}
            Err(error) if error.path().is_some_and(could_hold_files) => return None,
            Err(_) => {}
        }
    }
    Some(size)
}

/// The memory of the process that has this thread, without the files that it has mapped: see
/// `proc_pid_status(5)`.
fn resident_bytes(thread: &Path) -> u64 {
    let status = proc::read(thread.join("status"));
    let keys = ["RssAnon:", "RssShmem:", "VmSwap:"];
    1024 * keys.iter().flat_map(|key| proc::values(&status, key)).sum::<u64>()
}

/// A deleted file takes its space for as long as a process has it open or mapped. A mapping does not
/// show the size of its file, so that is taken to be the largest allowed.
fn deleted_bytes(thread: &Path, folders: &[PathBuf]) -> u64 {
    let open = fs::read_dir(thread.join("fd")).into_iter().flatten().flatten();
    let open = open.flat_map(|file| fs::metadata(file.path())).filter(|file| file.nlink() == 0);
    let maps = proc::read(thread.join("maps"));
    let mapped = maps.lines().filter(|line| {
        line.ends_with("(deleted)")
            && folders.iter().any(|folder| line.contains(&*folder.to_string_lossy()))
    });
    open.map(|file| 512 * file.blocks()).chain(mapped.map(|_| FILE_SIZE)).sum()
}

//! Walks through some processes and their descendants in `/proc`. Only Linux shows any.

use std::{fs, io, path::PathBuf};

/// One process, as it was when the walk came to it.
pub struct Member {
    pub id: u32,
    /// The folder in `/proc` of each of its threads. This is an error if it has just ended, or if
    /// it is hidden from us.
    pub threads: io::Result<Vec<PathBuf>>,
}

/// These processes, and all their descendants. To list the children of many threads is slow, so that
/// is put off until the walk goes on.
pub fn family(mut waiting: Vec<u32>) -> impl Iterator<Item = Member> {
    let mut lists = Vec::new();
    std::iter::from_fn(move || {
        waiting.extend(lists.drain(..).flat_map(ids_in));
        let id = waiting.pop()?;
        let threads: io::Result<Vec<_>> = fs::read_dir(format!("/proc/{id}/task"))
            .map(|entries| entries.flatten().map(|entry| entry.path()).collect());
        lists.extend(threads.iter().flatten().map(|thread| thread.join("children")));
        Some(Member { id, threads })
    })
}

/// The children of our main thread, which is where Linux puts the orphans that we adopt.
#[cfg(unix)]
pub fn our_children() -> Vec<u32> {
    ids_in(format!("/proc/self/task/{}/children", std::process::id()).into())
}

fn ids_in(file: PathBuf) -> Vec<u32> {
    let list = fs::read_to_string(file).unwrap_or_default();
    list.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

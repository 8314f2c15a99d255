//! Reads what `/proc` shows of processes. Only Linux shows any.

use std::{
    fs, io,
    path::{Path, PathBuf},
    str::FromStr,
};

/// The folder of each thread, for each of these processes and all their descendants. A process that
/// has just ended, or is hidden from us, gives an error. To list the children of many threads is
/// slow, so that is put off until the walk goes on.
pub fn family(mut waiting: Vec<u32>) -> impl Iterator<Item = io::Result<Vec<PathBuf>>> {
    let mut lists = Vec::new();
    std::iter::from_fn(move || {
        waiting.extend(lists.drain(..).flat_map(numbers_in::<u32>));
        let threads: io::Result<Vec<_>> = fs::read_dir(format!("/proc/{}/task", waiting.pop()?))
            .map(|entries| entries.flatten().map(|entry| entry.path()).collect());
        lists.extend(threads.iter().flatten().map(|thread| thread.join("children")));
        Some(threads)
    })
}

/// The text of a file, or nothing if its process has ended. A name in it may not be UTF-8.
pub fn read(file: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}

/// The numbers in a file that holds nothing else.
pub fn numbers_in<T: FromStr>(file: PathBuf) -> Vec<T> {
    read(file).split_whitespace().flat_map(str::parse).collect()
}

/// The number on each line of a text that begins with this key.
pub fn values(text: &str, key: &str) -> impl Iterator<Item = u64> {
    let lines = text.lines().filter_map(move |line| line.strip_prefix(key));
    lines.filter_map(|line| line.split_whitespace().next()?.parse().ok())
}

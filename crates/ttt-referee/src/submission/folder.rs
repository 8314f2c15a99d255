//! The temporary folder in which a program is built and run.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use tempfile::TempDir;
use ttt_formats::Limit;

use crate::shutdown;

/// No more than this many bytes of a program's files are copied for it.
const MOST_BYTES: u64 = 32 << 20;

/// The folders of all programs, so that a signal can remove them. It is `None` once that is done.
fn folders() -> MutexGuard<'static, Option<Vec<PathBuf>>> {
    static FOLDERS: Mutex<Option<Vec<PathBuf>>> = Mutex::new(Some(Vec::new()));
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove_all() {
    for folder in folders().take().unwrap_or_default() {
        let _ = fs::remove_dir_all(folder);
    }
}

/// Makes a folder, with these folders inside it, that is removed however `ttt` ends.
pub fn create(inner: &[&str]) -> io::Result<TempDir> {
    static FIRST: Once = Once::new();
    let mut deferred = Ok(());
    FIRST.call_once(|| deferred = shutdown::defer(remove_all));
    deferred?;

    // The lock is held throughout, so that a signal can't come between making the folder and
    // listing it.
    let mut folders = folders();
    let listed = folders.as_mut().ok_or(io::ErrorKind::Interrupted)?;
    let folder = tempfile::Builder::new().prefix("ttt-").tempdir()?;
    listed.push(folder.path().to_owned());
    inner.iter().try_for_each(|name| fs::create_dir(folder.path().join(name)))?;
    Ok(folder)
}

/// Copies the small ones of these files from the author's folder to the one where the program will
/// run, so that it can read them without changing the originals.
pub fn copy_small_files(files: &[PathBuf], from: &Path, to: &Path) {
    let folders = folders();
    let mut room = if folders.is_some() { MOST_BYTES } else { return };
    for file in files {
        if let Ok(size) = file.metadata().map(|it| it.len())
            && size <= room.min(Limit::DOCUMENT.bytes() as u64)
            && let Ok(name) = file.strip_prefix(from)
        {
            room -= size;
            let copy = to.join(name);
            // If a file that it needs is missing, the program will say so.
            let _ = fs::create_dir_all(copy.parent().unwrap_or(to));
            let _ = fs::copy(file, copy);
        }
    }
}

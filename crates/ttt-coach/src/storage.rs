//! What saved games and the progress file share: a version that is checked, and safe replacement.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, de::DeserializeOwned};
use tempfile::{Builder, NamedTempFile};
use ttt_text::echo;

/// Reads a JSON object of this kind, unless its `version` is later than `latest`.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, kind: &str, latest: u64) -> Result<T> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a version")]
    struct Versioned {
        version: u64,
    }
    // Read the version first, because the other fields of a newer file may not parse.
    let Versioned { version } =
        serde_json::from_str(text).map_err(|error| damaged(kind, &error))?;
    ensure!(
        version <= latest,
        "it is version {version}, from a newer ttt; this one reads up to version {latest}"
    );
    ensure!(version > 0, "it is damaged: there is no version 0");
    serde_json::from_str(text).map_err(|error| damaged(kind, &error))
}

pub fn damaged(kind: &str, error: &serde_json::Error) -> anyhow::Error {
    anyhow!("it is damaged, or no {kind}: {}", echo::long(&error.to_string()))
}

/// Checks that a file may be replaced. For a symbolic link this returns its target, so that saving
/// replaces the target and not the link.
pub fn writable_file(path: &Path) -> Result<PathBuf> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not an ordinary file");
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    Ok(if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() })
}

/// Keeps another copy of `ttt` from replacing a file in the folder of `path` between our reading and
/// our writing. A lock on the file would not do, because each write makes a new file. We go on without a
/// lock if the system has none, or if another program keeps it for a second.
#[cfg(unix)]
pub fn lock(path: &Path) -> Option<File> {
    use rustix::{
        fs::{FlockOperation, flock},
        io::Errno,
    };
    let folder = File::open(folder_of(path)).ok()?;
    for _ in 0..1000 {
        match flock(&folder, FlockOperation::NonBlockingLockExclusive) {
            Err(Errno::WOULDBLOCK) => std::thread::sleep(std::time::Duration::from_millis(1)),
            locked => return locked.ok().map(|()| folder),
        }
    }
    None
}

/// Windows can't lock a folder, so there two copies that save at the same instant can still
/// collide.
#[cfg(not(unix))]
pub fn lock(_path: &Path) -> Option<File> {
    None
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes `bytes` all the way to the disk, in a temporary file in the same folder as `path`.
pub fn write_temporary(path: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
    // We open the file ourselves, so that it gets the user's usual permissions, and so that an
    // error does not mention its temporary name.
    let mut file =
        Builder::new().prefix(".ttt-").make_in(folder_of(path), |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Puts a draft in the place of a file in one step, so that the file is whole whenever the program
/// is killed.
pub fn replace(path: &Path, draft: NamedTempFile) -> Result<()> {
    if let Ok(metadata) = fs::metadata(path) {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(metadata.permissions());
    }
    draft.persist(path).map_err(|failed| failed.error)?;
    Ok(())
}

//! What saved games and the progress file share: a version that is checked, and writing that leaves
//! the file whole whenever the program is killed.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tempfile::{Builder, NamedTempFile};
use ttt_text::{Limit, decode_to_string, echo, read_document};

/// Reads a JSON object of this kind, unless its `version` is later than `latest`.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, kind: &str, latest: u64) -> Result<T> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a version")]
    struct Versioned {
        version: u64,
    }
    let damaged = |error: serde_json::Error| {
        anyhow!("it is damaged, or no {kind}: {}", echo::long(&error.to_string()))
    };
    // Read the version first, because the other fields of a newer file may not parse.
    let Versioned { version } = serde_json::from_str(text).map_err(damaged)?;
    ensure!(
        version <= latest,
        "it is version {version}, from a newer ttt; this one reads up to version {latest}"
    );
    ensure!(version > 0, "it is damaged: there is no version 0");
    serde_json::from_str(text).map_err(damaged)
}

/// Gives JSON that is short enough to be read again. It is indented if there is room for that.
pub fn to_json(value: &impl Serialize) -> Result<String> {
    let limit = Limit::DOCUMENT;
    let mut text = serde_json::to_string_pretty(value)? + "\n";
    if text.len() > limit.bytes() {
        text = serde_json::to_string(value)?;
    }
    ensure!(text.len() <= limit.bytes(), "it would be larger than the limit of {limit}");
    Ok(text)
}

pub fn read(path: &Path) -> Result<String> {
    ensure!(fs::metadata(path)?.is_file(), "it is not an ordinary file");
    Ok(decode_to_string(&read_document(File::open(path)?)?)?)
}

pub fn require_writable(path: &Path) -> Result<()> {
    ensure!(!fs::metadata(path)?.permissions().readonly(), "it is read-only");
    Ok(())
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, text: &str) -> Result<()> {
    match write_temporary(path, text)?.persist_noclobber(path).map_err(|failed| failed.error) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("it exists; choose another name, or resume that game")
        }
        created => Ok(created.map(drop)?),
    }
}

/// Replaces the text of a file, if it has any yet, with what `change` makes of it, and returns that.
pub fn update(path: &Path, change: impl FnOnce(Option<&str>) -> Result<String>) -> Result<String> {
    // The target of a symbolic link is replaced, and not the link.
    let path = &if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
    let _lock = lock(folder_of(path));
    let old = text_to_replace(path)?;
    let text = change(old.as_deref())?;
    let draft = write_temporary(path, &text)?;
    // Reaching the disk takes a while, and other programs do not heed the lock.
    ensure!(text_to_replace(path)? == old, "something else has changed it");
    if let Ok(metadata) = fs::metadata(path) {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(metadata.permissions());
    }
    draft.persist(path).map_err(|failed| failed.error)?;
    Ok(text)
}

fn text_to_replace(path: &Path) -> Result<Option<String>> {
    if !path.try_exists()? {
        return Ok(None);
    }
    require_writable(path)?;
    read(path).map(Some)
}

/// Keeps another copy of `ttt` from replacing a file in this folder between our reading and our
/// writing. A lock on the file would not do, because each write makes a new file. We go on without a
/// lock if the system has none, or if another program keeps it for a second.
fn lock(folder: &Path) -> Option<File> {
    for _ in 0..1000 {
        match try_lock(folder) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                thread::sleep(Duration::from_millis(1))
            }
            locked => return locked.ok(),
        }
    }
    None
}

#[cfg(unix)]
fn try_lock(folder: &Path) -> io::Result<File> {
    let folder = File::open(folder)?;
    rustix::fs::flock(&folder, rustix::fs::FlockOperation::NonBlockingLockExclusive)?;
    Ok(folder)
}

/// Windows can't lock a folder, so this opens a file there that nobody else may open meanwhile.
#[cfg(windows)]
fn try_lock(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".ttt-lock")).map_err(|_| ErrorKind::WouldBlock.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes `text` all the way to the disk, in a temporary file in the same folder as `path`.
fn write_temporary(path: &Path, text: &str) -> Result<NamedTempFile> {
    // We open the file ourselves, so that it gets the user's usual permissions, and so that an
    // error does not mention its temporary name.
    let mut file =
        Builder::new().prefix(".ttt-").make_in(folder_of(path), |path| File::create_new(path))?;
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

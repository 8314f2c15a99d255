//! Temporary folders, which only the user can read, and which are removed however `ttt` ends.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Once,
};

use parking_lot::Mutex;

use super::shutdown;

/// Every folder that exists, so that a signal can remove them. It is `None` once that is done.
static FOLDERS: Mutex<Option<Vec<PathBuf>>> = Mutex::new(Some(Vec::new()));

/// A temporary folder, which is removed when this is dropped.
#[derive(Debug)]
pub struct TempFolder(PathBuf);

impl TempFolder {
    /// Makes an empty one.
    pub fn new() -> io::Result<Self> {
        static FIRST: Once = Once::new();
        let mut deferred = Ok(());
        FIRST.call_once(|| deferred = shutdown::defer(remove_all));
        deferred?;

        // The lock is held throughout, so that a signal can't come between making the folder and
        // listing it.
        let mut folders = FOLDERS.lock();
        let listed = folders.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let path = builder.prefix("ttt-").tempdir()?.keep();
        listed.push(path.clone());
        Ok(Self(path))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Makes a new file at this path in the folder, which the user may also run, and gives its size.
    pub fn write(&self, path: &Path, content: &mut impl Read) -> io::Result<u64> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        let mut file = {
            let folders = FOLDERS.lock();
            folders.as_ref().ok_or(io::ErrorKind::Interrupted)?;
            let path = self.0.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
            options.write(true).create_new(true).open(path)?
        };
        io::copy(content, &mut file)
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        remove(&self.0);
        if let Some(listed) = FOLDERS.lock().as_mut() {
            listed.retain(|folder| *folder != self.0);
        }
    }
}

fn remove_all() {
    let mut folders = FOLDERS.lock();
    for folder in folders.take().unwrap_or_default() {
        remove(&folder);
    }
}

fn remove(folder: &Path) {
    let _ = empty(folder).and_then(|()| fs::remove_dir(folder));
}

/// Removes all that is in a folder. A program may have left folders there that nobody may read, or
/// that are nested deeper than a path can name. So we move each one to the top before we open it.
pub fn empty(top: &Path) -> io::Result<()> {
    let mut moved = Vec::new();
    let mut folder = top.to_owned();
    loop {
        for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
            if entry.file_type()?.is_dir() {
                give_all_rights(&entry.path())?;
                let place = tempfile::tempdir_in(top)?.keep();
                fs::rename(entry.path(), place.join("moved"))?;
                moved.push(place.join("moved"));
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        if folder != top {
            folder.ancestors().take(2).try_for_each(fs::remove_dir)?;
        }
        let Some(next) = moved.pop() else { return Ok(()) };
        folder = next;
    }
}

/// Lets the user read, write and run a file.
pub fn give_all_rights(path: &Path) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    #[cfg(unix)]
    std::os::unix::fs::PermissionsExt::set_mode(&mut permissions, 0o700);
    #[cfg(not(unix))]
    #[expect(clippy::permissions_set_readonly_false, reason = "the warning is about Unix")]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

//! The copy of a submission that a confined program runs in.

use std::{
    fs::{self, File},
    io,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use crate::run::folder::{self, TempFolder};

/// Every file and folder of a copy is given this age. Any change to one then shows in its time, so
/// the copy is made again only after a run that changed it.
const AGE: Duration = Duration::from_secs(24 * 60 * 60);

pub struct WorkingCopy {
    folder: TempFolder,
    /// Each file and folder, with the time that we gave it.
    entries: Vec<(PathBuf, SystemTime)>,
}

impl WorkingCopy {
    pub fn new() -> io::Result<Self> {
        Ok(Self { folder: TempFolder::new()?, entries: Vec::new() })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Whether it has been filled, and nothing in it has changed since.
    pub fn is_fresh(&self) -> bool {
        let is_untouched = |(path, time): &(PathBuf, SystemTime)| {
            fs::symlink_metadata(path).and_then(|file| file.modified()).ok() == Some(*time)
        };
        !self.entries.is_empty() && self.entries.iter().all(is_untouched)
    }

    /// Makes this the same as the `original` folder. No game may be running in it.
    pub fn refresh(&mut self, original: &Path) -> io::Result<()> {
        if self.is_fresh() {
            return Ok(());
        }
        self.entries.clear();
        folder::empty(self.path())?;
        self.fill(original, Path::new(""))
    }

    fn fill(&mut self, original: &Path, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(self.path().join(folder))?;
        for entry in fs::read_dir(original.join(folder))? {
            let entry = entry?;
            let path = folder.join(entry.file_name());
            let kind = entry.file_type()?;
            if kind.is_dir() {
                self.fill(original, &path)?;
            } else if kind.is_symlink() {
                symlink(fs::read_link(entry.path())?, self.path().join(path))?;
            } else {
                self.folder.copy_in(&entry.path(), &path)?;
                self.backdate(&path)?;
            }
        }
        self.backdate(folder)
    }

    fn backdate(&mut self, path: &Path) -> io::Result<()> {
        let path = self.path().join(path);
        let file = File::open(&path)?;
        file.set_modified(SystemTime::now() - AGE)?;
        self.entries.push((path, file.metadata()?.modified()?));
        Ok(())
    }
}

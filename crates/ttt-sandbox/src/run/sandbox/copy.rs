//! The copy of a submission that a confined program runs in.

use std::{
    fs::{self, File},
    io,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use walkdir::WalkDir;

use crate::run::folder::{self, TempFolder};

/// Every file and folder of a copy is given this age. Any change to one then shows in its time, so
/// the copy is made again only after a run that changed it.
const AGE: Duration = Duration::from_secs(24 * 60 * 60);

pub struct WorkingCopy {
    pub folder: Arc<TempFolder>,
    /// Each file and folder, with the time that we gave it. There are none until it is filled.
    entries: Vec<(PathBuf, SystemTime)>,
}

impl WorkingCopy {
    pub fn new() -> io::Result<Self> {
        Ok(Self { folder: Arc::new(TempFolder::new()?), entries: Vec::new() })
    }

    /// Whether it has been filled, and nothing in it has changed since.
    pub fn is_fresh(&self) -> bool {
        let is_untouched = |(path, time): &(PathBuf, SystemTime)| {
            fs::symlink_metadata(path).and_then(|file| file.modified()).ok() == Some(*time)
        };
        !self.entries.is_empty() && self.entries.iter().all(is_untouched)
    }

    /// Frees the space that a run has taken.
    pub fn empty_if_changed(&mut self) {
        if !self.is_fresh() {
            self.entries.clear();
            let _ = folder::empty(self.folder.path());
        }
    }

    /// Copies the `original` folder, unless that has been done. No program may be running here.
    pub fn fill(&mut self, original: &Path) -> io::Result<()> {
        if self.entries.is_empty() {
            let backdate = |path: PathBuf| {
                let file = File::open(&path)?;
                file.set_modified(SystemTime::now() - AGE)?;
                Ok((path, file.metadata()?.modified()?))
            };
            let copies = restore(&self.folder, original)?;
            self.entries = copies.into_iter().map(backdate).collect::<io::Result<_>>()?;
        }
        Ok(())
    }
}

/// Makes `copy` the same as the `original` folder, and gives the path of each file and folder in it.
/// Each folder comes with its first file. An original is gathered file by file, so none is empty.
pub fn restore(copy: &TempFolder, original: &Path) -> io::Result<Vec<PathBuf>> {
    folder::empty(copy.path())?;
    let mut copies = Vec::new();
    for entry in WalkDir::new(original) {
        let entry = entry?;
        let path = entry.path().strip_prefix(original).expect("the walk began there");
        if entry.path_is_symlink() {
            symlink(fs::read_link(entry.path())?, copy.path().join(path))?;
            continue;
        } else if entry.file_type().is_file() {
            copy.write(path, &mut File::open(entry.path())?)?;
        }
        copies.push(copy.path().join(path));
    }
    Ok(copies)
}

//! Keeps the progress in a file that several copies of `ttt` share.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use ttt_text::{Limit, decode_to_string, echo, read_document};

use super::Progress;
use crate::storage::{lock, replace, writable_file, write_temporary};

type Change = Box<dyn Fn(&mut Progress)>;

/// The progress, and the file that it is kept in. Trouble with the file never stops anything: the
/// progress is then held in memory, and written with the next change that can be.
#[derive(Default)]
pub struct ProgressFile {
    path: Option<PathBuf>,
    progress: Progress,
    /// The changes that are not in the file yet.
    unwritten: Vec<Change>,
    error: Option<anyhow::Error>,
}

impl ProgressFile {
    /// Reads the file, which need not exist.
    pub fn open(path: PathBuf) -> Self {
        let (progress, error) = match read(&path) {
            Ok(progress) => (progress, None),
            Err(error) => (Progress::default(), Some(error)),
        };
        Self { path: Some(path), progress, unwritten: Vec::new(), error }
    }

    /// The progress as it was after the last change.
    pub const fn get(&self) -> &Progress {
        &self.progress
    }

    /// Says why the progress is not being kept, if it is not.
    pub fn warning(&self) -> Option<String> {
        let (path, error) = (echo::path(self.path.as_ref()?), self.error.as_ref()?);
        Some(format!("Progress is not being saved. I have left {path} as it is: {error:#}."))
    }

    /// Makes a change to whatever the file now holds, so that another copy's changes are kept.
    pub fn update(&mut self, change: impl Fn(&mut Progress) + 'static) {
        change(&mut self.progress);
        let Some(path) = &self.path else { return };
        self.unwritten.push(Box::new(change));
        match write(path, &self.unwritten) {
            Ok(progress) => {
                (self.progress, self.unwritten, self.error) = (progress, Vec::new(), None)
            }
            Err(error) => self.error = Some(error),
        }
    }
}

fn read(path: &Path) -> Result<Progress> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Progress::default()),
        metadata => {
            ensure!(metadata?.is_file(), "it is not an ordinary file");
            Progress::parse(&decode_to_string(&read_document(File::open(path)?)?)?)
        }
    }
}

fn write(path: &Path, changes: &[Change]) -> Result<Progress> {
    fs::create_dir_all(path.parent().context("it has no folder")?)?;
    let path = if path.symlink_metadata().is_ok() { writable_file(path)? } else { path.to_owned() };
    let _lock = lock(&path);
    let mut progress = read(&path)?;
    for change in changes {
        change(&mut progress);
    }
    let text = serde_json::to_string_pretty(&progress)? + "\n";
    let limit = Limit::DOCUMENT;
    ensure!(text.len() <= limit.bytes(), "it would be larger than the limit of {limit}");
    replace(&path, write_temporary(&path, text.as_bytes())?)?;
    Ok(progress)
}

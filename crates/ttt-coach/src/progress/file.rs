//! Keeps the progress in a file that several copies of `ttt` share.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use ttt_text::echo;

use super::Progress;
use crate::storage;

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
        let mut file = Self::default();
        if path.try_exists().unwrap_or(true) {
            file.take(storage::read(&path).and_then(|text| Progress::parse(&text)));
        }
        Self { path: Some(path), ..file }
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
        self.take(write(path, &self.unwritten));
    }

    /// Takes what the file holds, or why it can't be used.
    fn take(&mut self, held: Result<Progress>) {
        match held {
            Ok(progress) => *self = Self { path: self.path.take(), progress, ..Self::default() },
            Err(error) => self.error = Some(error),
        }
    }
}

fn write(path: &Path, changes: &[Change]) -> Result<Progress> {
    fs::create_dir_all(path.parent().context("it has no folder")?)?;
    let mut progress = Progress::default();
    storage::update(path, |old| {
        progress = old.map(Progress::parse).transpose()?.unwrap_or_default();
        for change in changes {
            change(&mut progress);
        }
        storage::to_json(&progress)
    })?;
    Ok(progress)
}

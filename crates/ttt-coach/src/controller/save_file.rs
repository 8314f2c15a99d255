//! Writing a saved game so that nothing is ever lost.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ttt_text::{echo, read_document, words};

use super::saved::SavedGame;
use crate::storage::{lock, replace, writable_file, write_temporary};

/// The file that a game is saved to.
pub struct SaveFile {
    path: PathBuf,
    /// What the file held when it was last read or written.
    bytes: Vec<u8>,
}

impl SaveFile {
    /// Saves to a file that must not exist yet.
    pub(super) fn create(path: &Path, saved: &SavedGame) -> Result<Self> {
        Self::write_new(path, saved).with_context(|| cannot_save(path))
    }

    /// Writes a temporary file and then renames it, so that being killed never leaves an empty or
    /// partial file under this name.
    fn write_new(path: &Path, saved: &SavedGame) -> Result<Self> {
        let bytes = saved.to_bytes()?;
        match write_temporary(path, &bytes)?.persist_noclobber(path).map_err(|failed| failed.error)
        {
            Ok(_) => Ok(Self { path: path.to_owned(), bytes }),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("it exists; choose another name, or resume that game")
            }
            Err(error) => Err(error.into()),
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Goes on saving to the file that `bytes` were just read from.
    pub fn existing(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { path: writable_file(path).with_context(|| cannot_save(path))?, bytes })
    }

    /// Saves the game again. If that fails, the error lists the moves, so that they are not lost.
    pub(super) fn replace(&mut self, saved: &SavedGame) -> Result<()> {
        self.write(saved).map_err(|error| {
            anyhow!(
                "{}: {error:#}\nThe moves so far: {}",
                cannot_save(&self.path),
                words::spaced(saved.game.moves())
            )
        })
    }

    fn write(&mut self, saved: &SavedGame) -> Result<()> {
        let bytes = saved.to_bytes()?;
        let draft = write_temporary(&self.path, &bytes)?;
        let _lock = lock(&self.path);
        if let Ok(metadata) = fs::metadata(&self.path) {
            let is_ours =
                metadata.is_file() && read_document(File::open(&self.path)?)? == self.bytes;
            ensure!(is_ours, "something else has changed it");
        }
        replace(&self.path, draft)?;
        self.bytes = bytes;
        Ok(())
    }
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", echo::path(path))
}

//! Writing a saved game so that nothing is ever lost, not even keys that someone else added.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indexmap::IndexMap;
use serde_json::value::{RawValue, to_raw_value};
use ttt_text::{echo, words};

use super::saved::SavedGame;
use crate::storage;

/// A JSON object whose values are kept as text, so that a long number loses no digits.
type Object = IndexMap<String, Box<RawValue>>;

/// The file that a game is saved to.
pub struct SaveFile {
    pub(super) path: PathBuf,
    /// What the file held when it was last read or written.
    text: String,
}

impl SaveFile {
    /// Reads a game with `parse`, from a file that it can go on being saved to.
    pub fn open(
        path: &Path,
        parse: impl Fn(&str) -> Result<SavedGame>,
    ) -> Result<(SavedGame, Self)> {
        let read = storage::read(path).and_then(|text| Ok((parse(&text)?, text)));
        let (saved, text) = read.with_context(|| format!("cannot open {}", echo::path(path)))?;
        storage::require_writable(path).with_context(|| cannot_save(path))?;
        Ok((saved, Self { path: path.to_owned(), text }))
    }

    /// Saves to a file that must not exist yet. It also gets the other keys of the `earlier` one.
    pub(super) fn create(path: &Path, saved: &SavedGame, earlier: Option<&Self>) -> Result<Self> {
        let text = new_text(earlier.map_or("{}", |file| &file.text), saved)
            .and_then(|text| storage::create(path, &text).map(|()| text))
            .with_context(|| cannot_save(path))?;
        Ok(Self { path: path.to_owned(), text })
    }

    /// Saves the game again. If that fails, the error lists the moves, so that they are not lost.
    pub(super) fn replace(&mut self, saved: &SavedGame) -> Result<()> {
        let written = storage::update(&self.path, |old| {
            ensure!(old.is_none_or(|old| old == self.text), "something else has changed it");
            new_text(&self.text, saved)
        });
        self.text = written.map_err(|error| {
            let moves = words::spaced(saved.game.moves());
            anyhow!("{}: {error:#}\nThe moves so far: {moves}", cannot_save(&self.path))
        })?;
        Ok(())
    }
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", echo::path(path))
}

fn new_text(old: &str, saved: &SavedGame) -> Result<String> {
    storage::to_json(&overlay(serde_json::from_str(old)?, &to_raw_value(saved)?)?)
}

/// Sets the keys of `ours` in `object`, at every depth, and keeps all of its other keys.
fn overlay(mut object: Object, ours: &RawValue) -> Result<Object> {
    for (key, mut value) in serde_json::from_str::<Object>(ours.get())? {
        if let Some(Ok(inner)) = object.get(&key).map(|old| serde_json::from_str(old.get()))
            && value.get().starts_with('{')
        {
            value = to_raw_value(&overlay(inner, &value)?)?;
        }
        object.insert(key, value);
    }
    Ok(object)
}

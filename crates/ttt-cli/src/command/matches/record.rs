//! `--record`: a file that gains rows as each pair of games ends.

use std::{fs::File, io, path::Path};

use anyhow::{Context, Result};
use ttt_core::{Game, variant::VariantPosition};
use ttt_text::{echo, words};

use crate::report::{json, spreadsheet::write_row};

pub struct Recorder<'a> {
    path: &'a Path,
    file: File,
    /// After a write has failed, the match goes on unrecorded.
    written: io::Result<()>,
}

impl<'a> Recorder<'a> {
    pub fn create(path: &'a Path) -> Result<Self> {
        let mut file = File::create_new(path).with_context(|| cannot_record(path))?;
        let written = write_row(&mut file, ["x", "o", "moves", "status"]);
        Ok(Self { path, file, written })
    }

    pub fn add_pair(&mut self, games: &[Game<VariantPosition>], [first, second]: &[String; 2]) {
        for (game, [x, o]) in games.iter().zip([[first, second], [second, first]]) {
            let (moves, status) = (words::spaced(game.moves()), json::status(game.position()));
            if self.written.is_ok() {
                self.written = write_row(&mut self.file, [x, o, &moves, status]);
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        self.written.with_context(|| cannot_record(self.path))
    }
}

fn cannot_record(path: &Path) -> String {
    format!("cannot record the games in {}", echo::path(path))
}

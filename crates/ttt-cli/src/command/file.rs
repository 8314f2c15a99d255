//! What `analyze --file` and `review --file` share: going through a file's rows.

use std::{
    io::{Read, Write},
    path::Path,
};

use anyhow::{Context, Result};
use ttt_formats::{Row, Rows, Subject, Wishes, decode, echo};

use crate::io::{Console, Exit, console};

pub struct File {
    name: String,
    pub rows: Rows<Box<dyn Read>>,
}

impl File {
    /// Opens a file, settles its schema, and says what that is.
    pub fn open(path: &Path, subject: &impl Subject, wishes: &Wishes) -> Result<Self> {
        let name = if path == Path::new("-") { "stdin".to_owned() } else { echo::path(path) };
        let rows = open_as_text(path).and_then(|input| Rows::settle(subject, wishes, input));
        let file = Self { rows: rows.with_context(|| format!("cannot read {name}"))?, name };
        file.rows.notes(subject).iter().for_each(|note| file.note(note));
        Ok(file)
    }

    pub fn note(&self, text: &str) {
        console::note(format_args!("note: {}: {text}", self.name));
    }

    /// Reads each row and writes its answer. A bad row is reported, and costs only that row.
    pub fn answer<S: Subject, T>(
        &mut self,
        subject: &mut S,
        out: &mut Console,
        read: impl Fn(&mut S, Row<'_>) -> Result<T>,
        mut write: impl FnMut(&mut Console, u64, T, Row<'_>) -> Result<()>,
    ) -> Result<Exit> {
        let name = &self.name;
        let mut exit = Exit::Done;
        loop {
            // A program that feeds us rows one at a time is waiting for the last one's answer.
            if self.rows.is_drained() {
                out.flush()?;
            }
            let next = self.rows.next(subject).with_context(|| format!("cannot read {name}"))?;
            let Some((line, row)) = next else { return Ok(exit) };
            let Some(row) = row else { continue };
            match row.map_err(anyhow::Error::msg).and_then(|row| Ok((read(subject, row)?, row))) {
                Ok((value, row)) => write(out, line, value, row)?,
                Err(cause) => {
                    console::note(format_args!("error: {name}, line {line}: {cause:#}"));
                    exit = Exit::Unusable;
                }
            }
        }
    }
}

/// Opens the file at `path`, or stdin for `-`.
fn open_as_text(path: &Path) -> Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") {
        Box::new(decode(std::io::stdin())?)
    } else {
        Box::new(decode(std::fs::File::open(path)?)?)
    })
}

//! What `analyze --file` and `review --file` share: going through a file's rows.

use std::{
    io::{Read, Write},
    path::Path,
};

use anyhow::{Error, Result, anyhow};
use ttt_formats::{ColumnOptions, FileError, RowError, Rows, Subject};
use ttt_text::{decode, echo, words};

use crate::{
    io::{Console, Exit, console},
    report::{files::notes, unread},
};

/// After this many bad rows with one cause, the rest are only counted.
const MOST_REPORTED: u64 = 10;

/// An open file of positions or games, and the log of its notes and errors.
pub struct DataFile {
    pub rows: Rows<'static>,
    pub log: FileLog,
}

/// Writes the notes and errors about one file to stderr.
pub struct FileLog {
    name: String,
    /// How many rows were bad for each cause.
    bad_rows: Vec<(String, u64)>,
}

impl DataFile {
    /// Opens a file, works out its schema, and says in a note which columns will be read.
    pub fn open<S: Subject>(path: &Path, subject: &S, options: &ColumnOptions) -> Result<Self> {
        let name = if path == Path::new("-") { "stdin".to_owned() } else { echo::path(path) };
        let log = FileLog { name, bad_rows: Vec::new() };
        let rows = rows_of(path, subject, options).map_err(|error| log.cannot_read(&error))?;
        rows.titles.as_ref().inspect(|titles| log.note(&notes::titles(titles)));
        rows.place().inspect(|place| log.note(&format!("the {} is in {place}", S::NOUN)));
        Ok(Self { rows, log })
    }

    /// Flushes the output if no more input is buffered. Call this before each row, because a
    /// program that feeds us one row at a time waits for each answer before it sends the next row.
    pub fn flush_if_waiting(&self, out: &mut Console) -> Result<()> {
        if self.rows.is_drained() {
            out.flush()?;
        }
        Ok(())
    }

    /// Reports the rows that were skipped or only counted, and returns the exit code.
    pub fn finish(&self, out: &mut Console) -> Result<Exit> {
        out.flush()?;
        let FileLog { name, bad_rows, .. } = &self.log;
        for (cause, count) in bad_rows.iter().filter(|(_, count)| *count > MOST_REPORTED) {
            let rows = words::count(count - MOST_REPORTED, "more row");
            console::note(format_args!("error: {name}, {rows}: {cause}"));
        }
        self.rows.commented_out.as_ref().inspect(|rows| self.log.note(&notes::commented_out(rows)));
        Ok(if bad_rows.is_empty() { Exit::Done } else { Exit::Unusable })
    }
}

impl FileLog {
    pub fn note(&self, text: &str) {
        console::note(format_args!("note: {}: {text}", self.name));
    }

    pub fn cannot_read(&self, error: &FileError) -> Error {
        anyhow!("cannot read {}: {}", self.name, unread::file(error))
    }

    /// Counts a bad row, and reports it unless many with the same cause have been reported already.
    pub fn bad_row(&mut self, line: u64, error: &RowError) {
        let cause = unread::kind_of_row(error);
        let known = self.bad_rows.iter().position(|(known, _)| *known == cause);
        let index = known.unwrap_or_else(|| {
            self.bad_rows.push((cause, 0));
            self.bad_rows.len() - 1
        });
        self.bad_rows[index].1 += 1;
        if self.bad_rows[index].1 <= MOST_REPORTED {
            console::note(format_args!(
                "error: {}, line {line}: {}",
                self.name,
                unread::row(error)
            ));
        }
    }
}

/// Opens the file at `path`, or stdin for `-`.
pub fn rows_of(
    path: &Path,
    subject: &impl Subject,
    options: &ColumnOptions,
) -> Result<Rows<'static>, FileError> {
    let input: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        Box::new(std::fs::File::open(path)?)
    };
    Rows::settle(subject, options, decode(input)?)
}

//! What `analyze --file` and `review --file` share: going through a file's rows.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Error, Result, anyhow};
use indexmap::IndexMap;
use ttt_formats::{ColumnOptions, FileError, Row, RowError, Rows, Subject};
use ttt_text::{decode, echo, words};

use crate::{
    io::{Console, Exit, console},
    report::{files::notes, unread},
};

/// After this many bad rows with one cause, the rest are only counted.
const MOST_REPORTED: u64 = 10;

/// An open file of positions or games.
pub struct DataFile<'a> {
    path: &'a Path,
    rows: Rows<'static>,
    /// How many rows were bad for each cause.
    bad_rows: IndexMap<String, u64, foldhash::fast::RandomState>,
}

impl<'a> DataFile<'a> {
    /// Opens a file, works out its schema, and says in a note which columns will be read.
    pub fn open<S: Subject>(path: &'a Path, subject: &S, options: &ColumnOptions) -> Result<Self> {
        let rows = rows_of(path, subject, options).map_err(|error| cannot_read(path, &error))?;
        note(path, notes::titles(&rows.titles));
        note(path, rows.place().map(|place| format!("the {} is in {place}", S::NOUN)));
        Ok(Self { path, rows, bad_rows: IndexMap::default() })
    }

    /// The number of the next row that `read` accepts, and what it gives. Bad rows are reported.
    pub fn next<S: Subject, T>(
        &mut self,
        out: &mut Console,
        subject: &mut S,
        mut read: impl FnMut(&mut S, &Row<'_>) -> Result<T, RowError>,
    ) -> Result<Option<(u64, T)>> {
        loop {
            // A program that feeds us one row at a time waits for each answer.
            if self.rows.is_drained() {
                out.flush()?;
            }
            let next = self.rows.next(subject).map_err(|error| cannot_read(self.path, &error))?;
            let Some((line, row)) = next else { return Ok(None) };
            match row.map(|row| read(subject, &row?)) {
                Some(Ok(item)) => return Ok(Some((line, item))),
                Some(Err(error)) => {
                    let count = self.bad_rows.entry(unread::kind_of_row(&error)).or_default();
                    *count += 1;
                    if *count <= MOST_REPORTED {
                        self.error(&format!("line {line}"), &unread::row(&error));
                    }
                }
                None => {}
            }
        }
    }

    /// Reports the rows that were skipped or only counted, and returns the exit code.
    pub fn finish(&self, out: &mut Console) -> Result<Exit> {
        out.flush()?;
        for (cause, count) in self.bad_rows.iter().filter(|&(_, &count)| count > MOST_REPORTED) {
            self.error(&words::count(count - MOST_REPORTED, "more row"), cause);
        }
        note(self.path, self.rows.commented_out.as_ref().map(notes::commented_out));
        Ok(if self.bad_rows.is_empty() { Exit::Done } else { Exit::Unusable })
    }

    fn error(&self, rows: &str, cause: &str) {
        console::note(format_args!("error: {}, {rows}: {cause}", name(self.path)));
    }
}

/// Prints a note about the file at `path`, if there is one.
pub fn note(path: &Path, text: Option<String>) {
    if let Some(text) = text {
        console::note(format_args!("note: {}: {text}", name(path)));
    }
}

fn cannot_read(path: &Path, error: &FileError) -> Error {
    anyhow!("cannot read {}: {}", name(path), unread::file(error))
}

fn name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".to_owned() } else { echo::path(path) }
}

/// Opens the file at `path`, or stdin for `-`.
pub fn rows_of(
    path: &Path,
    subject: &impl Subject,
    options: &ColumnOptions,
) -> Result<Rows<'static>, FileError> {
    let input: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Rows::settle(subject, options, decode(input)?)
}

//! The lines of a file, joined where a quoted field has a line break in it.
//!
//! A CSV reader on the whole stream would let one stray quote swallow the rows after it. Here lines
//! are joined only if the quote closes as CSV says it must, within the limit for a line.

use std::{
    collections::VecDeque,
    io::{self, Read},
    mem,
};

use crate::text::{
    limit::Limit,
    lines::{Line, Lines},
};

pub struct Record {
    /// The number of its first line.
    pub line: u64,
    /// `None` if it is too long.
    pub text: Option<String>,
}

pub struct Records<R> {
    lines: Lines<R>,
    count: u64,
    /// Lines that were read in search of a closing quote that never came.
    ahead: VecDeque<Record>,
    /// Memory for the next line.
    spare: String,
}

impl<R: Read> Records<R> {
    pub fn new(input: R) -> Self {
        let lines = Lines::new(input, Limit::FILE_LINE);
        Self { lines, count: 0, ahead: VecDeque::new(), spare: String::new() }
    }

    /// Takes back a text that is done with, which saves an allocation for each line.
    pub fn recycle(&mut self, mut text: String) {
        text.clear();
        self.spare = text;
    }

    /// Whether the next record may have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.ahead.is_empty() && self.lines.is_drained()
    }

    pub fn next(&mut self) -> io::Result<Option<Record>> {
        let Some(mut record) = self.next_line()? else { return Ok(None) };
        if let Some(text) = &mut record.text
            && ends_in_quotes(text, false) == Some(true)
        {
            self.join_rest(text)?;
        }
        Ok(Some(record))
    }

    fn join_rest(&mut self, first: &mut String) -> io::Result<()> {
        let (mut joined, mut rest) = (first.clone(), Vec::new());
        while joined.len() <= Limit::FILE_LINE.bytes()
            && let Some(record) = self.next_line()?
        {
            let is_open = record
                .text
                .as_deref()
                .filter(|text| !is_next_row(first, text))
                .and_then(|text| ends_in_quotes(text, true));
            joined.extend(["\n", record.text.as_deref().unwrap_or_default()]);
            rest.push(record);
            match is_open {
                Some(true) => {}
                Some(false) => {
                    *first = joined;
                    return Ok(());
                }
                None => break,
            }
        }
        rest.into_iter().rev().for_each(|record| self.ahead.push_front(record));
        Ok(())
    }

    fn next_line(&mut self) -> io::Result<Option<Record>> {
        if let Some(record) = self.ahead.pop_front() {
            return Ok(Some(record));
        }
        self.count += 1;
        Ok(self.lines.read_line()?.map(|line| Record {
            line: self.count,
            text: match line {
                // Files that were joined end to end have a byte-order mark at each seam.
                Line::Text(text) => {
                    Some(mem::take(&mut self.spare) + text.trim_start_matches('\u{feff}'))
                }
                Line::TooLong => None,
            },
        }))
    }
}

/// Whether a line ends within a quoted field. `None` if it has a quote where CSV allows none.
fn ends_in_quotes(line: &str, mut is_open: bool) -> Option<bool> {
    let bytes = line.as_bytes();
    for at in memchr::memchr_iter(b'"', bytes) {
        let outside = if is_open { bytes.get(at + 1) } else { bytes[..at].last() };
        if !matches!(outside, None | Some(b',' | b';' | b'\t' | b'"')) {
            return None;
        }
        is_open = !is_open;
    }
    Some(is_open)
}

/// Whether a line has as many fields as the one before has up to its open quote, and is not prose.
fn is_next_row(before: &str, line: &str) -> bool {
    let start = before.rsplit_once('"').map_or(before, |(start, _)| start);
    let Some(delimiter) = start.chars().last().filter(|last| ",;\t".contains(*last)) else {
        return false;
    };
    line.matches(delimiter).count() == start.matches(delimiter).count()
        && !line.contains(&format!("{delimiter} "))
}

//! The lines of a file, joined where a quoted field has a line break in it.
//!
//! A CSV reader on the whole stream would let one stray quote swallow the rows after it. Here lines
//! are joined only if the quote closes as CSV says it must, within the limit for a line.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use ttt_text::{Limit, Line, Lines};

/// A line of a file, or several that a quoted field joins.
#[derive(Clone, Debug)]
pub struct Record {
    /// The number of its first line.
    pub line: u64,
    /// Its text, which is empty if it is too long.
    pub text: String,
    pub(super) is_too_long: bool,
}

/// We look ahead by at most this many lines, and at most this many bytes.
const MOST_LINES: usize = 10_000;
const MOST_BYTES: usize = 2 << 20;

pub struct Records<'a> {
    lines: Lines<Box<dyn Read + 'a>>,
    count: u64,
    /// Lines that were read in search of a closing quote that never came.
    ahead: VecDeque<Record>,
    /// Records that have been looked at, but not yet taken.
    pub waiting: VecDeque<Record>,
    /// The text of a record that is done with, whose memory is used for the next.
    pub spare: String,
}

impl<'a> Records<'a> {
    pub fn new(input: Box<dyn Read + 'a>) -> Self {
        let lines = Lines::new(input, Limit::FILE_LINE);
        let (ahead, waiting, spare) = Default::default();
        Self { lines, count: 0, ahead, waiting, spare }
    }

    /// Reads records into `waiting`. `is_enough` is called with the first, then the first two, and so
    /// on, until it returns `true`. After that, only records that need no waiting for are read.
    pub fn look_ahead(&mut self, mut is_enough: impl FnMut(&[Record]) -> bool) -> io::Result<()> {
        let (mut lines, mut bytes, mut has_enough) = (0, 0, false);
        while lines < MOST_LINES
            && bytes < MOST_BYTES
            && !(has_enough && self.lines.is_drained())
            && let Some(record) = self.read()?
        {
            lines += usize::from(!record.text.starts_with('#'));
            bytes += record.text.len() + size_of::<Record>();
            self.waiting.push_back(record);
            has_enough = has_enough || is_enough(self.waiting.make_contiguous());
        }
        Ok(())
    }

    /// Whether all buffered input has been used, so that reading the next record may block.
    pub fn is_drained(&self) -> bool {
        self.waiting.is_empty() && self.ahead.is_empty() && self.lines.is_drained()
    }

    pub fn next(&mut self) -> io::Result<Option<Record>> {
        self.waiting.pop_front().map_or_else(|| self.read(), |record| Ok(Some(record)))
    }

    /// Passes over the next records, for as long as `is_known` holds for their texts.
    pub fn skip_while(&mut self, is_known: impl Fn(&str) -> bool) -> io::Result<()> {
        while let Some(record) = self.next()? {
            if !is_known(&record.text) {
                self.waiting.push_front(record);
                break;
            }
            self.spare = record.text;
        }
        Ok(())
    }

    fn read(&mut self) -> io::Result<Option<Record>> {
        let Some(mut record) = self.next_line()? else { return Ok(None) };
        if ends_in_quotes(&record.text, false) == Some(true) {
            self.join_rest(&mut record.text)?;
        }
        Ok(Some(record))
    }

    fn join_rest(&mut self, first: &mut String) -> io::Result<()> {
        let mut joined = first.clone();
        let mut rest = Vec::new();
        while joined.len() <= Limit::FILE_LINE.bytes()
            && let Some(record) = self.next_line()?
        {
            let is_open = ends_in_quotes(&record.text, true)
                .filter(|_| !record.is_too_long && !is_next_row(first, &record.text));
            joined.extend(["\n", &record.text]);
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
        let Some(line) = self.lines.read_line()? else { return Ok(None) };
        self.count += 1;
        let mut text = String::new();
        if let Line::Text(line) = &line {
            text = std::mem::take(&mut self.spare);
            // Files that were joined end to end have a byte-order mark at each seam.
            line.trim_start_matches('\u{feff}').clone_into(&mut text);
        }
        Ok(Some(Record { line: self.count, text, is_too_long: line == Line::TooLong }))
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

/// Whether `line` looks like a row of its own, and not like the rest of a quoted field. It does if
/// it has as many delimiters as `before` has up to its open quote, and no space follows any of
/// them, as one would in a sentence.
fn is_next_row(before: &str, line: &str) -> bool {
    let start = before.rsplit_once('"').map_or(before, |(start, _)| start);
    let Some(delimiter) = start.chars().last().filter(|last| ",;\t".contains(*last)) else {
        return false;
    };
    line.matches(delimiter).count() == start.matches(delimiter).count()
        && !line.contains(&format!("{delimiter} "))
}

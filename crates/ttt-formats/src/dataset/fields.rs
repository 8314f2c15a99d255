//! The fields of one record, in each format that a file may have.

use std::{borrow::Cow, cell::RefCell};

use csv_core::{Reader, ReaderBuilder, Terminator};

use super::json;
use crate::notation::cell::{bare, number};

/// The delimiters that are rarest in ordinary text come first, so that a file of tabs is not taken
/// for CSV because a note has a comma in it.
const DELIMITERS: [u8; 3] = *b"\t;,";
/// Stands for the value of a key that an object lacks, which must not pass for an empty square.
pub const MISSING: &str = "(missing)";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Fields between this delimiter, quoted as in CSV.
    Delimited(u8),
    /// The line is one field.
    #[default]
    Line,
    Spaces,
    /// An object on each line, whose keys are the headings.
    JsonLines,
}

impl Format {
    /// The formats that a line could be in, likeliest first.
    pub fn of(line: &str) -> Vec<Self> {
        let content = line.trim().trim_end_matches(',');
        if content.starts_with('{') {
            return vec![Self::JsonLines];
        } else if content.starts_with(['[', '(']) && content.ends_with([']', ')']) {
            return vec![Self::Line];
        }
        let present = DELIMITERS.into_iter().filter(|byte| line.as_bytes().contains(byte));
        let delimited = present.map(Self::Delimited);
        delimited.chain([Self::Line]).chain(content.contains(' ').then_some(Self::Spaces)).collect()
    }

    pub fn is_delimited(self) -> bool {
        matches!(self, Self::Delimited(_))
    }
}

/// The fields of a record, without their quotes.
#[derive(Clone, Debug, Default)]
pub struct Fields<'a>(pub Vec<Cow<'a, str>>);

impl<'a> Fields<'a> {
    /// Splits a record into fields. In JSON Lines, the fields are the values of `keys`, and the
    /// result is `None` if the record is not an object.
    #[inline]
    pub fn of(record: &'a str, format: Format, keys: &[String]) -> Option<Self> {
        Some(Self(match format {
            Format::Delimited(delimiter) if record.contains('"') => split_quoted(record, delimiter),
            Format::Delimited(delimiter) => split(record, delimiter),
            Format::Line => vec![unquoted(record).into()],
            Format::Spaces => record.split_whitespace().map(Cow::from).collect(),
            Format::JsonLines => {
                let object = json::object(record)?;
                let values = keys.iter().map(|key| object.get(key).map_or(MISSING, String::as_str));
                values.map(|value| value.to_owned().into()).collect()
            }
        }))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The field at this index, or the empty text if the record has no such field.
    pub fn get(&self, at: usize) -> &str {
        self.0.get(at).map_or("", |field| field)
    }

    pub fn at(&self, place: &[usize]) -> Vec<&str> {
        place.iter().map(|&at| self.get(at)).collect()
    }

    pub fn all(&self) -> Vec<&str> {
        self.0.iter().map(|field| &**field).collect()
    }

    pub fn to_strings(&self) -> Vec<String> {
        self.0.iter().map(Cow::to_string).collect()
    }
}

/// Most fields are so short that a plain loop finds their ends sooner than `str::split` does.
fn split(record: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    let mut fields = Vec::with_capacity(16);
    let mut start = 0;
    for (end, _) in record.bytes().enumerate().filter(|&(_, byte)| byte == delimiter) {
        fields.push(record[start..end].into());
        start = end + 1;
    }
    fields.push(record[start..].into());
    fields
}

fn split_quoted(record: &str, delimiter: u8) -> Vec<Cow<'static, str>> {
    thread_local! {
        // A reader is slow to build, so each thread keeps one for each delimiter. A record may have
        // LF inside it but never has CR, so with CR as the terminator the reader takes all of it.
        static READERS: RefCell<[Reader; 3]> = RefCell::new(DELIMITERS.map(|delimiter| {
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\r')).build()
        }));
    }
    let mut bytes = vec![0; record.len()];
    let mut ends = vec![0; record.len() + 2];
    let (_, _, length, count) = READERS.with_borrow_mut(|readers| {
        let reader =
            &mut readers[DELIMITERS.iter().position(|&byte| byte == delimiter).unwrap_or(0)];
        reader.reset();
        reader.read_record(record.as_bytes(), &mut bytes, &mut ends[1..])
    });
    // The reader saw no terminator, so it has not recorded the end of the last field.
    ends[count + 1] = length;
    let fields = ends[..count + 2].windows(2).map(|field| &bytes[field[0]..field[1]]);
    fields.map(|field| String::from_utf8_lossy(field).into_owned().into()).collect()
}

pub fn is_blank(field: &str) -> bool {
    field.trim_ascii().is_empty()
}

/// Whether a field has something other than a number.
pub fn is_word(field: &str) -> bool {
    !is_blank(field) && number(bare(field)).is_none()
}

/// How many fields there are, not counting the blank ones at the end.
pub fn unpadded_len(fields: &[impl AsRef<str>]) -> usize {
    fields.iter().rposition(|field| !is_blank(field.as_ref())).map_or(0, |last| last + 1)
}

/// Removes the double quotes around a text, if it has no others.
#[inline]
pub fn unquoted(text: &str) -> &str {
    let inner = text.trim_ascii().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(text)
}

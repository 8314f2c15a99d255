//! The fields of one record, in each format that a file may have.

use csv_core::{Reader, ReaderBuilder, Terminator};
use indexmap::IndexMap;
use serde_json::value::RawValue;

use crate::notation::cell::{bare, number};

/// Rarest in ordinary text first, so that a comma in a note can't hide a tab.
const DELIMITERS: [u8; 3] = *b"\t;,";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Fields between this delimiter, quoted as in CSV.
    Delimited(u8),
    /// The line is one field.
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
        let delimited =
            DELIMITERS.into_iter().filter(|it| line.as_bytes().contains(it)).map(Self::Delimited);
        delimited.chain([Self::Line]).chain(content.contains(' ').then_some(Self::Spaces)).collect()
    }
}

/// The fields of a record, without their quotes.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    text: &'a str,
    ends: &'a [usize],
}

pub struct Splitter {
    readers: [Reader; DELIMITERS.len()],
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    pub fn new() -> Self {
        // A record comes without its ending, so nothing in it may count as one.
        let reader = |delimiter| {
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\r')).build()
        };
        Self { readers: DELIMITERS.map(reader), bytes: Vec::new(), ends: Vec::new() }
    }

    /// `keys` picks an object's values. `None` if the record is no JSON object, but should be.
    #[inline]
    pub fn split<'a>(
        &'a mut self,
        format: Format,
        record: &'a str,
        keys: &[String],
    ) -> Option<Fields<'a>> {
        let (length, count) = match format {
            Format::Delimited(delimiter) => self.delimited(delimiter, record),
            Format::Line => {
                let text = unquoted(record);
                self.ends.clear();
                self.ends.push(text.len());
                return Some(Fields { text, ends: &self.ends });
            }
            Format::Spaces => self.gather(record.split_whitespace()),
            Format::JsonLines => {
                let object = object(record)?;
                self.gather(keys.iter().map(|key| object.get(key).map_or("", String::as_str)))
            }
        };
        Some(Fields {
            text: str::from_utf8(&self.bytes[..length]).ok()?,
            ends: &self.ends[..count],
        })
    }

    /// The same, to keep.
    pub fn owned(&mut self, format: Format, record: &str, keys: &[String]) -> Vec<String> {
        self.split(format, record, keys)
            .into_iter()
            .flat_map(Fields::iter)
            .map(str::to_owned)
            .collect()
    }

    fn delimited(&mut self, delimiter: u8, record: &str) -> (usize, usize) {
        let at = DELIMITERS.iter().position(|&it| it == delimiter).expect("formats have these");
        self.bytes.resize(self.bytes.len().max(record.len()), 0);
        self.ends.resize(self.ends.len().max(record.len() + 1), 0);
        self.readers[at].reset();
        let (_, _, length, ended) =
            self.readers[at].read_record(record.as_bytes(), &mut self.bytes, &mut self.ends);
        // The last field is still open.
        self.ends[ended] = length;
        (length, ended + 1)
    }

    fn gather<'a>(&mut self, fields: impl IntoIterator<Item = &'a str>) -> (usize, usize) {
        self.bytes.clear();
        self.ends.clear();
        for field in fields {
            self.bytes.extend_from_slice(field.as_bytes());
            self.ends.push(self.bytes.len());
        }
        (self.bytes.len(), self.ends.len())
    }
}

impl<'a> Fields<'a> {
    pub fn len(self) -> usize {
        self.ends.len()
    }

    /// A field past the last is empty.
    #[inline]
    pub fn get(self, at: usize) -> &'a str {
        let Some(&end) = self.ends.get(at) else { return "" };
        &self.text[at.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    pub fn at(self, place: &[usize]) -> Vec<&'a str> {
        place.iter().map(|&at| self.get(at)).collect()
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a str> + DoubleEndedIterator {
        (0..self.len()).map(move |at| self.get(at))
    }
}

pub fn is_blank(field: &str) -> bool {
    field.trim_ascii().is_empty()
}

/// Whether a field has something other than a number.
pub fn is_word(field: &str) -> bool {
    !is_blank(field) && number(bare(field)).is_none()
}

/// How many fields there are before the padding.
pub fn filled<T: AsRef<str>>(
    mut fields: impl ExactSizeIterator<Item = T> + DoubleEndedIterator,
) -> usize {
    fields.rposition(|field| !is_blank(field.as_ref())).map_or(0, |last| last + 1)
}

/// Whether a line is as full as a row and begins with a number as it does, which no header does
/// unless it counts its columns.
pub fn is_numbered_like(fields: &[impl AsRef<str>], row: &[String]) -> bool {
    let number = |at: usize| fields.get(at)?.as_ref().trim().parse::<u64>().ok();
    let counts_columns = number(0).is_some_and(|first| first <= 1 && number(1) == Some(first + 1));
    filled(fields.iter()) == filled(row.iter())
        && row.len() > 1
        && number(0).is_some()
        && row[0].trim().parse::<u64>().is_ok()
        && !counts_columns
}

/// The values of a JSON object as text. Those of an object within it have keys such as `input.board`.
pub fn object(record: &str) -> Option<IndexMap<String, String>> {
    let parse = |text| serde_json::from_str::<IndexMap<String, &RawValue>>(text).ok();
    let text = |value: &RawValue| match serde_json::from_str::<Option<String>>(value.get()) {
        Ok(text) => text.unwrap_or_default(),
        Err(_) if value.get().starts_with('{') => String::new(),
        Err(_) => value.get().to_owned(),
    };
    let mut object = IndexMap::new();
    for (key, value) in parse(record)? {
        match parse(value.get()) {
            Some(inner) => object.extend(
                inner.into_iter().map(|(name, value)| (format!("{key:.100}.{name}"), text(value))),
            ),
            None => drop(object.insert(key, text(value))),
        }
    }
    Some(object)
}

#[inline]
pub fn unquoted(text: &str) -> &str {
    let inner = text.trim_ascii().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(text)
}

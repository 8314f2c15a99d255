//! The members of a JSON object, as text.

use indexmap::IndexMap;
use serde_json::value::RawValue;

/// Follows JSON text byte by byte, to know what is in its strings and how deeply it is nested.
#[derive(Default)]
pub struct Scanner {
    pub depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Scanner {
    /// Takes the next byte and gives it back, or a quote for every byte of a string.
    pub fn take(&mut self, byte: u8) -> u8 {
        self.is_in_string ^= byte == b'"' && !self.is_escaped;
        self.is_escaped = self.is_in_string && byte == b'\\' && !self.is_escaped;
        match byte {
            _ if self.is_in_string => return b'"',
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        byte
    }
}

/// The values of an object. A nested object is flattened by one level, which gives keys such as
/// `input.board`.
pub fn object(record: &str) -> Option<IndexMap<String, String>> {
    let record = record.trim_end().trim_end_matches(',');
    flattened(record).or_else(|| flattened(&with_constants_quoted(record)))
}

fn flattened(record: &str) -> Option<IndexMap<String, String>> {
    let mut object = IndexMap::new();
    for (key, value) in members(record)? {
        let Some(inner) = members(value.get()) else {
            object.insert(key, to_text(value));
            continue;
        };
        for (name, value) in inner {
            object.insert(format!("{key:.100}.{name}"), to_text(value));
        }
    }
    Some(object)
}

/// Python writes `NaN` and `Infinity`, which JSON lacks.
fn with_constants_quoted(json: &str) -> String {
    let mut scanner = Scanner::default();
    let mut quoted = String::new();
    for piece in json.split_inclusive([',', ':', '[', ']', '}']) {
        let is_bare = piece.bytes().filter(|&byte| scanner.take(byte) == b'"').count() == 0;
        match ["NaN", "-Infinity", "Infinity"].into_iter().find(|word| piece.contains(word)) {
            Some(word) if is_bare => quoted += &piece.replace(word, &format!("\"{word}\"")),
            _ => quoted += piece,
        }
    }
    quoted
}

pub fn members(json: &str) -> Option<IndexMap<String, &RawValue>> {
    json.trim_start().starts_with('{').then(|| serde_json::from_str(json).ok())?
}

/// A string without its quotes, nothing for `null` or an object, and any other value as it stands.
pub fn to_text(value: &RawValue) -> String {
    match value.get().as_bytes() {
        [b'"', ..] => serde_json::from_str(value.get()).unwrap_or_default(),
        [b'{' | b'n', ..] => String::new(),
        _ => value.get().to_owned(),
    }
}

//! Recognises a JSON document, and turns it into JSON Lines as it is read, so that it takes no more
//! memory than any other file. An item that is no object gets the key `value`, and a member of an
//! object gets the keys `key` and `value`.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Cursor, Read},
};

use serde_json::value::RawValue;
use ttt_text::Limit;

use super::{
    FileError,
    fields::{Fields, Format},
    json::{self, Scanner},
    subject::{Fit, Subject},
};

/// What the rows of a document are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Items {
    /// The elements of an array.
    Elements,
    /// The members of an object.
    Members,
    /// Objects that follow each other, each over several lines.
    Objects,
}

/// Gives the lines of a file, and says whether they were made from a document.
pub fn lines<'a>(
    subject: &impl Subject,
    input: impl Read + 'a,
) -> Result<(Box<dyn Read + 'a>, bool), FileError> {
    let mut input = BufReader::new(input);
    let mut start = Vec::new();
    let (preamble, is_closed) = read_first_value(&mut input, &mut start)?;
    let text = String::from_utf8_lossy(&start[preamble..]).replace('\r', "\n");
    let first_line = text.trim_start().lines().next().unwrap_or_default().trim_end();
    let is_one_line = !text.trim().contains('\n');
    let items = match first_line.chars().next() {
        Some('[') if is_closed && is_one_line => {
            is_list(subject, &text)?.then_some(Items::Elements)
        }
        Some('{')
            if is_closed && has_many_rows(subject, &text) && !goes_on(&mut input, &mut start)? =>
        {
            Some(Items::Members)
        }
        Some('{') if is_closed => (!is_one_line).then_some(Items::Objects),
        // A first row that lacks its closing bracket begins no document.
        _ if !is_one_line && !first_line.ends_with(['[', '{', ',']) => None,
        Some('[') => Some(Items::Elements),
        Some('{') => Some(Items::Members),
        _ => None,
    };
    let Some(items) = items else { return Ok((Box::new(Cursor::new(start).chain(input)), false)) };
    let input = Box::new(Cursor::new(start.split_off(preamble)).chain(input));
    let (scanner, lines) = Default::default();
    Ok((Box::new(Document { input, items, scanner, ending: None, lines }), true))
}

/// Reads up to the bracket that closes the file's first value, and says whether it came. Also gives
/// the length of the lines before that value which are code fences or `//` comments.
fn read_first_value(input: &mut impl BufRead, start: &mut Vec<u8>) -> io::Result<(usize, bool)> {
    let (mut scanner, mut preamble, mut is_in_preamble) = (Scanner::default(), 0, false);
    for byte in input.bytes().take(Limit::FILE_LINE.bytes()) {
        let byte = byte?;
        start.push(byte);
        let was_inside = scanner.depth > 0;
        if is_in_preamble || !was_inside && matches!(byte, b'`' | b'/') {
            preamble = start.len();
            is_in_preamble = !matches!(byte, b'\n' | b'\r');
        } else if !scanner.take(byte).is_ascii_whitespace() && scanner.depth == 0 {
            return Ok((preamble, was_inside));
        }
    }
    Ok((preamble, false))
}

fn goes_on(input: &mut impl BufRead, start: &mut Vec<u8>) -> io::Result<bool> {
    let length = start.len();
    input.take(100).read_to_end(start)?;
    Ok(start[length..].iter().any(|&byte| byte != b'`' && !byte.is_ascii_whitespace()))
}

/// Whether an array is a list of rows, and not one board or one game.
fn is_list(subject: &impl Subject, array: &str) -> Result<bool, FileError> {
    let elements: Vec<&RawValue> = serde_json::from_str(array).unwrap_or_default();
    let has_items = elements.iter().any(|element| is_item(subject, &json::to_text(element)));
    if has_items && subject.fit(&[array]) == Fit::Yes {
        return Err(FileError::BoardOrList);
    }
    Ok(has_items || array.contains('{'))
}

/// Whether an object may hold many rows. It is one row if one of its own keys names the board.
fn has_many_rows(subject: &impl Subject, object: &str) -> bool {
    let (keys, values): (Vec<_>, Vec<_>) =
        json::object(object).unwrap_or_default().into_iter().unzip();
    let is_own = |place: &Vec<usize>| {
        !keys[place[0]].contains('.') && subject.fit(&[&values[place[0]]]) > Fit::Typo
    };
    let members = json::members(object).unwrap_or_default();
    let objects = members.values().filter(|value| value.get().starts_with('{')).count();
    let items =
        values.iter().filter(|value| is_item(subject, value) || value.contains('{')).count();
    !subject.named_places(&keys).iter().any(is_own)
        && (items > 1
            || objects > 1 && objects == members.len()
            || members.keys().any(|key| is_item(subject, key) || subject.resembles(&[key])))
}

fn is_item(subject: &impl Subject, text: &str) -> bool {
    let fields = Fields(vec![text.into()]);
    !subject.places_in(Format::JsonLines, &fields, &["value".to_owned()]).is_empty()
}

/// Writes each item of a document on a line of its own.
struct Document<'a> {
    input: Box<dyn Read + 'a>,
    items: Items,
    scanner: Scanner,
    /// What ends the line of the item that we are in, if we are in one.
    ending: Option<&'static [u8]>,
    lines: VecDeque<u8>,
}

impl Read for Document<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.lines.is_empty() {
            match self.input.read(buffer)? {
                0 if self.scanner.depth == 0 => break,
                0 => return Err(io::Error::other("the JSON document is cut short")),
                length => buffer[..length].iter().for_each(|&byte| self.convert(byte)),
            }
        }
        self.lines.read(buffer)
    }
}

impl Document<'_> {
    fn convert(&mut self, byte: u8) {
        // The items stand within this many brackets.
        let level = usize::from(self.items != Items::Objects);
        let depth = self.scanner.depth;
        match self.scanner.take(byte) {
            b' ' | b'\t' | b'\n' | b'\r' | b'`'
                if self.ending.is_none() || self.lines.back() == Some(&b' ') => {}
            b'[' | b'{' if depth < level => {}
            b']' | b'}' | b',' if depth <= level => self.end_item(),
            b'}' if self.scanner.depth == 0 => {
                self.write(byte);
                self.end_item();
            }
            b':' if depth == level && self.items == Items::Members => {
                self.lines.extend(br#","value":"#)
            }
            _ => self.write(byte),
        }
    }

    fn write(&mut self, byte: u8) {
        if self.ending.is_none() {
            let (opening, ending): (&[u8], &[u8]) = match (self.items, byte) {
                (Items::Members, _) => (br#"{"key":"#, b"}\n"),
                (_, b'{') => (b"", b"\n"),
                _ => (br#"{"value":"#, b"}\n"),
            };
            self.lines.extend(opening);
            self.ending = Some(ending);
        }
        self.lines.push_back(if byte.is_ascii_whitespace() { b' ' } else { byte });
    }

    fn end_item(&mut self) {
        self.lines.extend(self.ending.take().unwrap_or_default());
    }
}

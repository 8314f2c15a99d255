//! Recognises a JSON document, and turns it into JSON Lines as it is read, so that it takes no more
//! memory than any other file. An item that is no object gets the key `value`, and a member of an
//! object gets the keys `key` and `value`.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
};

use serde_json::value::RawValue;
use ttt_text::Limit;

use super::{
    FileError,
    fields::{Fields, Format},
    json::{self, Strings},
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
    let (fence, is_closed) = read_first_value(&mut input, &mut start)?;
    let text = String::from_utf8_lossy(&start[fence..]).replace('\r', "\n");
    let is_one_line = !text.trim().contains('\n');
    let items = match text.trim_start().chars().next() {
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
        _ if !is_one_line && !has_open_line(&text) => None,
        Some('[') => Some(Items::Elements),
        Some('{') => Some(Items::Members),
        _ => None,
    };
    start.drain(..items.map_or(0, |_| fence));
    let input = io::Cursor::new(start).chain(input);
    let Some(items) = items else { return Ok((Box::new(input), false)) };
    let splitter = Splitter {
        items,
        strings: Strings::default(),
        depth: 0,
        ending: None,
        lines: VecDeque::new(),
    };
    Ok((Box::new(Document { input, splitter }), true))
}

/// Reads up to the bracket that closes the file's first value, and says whether it came. Also gives
/// the length of any code fence or `//` comment before that value.
fn read_first_value(input: &mut impl BufRead, start: &mut Vec<u8>) -> io::Result<(usize, bool)> {
    let mut strings = Strings::default();
    let (mut depth, mut fence, mut is_in_fence) = (0, 0, false);
    for byte in input.bytes().take(Limit::FILE_LINE.bytes()) {
        let byte = byte?;
        start.push(byte);
        is_in_fence =
            depth == 0 && b"`/".contains(&byte) || is_in_fence && !b"\n\r".contains(&byte);
        match (byte, !is_in_fence && strings.contain(byte), depth) {
            _ if is_in_fence => fence = start.len(),
            (b'[' | b'{', false, _) => depth += 1,
            (b']' | b'}', false, 1) => return Ok((fence, true)),
            (b']' | b'}', false, 2..) => depth -= 1,
            (_, _, 0) if !byte.is_ascii_whitespace() => break,
            _ => {}
        }
    }
    Ok((fence, false))
}

fn goes_on(input: &mut impl BufRead, start: &mut Vec<u8>) -> io::Result<bool> {
    let length = start.len();
    input.take(100).read_to_end(start)?;
    Ok(start[length..].iter().any(|&byte| byte != b'`' && !byte.is_ascii_whitespace()))
}

fn has_open_line(text: &str) -> bool {
    text.trim_start().lines().take(1).any(|line| line.trim_end().ends_with(['[', '{', ',']))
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
    let outer_keys: indexmap::IndexMap<String, &RawValue> =
        serde_json::from_str(object).unwrap_or_default();
    let objects = outer_keys.values().filter(|value| value.get().starts_with('{')).count();
    let items =
        values.iter().filter(|value| is_item(subject, value) || value.contains('{')).count();
    !subject.named_places(&keys).iter().any(is_own)
        && (items > 1
            || objects > 1 && objects == outer_keys.len()
            || outer_keys.keys().any(|key| is_item(subject, key) || subject.resembles(&[key])))
}

fn is_item(subject: &impl Subject, text: &str) -> bool {
    let fields = Fields(vec![text.into()]);
    !subject.places_in(Format::JsonLines, &fields, &["value".to_owned()]).is_empty()
}

struct Document<R> {
    input: R,
    splitter: Splitter,
}

/// Writes each item of a document on a line of its own.
struct Splitter {
    items: Items,
    strings: Strings,
    depth: usize,
    /// What ends the line of the item that we are in, if we are in one.
    ending: Option<&'static [u8]>,
    lines: VecDeque<u8>,
}

impl<R: BufRead> Read for Document<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.splitter.lines.is_empty() {
            let bytes = self.input.fill_buf()?;
            let length = bytes.len();
            if length == 0 && self.splitter.depth > 0 {
                return Err(io::Error::new(
                    io::ErrorKind::UnexpectedEof,
                    "the JSON document is cut short",
                ));
            } else if length == 0 {
                break;
            }
            for &byte in bytes {
                self.splitter.take(byte);
            }
            self.input.consume(length);
        }
        self.splitter.lines.read(buffer)
    }
}

impl Splitter {
    fn take(&mut self, byte: u8) {
        let level = usize::from(self.items != Items::Objects);
        let sign = if self.strings.contain(byte) { b'"' } else { byte };
        let depth = self.depth;
        match sign {
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth = depth.saturating_sub(1),
            _ => {}
        }
        match sign {
            b' ' | b'\t' | b'\n' | b'\r' | b'`'
                if self.ending.is_none() || self.lines.back() == Some(&b' ') => {}
            b'[' | b'{' if depth < level => {}
            b']' | b'}' | b',' if depth <= level => self.end_item(),
            b':' if depth == level && self.items == Items::Members => {
                self.lines.extend(br#","value":"#)
            }
            _ => self.write(byte),
        }
        if level == 0 && sign == b'}' && self.depth == 0 {
            self.end_item();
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

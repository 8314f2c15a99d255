//! What the text of one cell stands for.

use itertools::Itertools;
use ttt_core::Mark;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Mark(Mark),
    Empty,
    /// A number, which may be the square's own number or a code that could mean anything.
    Number(f64),
    Other,
}

impl Cell {
    /// Reads one cell. If there are `codes`, they are the only texts that count as cells.
    #[inline]
    pub fn read(text: &str, codes: Option<&Codes>) -> Self {
        if let Some(codes) = codes {
            return codes.read(bare(text));
        }
        Self::symbol(text).unwrap_or_else(|| Self::word(bare(text)))
    }

    #[inline]
    fn symbol(text: &str) -> Option<Self> {
        match text.as_bytes() {
            [b'X' | b'x'] => Some(Self::Mark(Mark::X)),
            [b'O' | b'o'] => Some(Self::Mark(Mark::O)),
            [] | [b'.' | b'_' | b'-' | b'B' | b'b' | b' '] => Some(Self::Empty),
            _ => None,
        }
    }

    fn word(text: &str) -> Self {
        if ["none", "null"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return Self::Empty;
        }
        Self::symbol(text).or_else(|| number(text).map(Self::Number)).unwrap_or(Self::Other)
    }
}

/// The text without the spaces and quotes around it.
pub fn bare(text: &str) -> &str {
    // Python prints bytes as `b'x'`.
    let text =
        text.trim().strip_prefix("b'").and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text);
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\'' | '"' | '‘' | '’' | '“' | '”')
    })
}

pub fn number(text: &str) -> Option<f64> {
    text.ends_with(|c: char| c.is_ascii_digit() || c == '.').then(|| text.parse().ok())?
}

/// What stands for X, O and an empty square.
#[derive(Clone, Debug)]
pub struct Codes([String; 3]);

impl Codes {
    /// The codes for X, O and an empty square, if they all differ.
    pub fn new(codes: [&str; 3]) -> Option<Self> {
        let codes = codes.map(|code| bare(code).to_lowercase());
        let are_twins =
            |(one, other): (&String, &String)| one == other || is_same_number(one, other);
        (!codes.iter().tuple_combinations().any(are_twins)).then_some(Self(codes))
    }

    fn read(&self, text: &str) -> Cell {
        let meanings = [Cell::Mark(Mark::X), Cell::Mark(Mark::O), Cell::Empty];
        let spelled_alike = self.0.iter().position(|code| code.eq_ignore_ascii_case(text));
        let found =
            spelled_alike.or_else(|| self.0.iter().position(|code| is_same_number(text, code)));
        found.map_or(Cell::Other, |index| meanings[index])
    }
}

/// Spreadsheets and data frames turn `1` into `1.0`, so numbers are compared by their value.
fn is_same_number(one: &str, other: &str) -> bool {
    number(one).is_some_and(|value| number(other) == Some(value))
}

//! Parses the text of one square, as a person or a program writes it.

use itertools::Itertools;
use ttt_core::Square;

use super::SquareError;

/// What may stand around a square.
const SURROUNDINGS: &str = "()[]{}<>'\"`\u{feff}";
/// What may stand between the two parts of a name or of a pair.
const SEPARATORS: &str = ",-:;/";

/// The parts of a square as it was written. It takes a [`Spelling`](crate::Spelling) to say which
/// square they mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// A letter and a number.
    Name {
        /// The letter's place in the alphabet, where A is 0.
        letter: usize,
        /// The number, as it was written.
        number: usize,
    },
    /// One number.
    Number(usize),
    /// Two numbers, in the order that they were written.
    Pair(usize, usize),
}

impl Written {
    /// Parses a name, a number or a pair, and forgives the punctuation that people put round them.
    pub fn parse(text: &str) -> Result<Self, SquareError> {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(SquareError::NotText);
        }
        let text = to_half_width(text);
        let text = text.trim_start_matches(is_surrounding);
        let text = text.trim_end_matches(|last| is_surrounding(last) || ".,!".contains(last));

        if let Some(number) = rounded(text.strip_prefix('+').unwrap_or(text)) {
            Ok(Self::Number(number))
        } else if text.strip_prefix('-').and_then(rounded).is_some() {
            Err(SquareError::OffBoard)
        } else if let [letter, ..] = text.as_bytes()
            && letter.is_ascii_alphabetic()
        {
            Self::name(*letter, text[1..].trim_start_matches(is_separator))
        } else if let [.., letter] = text.as_bytes()
            && letter.is_ascii_alphabetic()
        {
            Self::name(*letter, text[..text.len() - 1].trim_end_matches(is_separator))
        } else {
            Self::pair(text)
        }
    }

    fn name(letter: u8, digits: &str) -> Result<Self, SquareError> {
        let letter = usize::from(letter.to_ascii_uppercase() - b'A');
        let number = whole_number(digits).ok_or(SquareError::Unreadable)?;
        Ok(Self::Name { letter, number })
    }

    fn pair(text: &str) -> Result<Self, SquareError> {
        // In `1-2` the dash is a separator, but in `-1 -1` it is a minus sign.
        let mut words = text.split(|character| character != '-' && is_separator(character));
        if words.any(|word| word.strip_prefix('-').and_then(whole_number).is_some()) {
            return Err(SquareError::OffBoard);
        }
        let parts = text.split(is_separator).filter(|part| !part.is_empty());
        let numbers =
            parts.map(whole_number).collect_tuple().and_then(|(one, other)| one.zip(other));
        numbers.map(|(first, second)| Self::Pair(first, second)).ok_or(SquareError::Unreadable)
    }

    /// The square with this name in our own notation, if the largest board has one.
    pub fn named_square(self) -> Option<Square> {
        let Self::Name { letter, number } = self else { return None };
        Square::new(letter.try_into().ok()?, number.checked_sub(1)?.try_into().ok()?)
    }

    /// Writes the parts out, with `separator` between them if there are two.
    pub fn to_text(self, separator: &str) -> String {
        match self {
            Self::Name { letter, number } => {
                let letter = ('A'..='Z').nth(letter).unwrap_or('?');
                format!("{letter}{separator}{number}")
            }
            Self::Number(number) => number.to_string(),
            Self::Pair(first, second) => format!("{first}{separator}{second}"),
        }
    }
}

fn is_surrounding(character: char) -> bool {
    character.is_whitespace() || SURROUNDINGS.contains(character)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(character)
}

/// Replaces full-width characters, which East Asian keyboards type, with their ASCII forms.
pub fn to_half_width(text: &str) -> String {
    const DISTANCE: u32 = '！' as u32 - '!' as u32;
    let narrow = |character| match character {
        '！'..='～' => char::from_u32(character as u32 - DISTANCE).unwrap_or(character),
        _ => character,
    };
    text.chars().map(narrow).collect()
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Parses digits. A number that overflows becomes `usize::MAX`, which is off every board too.
fn whole_number(text: &str) -> Option<usize> {
    is_digits(text).then(|| text.parse().unwrap_or(usize::MAX))
}

/// Rounds a decimal number, with halves going up. Comparing digits is exact, and floats are not.
fn rounded(text: &str) -> Option<usize> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let whole = whole_number(whole)?;
    is_digits(fraction).then(|| whole.saturating_add(usize::from(fraction >= "5")))
}

/// The number, from 1, of a 3x3 square that is described in words, such as `centre` or `top left`.
pub fn described_square(text: &str) -> Option<usize> {
    const MIDDLE: usize = 1;
    let text = text.to_lowercase();
    let words = text.split([' ', '-', '_', ',', '.', '\t']);
    let words: Vec<_> =
        words.filter(|word| !["", "the", "corner", "square"].contains(word)).collect();
    let (mut row, mut column) = (None, None);
    for &word in &words {
        let said_before = match word {
            "top" | "upper" => row.replace(0),
            "bottom" | "lower" => row.replace(2),
            "left" => column.replace(0),
            "right" => column.replace(2),
            "centre" | "center" | "middle" | "mid" => None,
            _ => return None,
        };
        if said_before.is_some() {
            return None;
        }
    }
    let is_clear = if text.contains("corner") {
        row.is_some() && column.is_some()
    } else {
        (1..=2).contains(&words.len())
    };
    is_clear.then(|| 3 * row.unwrap_or(MIDDLE) + column.unwrap_or(MIDDLE) + 1)
}

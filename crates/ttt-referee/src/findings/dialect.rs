//! The ways that a console game may want its squares typed.

use ttt_core::{Rules, Square, Symmetry};
use ttt_formats::{Form, Spelling};

/// What may stand between the two parts of a square. A line break means two questions.
const SEPARATORS: [&str; 4] = [" ", "\n", "", ","];

/// Words for the squares, in reading order, that follow no spelling. `_` stands for a separator.
const KEYS: [&str; 6] = [
    "a b c d e f g h i",
    "A B C D E F G H I",
    "q w e a s d z x c",
    "top-L top-M top-R mid-L mid-M mid-R low-L low-M low-R",
    "T_L T_M T_R M_L M_M M_R B_L B_M B_R",
    "top_left top_middle top_right middle_left middle_middle middle_right bottom_left bottom_middle \
     bottom_right",
];

/// Those words have none for a square off the board, so this is typed for one.
const KEY_OFF_THE_BOARD: &str = "z_z";

/// A spelling of squares, with the punctuation and the case that a game expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    spelling: Spelling,
    /// The words that are used in place of the spelling, if any are.
    keys: Option<&'static str>,
    separator: &'static str,
    is_lower_case: bool,
    /// Whether a name has its number before its letter, as in `2B`.
    is_number_first: bool,
    /// How the drawn board is turned or mirrored from the one that the spelling describes.
    orientation: Symmetry,
}

impl Dialect {
    /// The numbers from 1 to 9 in reading order.
    pub(crate) const NUMBERS: Self = Self::new(Spelling::new(Form::Number, 1), "");

    const fn new(spelling: Spelling, separator: &'static str) -> Self {
        let orientation = Symmetry::Identity;
        Self {
            spelling,
            keys: None,
            separator,
            is_lower_case: false,
            is_number_first: false,
            orientation,
        }
    }

    /// Every dialect that counts from the top left, likeliest first. The other dialects are made
    /// from these by [`Self::turned`].
    pub(crate) fn all() -> Vec<Self> {
        let mut all = vec![Self::NUMBERS, Self::new(Spelling::new(Form::Number, 0), "")];
        for separator in SEPARATORS.into_iter().chain([", "]) {
            all.extend([1, 0].map(|base| Self::new(Spelling::new(Form::Pair, base), separator)));
        }
        for separator in ["", " ", "\n", ","] {
            for is_number_first in [false, true] {
                let names = Self { is_number_first, ..Self::new(Spelling::NAMES, separator) };
                all.extend([names, Self { is_lower_case: true, ..names }]);
            }
        }
        all.push(Self::new(Spelling::new(Form::Name, 0), ""));
        for keys in KEYS {
            let separators: &[_] = if keys.contains('_') { &[" ", "\n", ""] } else { &[""] };
            all.extend(separators.iter().map(|separator| Self {
                keys: Some(keys),
                separator,
                ..Self::NUMBERS
            }));
        }
        all
    }

    /// The dialect of a game that draws each square where `orientation` puts it.
    pub(crate) const fn turned(self, orientation: Symmetry) -> Self {
        Self { orientation, ..self }
    }

    /// What to type for a square.
    pub(crate) fn spell(self, square: Square) -> String {
        let square = self.orientation.inverse().apply(square, Rules::CLASSIC);
        self.write(square.expect("a square board has every symmetry"))
    }

    /// The square that this text is typed for.
    pub(crate) fn square_of(self, text: &str) -> Option<Square> {
        Rules::CLASSIC.squares().iter().find(|&square| self.spell(square) == text)
    }

    /// What would be typed for a square just before the first, with a `step` of -1, or just after the
    /// last, with 1. Each number or letter that is typed for the corner goes one step further.
    pub(crate) fn off_the_board(self, step: i32) -> String {
        if self.keys.is_some() {
            return KEY_OFF_THE_BOARD.replace('_', self.separator);
        }
        let further = |part: char| match (part.to_digit(10), part) {
            (Some(digit), _) => (digit.cast_signed() + step).to_string(),
            (_, 'c') => "d".to_owned(),
            (_, 'C') => "D".to_owned(),
            (_, 'a' | 'A') if self.separator == "\n" => "@".to_owned(),
            _ => part.to_string(),
        };
        self.write(if step < 0 { Square::A1 } else { Square::C3 }).chars().map(further).collect()
    }

    /// The text that gives `reply` in place of a move. If a move takes two questions, both get it.
    pub(crate) fn repeat(self, reply: &str) -> String {
        if self.separator == "\n" { format!("{reply}\n{reply}") } else { reply.to_owned() }
    }

    fn write(self, square: Square) -> String {
        let rules = Rules::CLASSIC;
        if let Some(keys) = self.keys {
            let key = rules.index_of(square).and_then(|index| keys.split(' ').nth(index));
            return key.unwrap_or(KEY_OFF_THE_BOARD).replace('_', self.separator);
        }
        let mut text = self.spelling.write(square, rules).to_text(self.separator);
        if self.is_number_first {
            text = text.chars().rev().collect();
        }
        if self.is_lower_case { text.to_lowercase() } else { text }
    }

    /// Whether its squares have the same names as ours.
    pub fn has_our_names(self) -> bool {
        self.spelling == Spelling::NAMES && self.orientation == Symmetry::Identity
    }

    /// What to call a square in a sentence. One that is typed in two parts is put in brackets.
    pub fn name(self, square: Square) -> String {
        let text = self.spell(square);
        if self.separator.is_empty() {
            text
        } else {
            format!("({})", text.replace(self.separator, ","))
        }
    }

    /// The lines that are typed for a square.
    pub fn lines(self, square: Square) -> Vec<String> {
        self.spell(square).split('\n').map(str::to_owned).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_pad_is_the_numbers_with_their_rows_mirrored() {
        let numpad = Dialect::NUMBERS.turned(Symmetry::MirrorRows);
        assert_eq!([Square::C1, Square::A3].map(|square| numpad.spell(square)), ["9", "1"]);
    }

    #[test]
    fn every_dialect_reads_what_it_spells_and_nothing_off_the_board() {
        for dialect in Dialect::all() {
            for dialect in Symmetry::ALL.map(|orientation| dialect.turned(orientation)) {
                for square in Rules::CLASSIC.squares() {
                    assert_eq!(dialect.square_of(&dialect.spell(square)), Some(square));
                }
                assert_eq!(
                    [-1, 1].map(|step| dialect.square_of(&dialect.off_the_board(step))),
                    [None; 2]
                );
            }
        }
    }
}

//! The ways that a console game may want its squares typed.

use itertools::iproduct;
use ttt_core::{Rules, Square, Symmetry};

/// Each of these has a word for a square before the first, then those for the nine squares in reading
/// order, and then one for a square after the last. `_` stands for a separator.
const NUMBERS: [&str; 2] = ["0 1 2 3 4 5 6 7 8 9 10", "-1 0 1 2 3 4 5 6 7 8 9"];
const PAIRS: [&str; 2] = [
    "0_0 1_1 1_2 1_3 2_1 2_2 2_3 3_1 3_2 3_3 4_4",
    "-1_-1 0_0 0_1 0_2 1_0 1_1 1_2 2_0 2_1 2_2 3_3",
];
const NAMES: [&str; 4] = [
    "A_0 A_1 B_1 C_1 A_2 B_2 C_2 A_3 B_3 C_3 D_4",
    "a_0 a_1 b_1 c_1 a_2 b_2 c_2 a_3 b_3 c_3 d_4",
    "0_A 1_A 1_B 1_C 2_A 2_B 2_C 3_A 3_B 3_C 4_D",
    "0_a 1_a 1_b 1_c 2_a 2_b 2_c 3_a 3_b 3_c 4_d",
];
const KEYS: [&str; 5] = [
    "A-1 A0 B0 C0 A1 B1 C1 A2 B2 C2 D3",
    "zz a b c d e f g h i zz",
    "zz A B C D E F G H I zz",
    "zz q w e a s d z x c zz",
    "zz top-L top-M top-R mid-L mid-M mid-R low-L low-M low-R zz",
];
const INITIALS: &str = "z_z T_L T_M T_R M_L M_M M_R B_L B_M B_R z_z";
const PLACES: &str = "z_z top_left top_middle top_right middle_left middle_middle middle_right \
    bottom_left bottom_middle bottom_right z_z";

/// Those lists, with the separators to try in them, likeliest first. A line break means two questions.
const FAMILIES: [(&[&str], &[&str]); 6] = [
    (&NUMBERS, &[""]),
    (&PAIRS, &[" ", "\n", "", ",", ", "]),
    (&NAMES, &["", " ", "\n", ","]),
    (&KEYS, &[""]),
    (&[INITIALS], &[" ", "\n", ""]),
    (&[PLACES], &[" ", "\n", ""]),
];

/// The words that a game expects for its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    words: &'static str,
    separator: &'static str,
    /// How the drawn board is turned or mirrored from the one that the words describe.
    orientation: Symmetry,
}

impl Dialect {
    /// Every dialect that counts from the top left, likeliest first. The other dialects are made
    /// from these by [`Self::turned`].
    pub(crate) fn all() -> Vec<Self> {
        let all = FAMILIES.iter().flat_map(|&(lists, separators)| iproduct!(separators, lists));
        let orientation = Symmetry::Identity;
        all.map(|(separator, words)| Self { words, separator, orientation }).collect()
    }

    /// The dialect of a game that draws each square where `orientation` puts it.
    pub(crate) const fn turned(self, orientation: Symmetry) -> Self {
        Self { orientation, ..self }
    }

    /// What to type for a square.
    pub(crate) fn spell(self, square: Square) -> String {
        let square = self.orientation.inverse().apply(square, Rules::CLASSIC);
        let number = square.and_then(|square| Rules::CLASSIC.number(square));
        self.word(number.expect("a square board has every symmetry"))
    }

    /// The square that this text is typed for.
    pub(crate) fn square_of(self, text: &str) -> Option<Square> {
        Rules::CLASSIC.squares().iter().find(|&square| self.spell(square) == text)
    }

    /// What would be typed for a square just before the first. If a letter is asked for alone, that
    /// must be off the board too.
    pub(crate) fn too_low(self) -> String {
        if self.separator == "\n" { self.word(0).replace(['a', 'A'], "@") } else { self.word(0) }
    }

    /// What would be typed for a square just after the last.
    pub(crate) fn too_high(self) -> String {
        self.word(10)
    }

    /// The text that gives `reply` in place of a move. If a move takes two questions, both get it.
    pub(crate) fn repeat(self, reply: &str) -> String {
        if self.separator == "\n" { format!("{reply}\n{reply}") } else { reply.to_owned() }
    }

    fn word(self, index: usize) -> String {
        self.words.split(' ').nth(index).expect("it has eleven").replace('_', self.separator)
    }

    /// Whether its squares have the same names as ours.
    pub fn has_our_names(self) -> bool {
        NAMES.contains(&self.words) && self.orientation == Symmetry::Identity
    }

    /// What to call a square in a sentence. One that is typed in two parts is put in brackets.
    pub fn name(self, square: Square) -> String {
        match self.separator {
            "" => self.spell(square),
            separator => format!("({})", self.spell(square).replace(separator, ",")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_pad_is_the_numbers_with_their_rows_mirrored() {
        let numpad = Dialect::all()[0].turned(Symmetry::MirrorRows);
        assert_eq!([Square::C1, Square::A3].map(|square| numpad.spell(square)), ["9", "1"]);
    }

    #[test]
    fn every_dialect_reads_what_it_spells_and_nothing_off_the_board() {
        for (dialect, orientation) in iproduct!(Dialect::all(), Symmetry::ALL) {
            let dialect = dialect.turned(orientation);
            for square in Rules::CLASSIC.squares() {
                assert_eq!(dialect.square_of(&dialect.spell(square)), Some(square));
            }
            let off_the_board = [dialect.too_low(), dialect.too_high()];
            assert_eq!(off_the_board.map(|text| dialect.square_of(&text)), [None; 2]);
        }
    }
}

//! The ways that a console game may want its squares typed.

use std::fmt;

use ttt_core::{Rules, Square};
use ttt_formats::{Spelling, Style};

/// What may stand between the two parts of a square. A line break means two questions.
const SEPARATORS: [&str; 4] = [" ", "\n", "", ","];

/// A spelling of squares, with the punctuation and the case that a game expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    spelling: Spelling,
    separator: &'static str,
    is_lower_case: bool,
}

impl Dialect {
    /// Every dialect, likeliest first.
    pub fn all() -> Vec<Self> {
        let (pairs, numbers): (Vec<_>, Vec<_>) =
            Style::ALL.into_iter().partition(|style| style.is_pair());
        let mut all: Vec<_> = numbers.iter().map(|style| Self::new(style.spelling(), "")).collect();
        for separator in SEPARATORS {
            all.extend(pairs.iter().map(|style| Self::new(style.spelling(), separator)));
            for is_lower_case in [false, true] {
                for spelling in [Spelling::NAMES, Spelling::NAMES.transposed()] {
                    all.push(Self { spelling, separator, is_lower_case });
                }
            }
        }
        all.extend(pairs.iter().map(|style| Self::new(style.spelling(), ", ")));
        all
    }

    fn new(spelling: Spelling, separator: &'static str) -> Self {
        Self { spelling, separator, is_lower_case: false }
    }

    /// What to type for a square.
    pub fn spell(self, square: Square) -> String {
        let text = self.spelling.write(square, Rules::CLASSIC).to_text(self.separator);
        if self.is_lower_case { text.to_lowercase() } else { text }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let manner = match Style::ALL.into_iter().find(|style| style.spelling() == self.spelling) {
            Some(style) => style.name(),
            None if self.spelling == Spelling::NAMES => "names whose letter is the column",
            None => "names whose letter is the row",
        };
        let top_right = self.spell(Square::C1).replace('\n', "` and then `");
        write!(f, "{manner}: the top right is `{top_right}`")
    }
}

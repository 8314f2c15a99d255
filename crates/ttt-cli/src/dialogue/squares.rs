//! What the squares are called at the prompt, and how a typed one is read.

use ttt_coach::{Wording, phrases, ultimate};
use ttt_core::{Square, variant::Variant};
use ttt_formats::{SquareError, Style, Written, described_square};
use ttt_text::{echo, words::NO_BREAK_SPACE};

use self::Refusal::{Illegal, Unreadable};
use super::Dialogue;
use crate::report::unread;

/// Why a line is no move.
pub enum Refusal {
    /// It was understood but can't be played, as with a taken square.
    Illegal(String),
    Unreadable(String),
}

impl Dialogue<'_> {
    /// Reads a legal move: a name, a number, or on 3x3 words such as `top left`. Numbers count the
    /// squares as they are drawn.
    pub(super) fn read_move(&self, text: &str) -> Result<Square, Refusal> {
        let (position, rules) = (self.controller.position(), self.controller.rules().grid());
        let described = described_square(text).filter(|_| rules.is_3x3()).map(Written::Number);
        let written = described.map_or_else(|| Written::parse(text), Ok);
        let square = match (written, position.ultimate()) {
            (Ok(Written::Number(digit)), Some(board)) => {
                Ok(ultimate::square_of_digit(&board, digit).map_err(|why| Illegal(why.into()))?)
            }
            (Ok(Written::Number(number)), None) => {
                self.grid.square(rules, number).ok_or(SquareError::OffBoard)
            }
            (written, _) => written.and_then(|written| Style::From1.square(written, rules)),
        };
        let square = square.map_err(|error| {
            let why = format!("`{}` {}", echo::short(text), unread::square(error));
            let way =
                if self.has_only_numbers() { "one number, as in 5" } else { "a letter, as in B2" };
            match error {
                SquareError::OffBoard => Illegal(format!("{why}: squares are {}.", self.range())),
                SquareError::Pair => Illegal(format!("{why}. Use {way}.")),
                _ => Unreadable(format!("{why}.")),
            }
        })?;
        let refusal = phrases::refusal(position, square, &self.wording());
        refusal.map_or(Ok(square), |why| Err(Illegal(why)))
    }

    /// The number that is drawn in a square. Only the grid for two players has any.
    pub(super) fn number(&self, square: Square) -> Option<usize> {
        let Variant::Mnk(rules) = self.controller.rules() else { return None };
        let mut numbers = (1..=rules.area()).filter(|_| self.controller.is_two_players());
        numbers.find(|&number| self.grid.square(rules, number) == Some(square))
    }

    /// A larger board has labels too.
    fn has_only_numbers(&self) -> bool {
        self.controller.is_two_players() && self.controller.rules().grid().is_3x3()
    }

    /// Calls each square by what is drawn for it, as in `B2`, `5` or `B2 (6)`.
    pub(super) fn wording(&self) -> Wording {
        let names = self.controller.rules().grid().squares().iter().filter_map(|square| {
            let number = self.number(square)?;
            let both = format!("{square}{NO_BREAK_SPACE}({number})");
            Some((square, if self.has_only_numbers() { number.to_string() } else { both }))
        });
        Wording::new(self.grid).with_names(names)
    }

    /// Says which squares there are, as in `A1 to C3, or 1 to 9`.
    pub(super) fn range(&self) -> String {
        let area = self.controller.rules().grid().area();
        match self.controller.rules() {
            Variant::Ultimate(_) => "A1 to I9, or a digit for a cell of your board".to_owned(),
            Variant::Mnk(_) if self.has_only_numbers() => format!("1 to {area}"),
            Variant::Mnk(rules) => {
                format!("A1 to {}, or 1 to {area}", rules.square(area).unwrap_or(Square::A1))
            }
        }
    }

    pub(super) fn naming(&self) -> &'static str {
        match (self.has_only_numbers(), self.grid.is_flipped()) {
            (true, _) => "",
            (false, true) => "; the letter is the row",
            (false, false) => "; the letter is the column",
        }
    }
}

//! Choosing a square with the keys: by the cursor, by its digit or by its name.

use ttt_coach::{Choice, ultimate};
use ttt_core::{Square, variant::VariantPosition};
use ttt_formats::Written;

use super::{action::Action, state::Screen};

/// One more character than any square's name has, so that a name that is too long is never cut
/// down to another.
const MOST_TYPED: usize = 4;

impl Screen {
    /// Whether this letter, which is in lower case, may begin the name of a square.
    pub(crate) fn has_column(&self, letter: char) -> bool {
        ('a'..).take(self.game().start().grid().width().into()).any(|column| column == letter)
    }

    /// A command's letter waits for Enter if it could also begin the name of a square. This gives
    /// the command that is waiting, and what it is for.
    pub(crate) fn typed_command(&self) -> Option<(Action, &'static str)> {
        Some(match (self.typed.as_str(), &self.practice) {
            ("m" | "M", _) => (Action::OpenMenu, "the menu"),
            ("l", None) => (Action::ChangeLevel(1), "the next level"),
            ("L", None) => (Action::ChangeLevel(-1), "the level before"),
            ("n" | "N", None) => (Action::NewGame, "a new game"),
            ("n" | "N", Some(_)) => (Action::Choose(Choice::Next), "the next puzzle"),
            ("h" | "H", Some(_)) => (Action::Choose(Choice::Hint), "a hint"),
            _ => return None,
        })
    }

    /// The square that shows this digit, if the squares show digits.
    pub(crate) fn square_of_digit(&self, digit: usize) -> Option<Square> {
        match self.game().position() {
            VariantPosition::Ultimate(board) => ultimate::square_of_digit(&board, digit).ok(),
            position if position.grid().is_3x3() => self.style().square(position.grid(), digit),
            VariantPosition::Mnk(_) => None,
        }
    }

    /// Whether a digit plays a square at once.
    pub(crate) fn has_digits(&self) -> bool {
        self.square_of_digit(1).is_some()
    }

    pub(crate) fn square_named(&self, name: &str) -> Option<Square> {
        let square = Written::parse(name).ok()?.named_square()?;
        self.game().start().grid().squares().contains(square).then_some(square)
    }

    pub(crate) fn type_more(&mut self, mut typed: String, character: char) {
        if let Some(digit) = character.to_digit(10).filter(|_| typed.is_empty()) {
            if let Some(board) = self.game().position().ultimate() {
                let why = ultimate::square_of_digit(&board, digit as usize).err();
                return self.notice = why.map(str::to_owned);
            } else if self.has_digits() {
                return;
            }
        }
        if character.is_alphabetic() && typed.contains(char::is_alphabetic) {
            typed.clear();
        }
        if typed.len() < MOST_TYPED {
            typed.push(character);
        }
        if let Some(square) = self.square_named(&typed) {
            self.point_at(square);
            // An h that turns out to begin a name was not a request for a hint, so cancel that.
            self.thoughts.wants_hint = false;
            self.thoughts.hint.take_if(|_| typed.starts_with('h'));
        }
        self.typed = typed;
    }

    /// Moves the cursor across and down the board as it is drawn. The cursor stops at an edge.
    pub(crate) fn move_cursor(&mut self, across: i8, down: i8) {
        let [columns, rows] =
            if self.style().is_flipped() { [down, across] } else { [across, down] };
        let column = self.cursor.column().saturating_add_signed(columns);
        let square = Square::new(column, self.cursor.row().saturating_add_signed(rows));
        let squares = self.game().start().grid().squares();
        self.point_at(square.filter(|&square| squares.contains(square)).unwrap_or(self.cursor));
    }

    pub(crate) fn point_at(&mut self, square: Square) {
        (self.cursor, self.is_cursor_hidden) = (square, false);
    }
}

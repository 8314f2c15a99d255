//! An Ultimate position as text: its nine rows, then `@`, then the board to play on or `*`.

use core::{error::Error, fmt, str::FromStr};

use super::{
    UltimateBoard, UltimateRules, bit, has_line,
    places::{FULL, members},
};
use crate::{Mark, SetupError};

impl fmt::Display for UltimateBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for index in 0..81 {
            let (board, cell) = place_at(index);
            let holds = |mark| self.cells(mark, board) >> cell & 1 == 1;
            f.write_str(if index > 0 && index % 9 == 0 { "/" } else { "" })?;
            f.write_str(if holds(Mark::X) {
                "X"
            } else if holds(Mark::O) {
                "O"
            } else {
                "."
            })?;
        }
        match self.sent_to() {
            Some(board) => write!(f, "@{}", board + 1),
            None => f.write_str("@*"),
        }
    }
}

/// The board and the cell of the square with this index in reading order.
const fn place_at(index: usize) -> (usize, usize) {
    (index / 27 * 3 + index % 9 / 3, index / 9 % 3 * 3 + index % 3)
}

impl UltimateBoard {
    /// Reads a position under the given rules.
    ///
    /// # Errors
    ///
    /// The text is not in the notation, or the counts of its marks, its lines or its last move show
    /// that no game reaches it. The order of the earlier moves is not checked.
    pub fn parse(text: &str, rules: UltimateRules) -> Result<Self, ParseUltimateError> {
        let (rows, sent_to) = text.split_once('@').ok_or(ParseUltimateError::Shape)?;
        let sent_to = match sent_to.as_bytes() {
            b"*" => None,
            &[digit @ b'1'..=b'9'] => Some(usize::from(digit - b'1')),
            _ => return Err(ParseUltimateError::Shape),
        };
        if rows.split('/').count() != 9 || rows.split('/').any(|row| row.chars().count() != 9) {
            return Err(ParseUltimateError::Shape);
        }
        let mut position = Self::new(rules);
        for (index, character) in rows.split('/').flat_map(str::chars).enumerate() {
            let (board, cell) = place_at(index);
            match character {
                'X' | 'x' => position.cells[position.side(Mark::X)] |= bit(board, cell),
                'O' | 'o' => position.cells[position.side(Mark::O)] |= bit(board, cell),
                '.' => {}
                other => return Err(ParseUltimateError::Character(other)),
            }
        }
        position
            .settle_turn()
            .and_then(|()| position.settle_boards())
            .map_err(ParseUltimateError::Impossible)?;
        position.send(sent_to)
    }

    fn settle_turn(&mut self) -> Result<(), SetupError> {
        let first = self.rules.first;
        let turn = match (self.marks(first).len().checked_sub(self.marks(!first).len()), first) {
            (Some(0), _) => first,
            (Some(1), _) => !first,
            (Some(_), Mark::X) => return Err(SetupError::XMovedTwice),
            (Some(_), Mark::O) => return Err(SetupError::OMovedTwice),
            (None, Mark::X) => return Err(SetupError::OStarted),
            (None, Mark::O) => return Err(SetupError::XStarted),
        };
        *self = self.with_turn(turn);
        Ok(())
    }

    /// These marks with this player to move, and with their boards still to be settled.
    fn with_turn(&self, turn: Mark) -> Self {
        let cells = [turn, !turn].map(|mark| self.cells[self.side(mark)]);
        Self { cells, turn, ..Self::new(self.rules) }
    }

    fn settle_boards(&mut self) -> Result<(), SetupError> {
        let has_late_mark =
            |set: u16| has_line(set) && members(set).all(|last| has_line(set & !(1 << last)));
        for board in 0..9 {
            for mark in [Mark::X, Mark::O] {
                self.won[self.side(mark)] |= u16::from(has_line(self.cells(mark, board))) << board;
                if has_late_mark(self.cells(mark, board)) {
                    return Err(SetupError::PlayedOn);
                }
            }
            self.closed |= u16::from(self.empty_cells(board) == 0) << board;
        }
        let (x, o) = (self.won_boards(Mark::X), self.won_boards(Mark::O));
        self.closed |= x | o;
        if x & o != 0
            || has_line(self.won_boards(self.turn))
            || has_late_mark(self.won_boards(!self.turn))
        {
            return Err(SetupError::PlayedOn);
        }
        self.playable = if has_line(x) || has_line(o) { 0 } else { FULL & !self.closed };
        Ok(())
    }

    /// Checks that some last move could have been played, and would have sent the player there.
    fn send(mut self, sent_to: Option<usize>) -> Result<Self, ParseUltimateError> {
        let cells = sent_to.map_or(FULL & !self.playable, |board| 1 << board & self.playable);
        let is_possible = self.has_last_move(cells, |before, board| {
            before.is_empty() || before.has_last_move(1 << board | before.closed, |_, _| true)
        });
        if !(is_possible || self.is_empty() && sent_to.is_none()) {
            return Err(ParseUltimateError::NotSentThere);
        } else if let Some(board) = sent_to {
            (self.playable, self.is_sent) = (1 << board, true);
        }
        Ok(self)
    }

    fn is_empty(&self) -> bool {
        self.cells == [0; 2]
    }

    /// Whether the last move could have been on one of these cells, of a board that was then open.
    /// `allows` is asked about the position before that move, and its board.
    fn has_last_move(&self, cells: u16, allows: impl Fn(&Self, usize) -> bool) -> bool {
        (0..9).any(|board| {
            members(self.cells(!self.turn, board) & cells).any(|cell| {
                let mut before = self.with_turn(!self.turn);
                before.cells[0] &= !bit(board, cell);
                before.settle_boards().is_ok()
                    && before.playable >> board & 1 == 1
                    && allows(&before, board)
            })
        })
    }
}

impl FromStr for UltimateBoard {
    type Err = ParseUltimateError;

    /// Reads a position under the [usual](UltimateRules::USUAL) rules.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, UltimateRules::USUAL)
    }
}

/// Why a text is not an Ultimate position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseUltimateError {
    /// It does not have nine rows of nine cells, and then `@` and a board.
    Shape,
    /// This character is not part of the notation.
    Character(char),
    /// No game reaches its marks.
    Impossible(SetupError),
    /// No legal last move could have left the player with that board, or with a free choice.
    NotSentThere,
}

impl fmt::Display for ParseUltimateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape => f.write_str(
                "an Ultimate position is nine rows of nine cells joined by /, then @, then the board to play on (1 to 9) or *",
            ),
            Self::Character(character) => write!(f, "{character:?} is not 'X', 'O', '.' or '/'"),
            Self::Impossible(error) => error.fmt(f),
            Self::NotSentThere => f.write_str("impossible position: no last move fits what follows the @"),
        }
    }
}

impl Error for ParseUltimateError {}

//! Whose move it is in each row: which column says so, and what is assumed if none does.

use ttt_core::{Mark, MnkBoard, Position};
use ttt_text::echo;

use super::Positions;
use crate::{
    dataset::{RowError, Turn, fields::MISSING, schema::Row},
    notation::{
        PositionError,
        cell::{Cell, bare},
    },
};

/// What the rows have shown of whose move it is.
#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct TurnEvidence {
    /// The number of the first row that shows that O began.
    pub o_began: Option<u64>,
    /// Whether X was taken to move in a row that could have been either player's turn.
    pub has_assumed: bool,
    /// The name of the column that says whose move it is, once one has been used.
    pub column: Option<String>,
    /// Whether some row's `turn` is X or O.
    has_letters: bool,
    /// Whether some row's is a number that can only be a player, and some row's only a count of moves.
    has_players: bool,
    has_counts: bool,
}

impl Positions {
    pub(super) fn read_with_turn(&mut self, row: &Row<'_>) -> Result<MnkBoard, RowError> {
        let mut filled =
            row.schema.turns.iter().filter(|&&at| ![MISSING, ""].contains(&row.fields.get(at)));
        let Some(&at) = filled.next().or(row.schema.turns.first()) else {
            return self.read_unstated(row);
        };
        let text = row.fields.get(at);
        let position = self.read_marks(row)?;
        self.note_turn(row, text, position);
        let TurnEvidence { has_letters, has_players, has_counts, .. } = self.evidence;
        match (has_players, has_counts) {
            _ if has_letters || matches!(self.turn, Turn::InColumn(_)) => {}
            (true, false) => {}
            (false, true) => return self.read_unstated(row),
            (false, false) if [MISSING, ""].contains(&text) => return self.read_unstated(row),
            // The number may be a player or a count, so it serves only where both agree.
            _ if self.mark(text).is_some() => {
                let stated = self.read_with(row, self.mark(text))?;
                let agree = self.read_unstated(row) == Ok(stated);
                return if agree { Ok(stated) } else { Err(RowError::AmbiguousTurn) };
            }
            _ => {}
        }
        if let Some(mark) = self.mark(text) {
            self.evidence.column.get_or_insert_with(|| row.schema.describe(&[at]));
            return self.read_with(row, Some(mark));
        }
        // The column has no mark in this row, but the board itself may show whose move it is.
        if self.could_be_other_turn(row, position) {
            return Err(RowError::NoMark(echo::short(text), row.schema.describe(&[at])));
        }
        Ok(position)
    }

    /// Notes whether the text in a column headed `turn` must be a player, or must be a count.
    fn note_turn(&mut self, row: &Row<'_>, text: &str, position: MnkBoard) {
        let marks = position.move_count();
        let could_count = bare(text).trim_end_matches(".0").parse().is_ok_and(|count: usize| {
            count > 2 || [marks, marks + 1, marks / 2, marks / 2 + 1].contains(&count)
        });
        let could_be_player =
            self.mark(text).is_some() && self.read_with(row, self.mark(text)).is_ok();
        self.evidence.has_letters |= matches!(Cell::read(text, None), Cell::Mark(_));
        self.evidence.has_players |= could_be_player && !could_count;
        self.evidence.has_counts |= could_count && !could_be_player;
    }

    pub(super) fn mark(&self, text: &str) -> Option<Mark> {
        match (self.reader.cell(text), Cell::read(text, None)) {
            (Cell::Mark(mark), _) | (_, Cell::Mark(mark)) => Some(mark),
            _ => None,
        }
    }

    fn could_be_other_turn(&self, row: &Row<'_>, position: MnkBoard) -> bool {
        position.move_count().is_multiple_of(2)
            && !position.is_over()
            && self.read_with(row, Some(position.turn().opponent())).is_ok()
    }

    /// Reads a row for which nothing says whose move it is, and notes what it shows.
    pub(super) fn read_unstated(&mut self, row: &Row<'_>) -> Result<MnkBoard, RowError> {
        let position = match self.read_with(row, None) {
            read if self.reader.rules.first.is_some() => return read,
            Err(RowError::Position(PositionError::OStarted)) => self.read_marks(row)?,
            read => read?,
        };
        if position.rules().first() == Mark::O {
            self.evidence.o_began.get_or_insert_with(|| {
                self.known.clear();
                row.line
            });
        } else if self.evidence.o_began.is_none() {
            self.evidence.has_assumed =
                self.evidence.has_assumed || self.could_be_other_turn(row, position);
        } else if self.could_be_other_turn(row, position) {
            return Err(RowError::AmbiguousTurn);
        }
        Ok(position)
    }
}

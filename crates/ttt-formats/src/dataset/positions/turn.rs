//! Whose move it is in each row: which column says so, and what is assumed if none does.

use ttt_core::{Mark, MnkBoard, Position};
use ttt_text::echo;

use super::Positions;
use crate::{
    dataset::{RowError, fields::MISSING, schema::Row},
    notation::{
        PositionError,
        cell::{Cell, bare},
    },
};

/// What the caller knows of whose move it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Nothing, so the rows must show it.
    Unstated,
    /// It is this player's move in every row.
    Always(Mark),
    /// The column that was asked for says so.
    InColumn,
}

/// What the rows have shown of whose move it is.
#[derive(Debug, Default)]
pub struct TurnEvidence {
    /// The number of the first row that shows that O began.
    pub o_began: Option<u64>,
    /// Whether X was taken to move in a row that could have been either player's turn.
    pub has_assumed: bool,
    /// The name of the column that says whose move it is, once one has been used.
    pub column: Option<String>,
    /// How much more speaks for players in a column headed `turn` than for a count of moves.
    lead_of_players: i64,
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
        if self.turn != Turn::InColumn {
            self.weigh(row, text, position);
            let lead = self.evidence.lead_of_players;
            let is_silent = lead == 0 && [MISSING, ""].contains(&text);
            if !is_letter(text) && lead < 0 || is_silent {
                return self.read_unstated(row);
            } else if lead == 0 && !is_letter(text) && self.mark(text).is_some() {
                // The number may be a player or a count, so it serves only where both agree.
                let stated = self.read_with(row, self.mark(text))?;
                return if self.read_unstated(row) == Ok(stated) {
                    Ok(stated)
                } else {
                    Err(RowError::AmbiguousTurn)
                };
            }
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
    fn weigh(&mut self, row: &Row<'_>, text: &str, position: MnkBoard) {
        let marks = position.move_count();
        let could_count = match bare(text).trim_end_matches(".0").parse::<usize>() {
            Ok(count) => count > 2 || [marks, marks + 1, marks / 2, marks / 2 + 1].contains(&count),
            Err(_) => false,
        };
        let could_be_player =
            self.mark(text).is_some() && self.read_with(row, self.mark(text)).is_ok();
        let weight = if is_letter(text) { 2 } else { i64::from(could_be_player) };
        self.evidence.lead_of_players += weight - i64::from(could_count);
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
    #[inline]
    pub(super) fn read_unstated(&mut self, row: &Row<'_>) -> Result<MnkBoard, RowError> {
        let position = match self.read_with(row, None) {
            read if self.reader.flags().first.is_some() => return read,
            Err(RowError::Position(PositionError::OStarted)) => self.read_marks(row)?,
            read => read?,
        };
        if position.rules().first() == Mark::O {
            self.evidence.o_began.get_or_insert(row.line);
        } else if self.evidence.o_began.is_none() {
            self.evidence.has_assumed =
                self.evidence.has_assumed || self.could_be_other_turn(row, position);
        } else if self.could_be_other_turn(row, position) {
            return Err(RowError::AmbiguousTurn);
        }
        Ok(position)
    }
}

fn is_letter(text: &str) -> bool {
    matches!(Cell::read(text, None), Cell::Mark(_))
}

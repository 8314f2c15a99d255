//! Whose move it is in each row: which column says so, and what is assumed if none does.

use std::io::Read;

use anyhow::Result;
use ttt_core::{Mark, MnkBoard, Position};

use super::Positions;
use crate::{
    dataset::{
        columns::{TURN_HEADINGS, find_heading},
        fields::MISSING,
        rows::Rows,
        schema::{BadRow, Row},
        subject::is_skipped,
    },
    notation::cell::{Cell, bare},
    text::echo,
};

/// Once this many rows have a move count in a column headed `turn`, we decide that the column does
/// not name the player.
const ROWS_THAT_COUNT: usize = 3;

/// What tells us whose move it is in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// We have not decided yet, because no row so far has depended on the answer.
    Unsettled,
    /// Neither a flag nor a column says so.
    Unstated,
    /// A flag gives one mark for all rows.
    Always(Mark),
    /// The column with this index says so.
    Column(usize),
}

/// What the rows have shown of whose move it is.
#[derive(Debug, Default)]
pub struct Evidence {
    /// How many rows have a count of moves in a column headed `turn`.
    counts: usize,
    /// Whether X has been seen to begin a game.
    pub x_began: bool,
    /// Whether a row was refused because O began its game.
    pub o_began: bool,
    /// Whether X was taken to move in a row that could have been either player's turn.
    pub has_assumed: bool,
}

impl Positions {
    /// Decides whether a column says whose move it is. Call this before reading each row. If the
    /// row depends on a column headed `turn` or `to_move`, this looks ahead until it is clear what
    /// that column holds. The call that chooses a column returns a description of it.
    pub fn settle_turn(&mut self, rows: &mut Rows<impl Read>) -> Result<Option<String>> {
        if self.turn != Turn::Unsettled {
            return Ok(None);
        }
        let headings = &rows.schema.headings;
        let columns: Vec<_> =
            TURN_HEADINGS.iter().filter_map(|name| find_heading(headings, name)).collect();
        self.turn = match rows.schema.turn {
            Some(at) => Turn::Column(at),
            None if columns.is_empty() => Turn::Unstated,
            None => self.find_turn_column(&columns, rows)?,
        };
        let Turn::Column(at) = self.turn else { return Ok(None) };
        Ok(Some(rows.schema.describe(&[at])))
    }

    /// Looks at the coming rows to see whether one of `columns` holds players or move counts. Gives
    /// [`Turn::Unsettled`] if the next row reads the same either way.
    fn find_turn_column(&mut self, columns: &[usize], rows: &mut Rows<impl Read>) -> Result<Turn> {
        let mut counts = self.evidence.counts;
        // If the rows run out first, we take the last column whose value could be a player.
        let mut fallback = Turn::Unstated;
        let mut verdict = None;
        rows.records.look_ahead(|seen| {
            let line = seen[seen.len() - 1].text();
            let Some(row) = &rows.schema.row(line).filter(|_| !is_skipped(self, line)) else {
                verdict = (seen.len() == 1).then_some(Turn::Unsettled);
                return verdict.is_some();
            };
            let mut filled =
                columns.iter().filter(|&&at| ![MISSING, ""].contains(&row.fields.get(at)));
            let at = *filled.next().unwrap_or(&columns[0]);
            let text = row.fields.get(at);
            let stated = self.mark(text).and_then(|mark| self.read_with(row, Some(mark)).ok());
            let could_count =
                self.read_marks(row).is_ok_and(|it| could_be_count(text, it.move_count()));
            counts += usize::from(could_count && stated.is_none());
            fallback = stated.map_or(fallback, |_| Turn::Column(at));
            let is_unaffected = match self.mark(text) {
                Some(_) => stated == self.read_with(row, None).ok(),
                None => could_count || text == MISSING,
            };
            if matches!(Cell::read(text, None), Cell::Mark(_)) || stated.is_some() && !could_count {
                verdict = Some(Turn::Column(at));
            } else if counts >= ROWS_THAT_COUNT {
                verdict = Some(Turn::Unstated);
            } else if seen.len() == 1 && is_unaffected {
                verdict = Some(Turn::Unsettled);
            }
            verdict.is_some()
        })?;
        self.evidence.counts = counts;
        Ok(verdict.unwrap_or(if counts > 0 { Turn::Unstated } else { fallback }))
    }

    pub(super) fn mark(&self, text: &str) -> Option<Mark> {
        match (self.reader.cell(text), Cell::read(text, None)) {
            (Cell::Mark(mark), _) | (_, Cell::Mark(mark)) => Some(mark),
            _ => None,
        }
    }

    pub(super) fn read_by_column(&self, row: &Row<'_>, at: usize) -> Result<MnkBoard, BadRow> {
        let text = row.fields.get(at);
        if let Some(mark) = self.mark(text) {
            return self.read_with(row, Some(mark));
        }
        // The column has no mark in this row, but the board itself may show whose move it is.
        let position = self.read_marks(row)?;
        if self.could_be_other_turn(row, position) {
            let column = row.schema.describe(&[at]);
            let message =
                format!("`{}` in {column} does not say whose move it is", echo::short(text));
            return Err(BadRow::new("no mark for whose move it is", message));
        }
        Ok(position)
    }

    fn could_be_other_turn(&self, row: &Row<'_>, position: MnkBoard) -> bool {
        position.move_count().is_multiple_of(2)
            && !position.is_over()
            && self.read_with(row, Some(position.turn().opponent())).is_ok()
    }

    /// Reads a row for which nothing says whose move it is, and notes what it shows.
    #[inline]
    pub(super) fn read_unstated(&mut self, row: &Row<'_>) -> Result<MnkBoard, BadRow> {
        let read = self.read_with(row, None);
        let Some(position) = read.as_ref().ok().copied().or_else(|| self.read_marks(row).ok())
        else {
            return read;
        };
        if position.is_over() || !position.move_count().is_multiple_of(2) {
            self.evidence.x_began |= position.rules().first() == Mark::X;
            self.evidence.o_began |= position.rules().first() == Mark::O && read.is_err();
        } else if !self.evidence.has_assumed && self.reader.flags().first.is_none() {
            self.evidence.has_assumed = self.could_be_other_turn(row, position);
        }
        read
    }

    /// What the rows so far have shown of whose move it is.
    pub const fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}

/// Whether a text could count the moves or the rounds of a game with this many marks, from 0 or 1.
fn could_be_count(text: &str, marks: usize) -> bool {
    let count = bare(text).trim_end_matches(".0").parse();
    count.is_ok_and(|count| [marks, marks + 1, marks / 2, marks / 2 + 1].contains(&count))
}

//! Reads files that have one position in each row, either in one column or with a column for each
//! cell.

mod places;
mod turn;

use ttt_core::{Mark, MnkBoard, Square};

pub use self::turn::Evidence;
use self::turn::Turn;
use super::{
    fields::{Format, is_blank, is_word, unquoted},
    schema::{BadRow, Row},
    subject::Subject,
};
use crate::{
    notation::position::{PositionError, PositionReader},
    text::echo,
};

/// Reads the position in each row of a file.
#[derive(Debug)]
pub struct Positions {
    reader: PositionReader,
    turn: Turn,
    evidence: Evidence,
}

impl Positions {
    /// Makes a reader of rows. If a flag says whose move it is in every row, `turn` is that mark.
    pub fn new(reader: PositionReader, turn: Option<Mark>) -> Self {
        let turn = turn.map_or(Turn::Unsettled, Turn::Always);
        Self { reader, turn, evidence: Evidence::default() }
    }

    /// The position in this row.
    #[inline]
    pub fn read(&mut self, row: &Row<'_>) -> Result<MnkBoard, BadRow> {
        match self.turn {
            Turn::Always(mark) => self.read_with(row, Some(mark)),
            Turn::Column(at) => self.read_by_column(row, at),
            Turn::Unsettled | Turn::Unstated => self.read_unstated(row),
        }
    }

    /// The position in this row, ignoring what the row or the flags say of whose move it is.
    pub fn read_marks(&self, row: &Row<'_>) -> Result<MnkBoard, BadRow> {
        self.read_with(row, Some(Mark::X))
            .or_else(|error| self.read_with(row, Some(Mark::O)).map_err(|_| error))
    }

    /// Takes back the move on `played`. If `--turn` is given, it names the player who made that
    /// move.
    pub fn undo(&self, row: &Row<'_>, after: MnkBoard, played: Square) -> Result<MnkBoard, BadRow> {
        let mover = match self.turn {
            Turn::Always(mark) => Some(mark),
            _ => row.schema.turn.and_then(|at| self.mark(row.fields.get(at))),
        };
        Ok(self.reader.take_back(after, played, mover)?)
    }

    #[inline]
    fn read_with(&self, row: &Row<'_>, turn: Option<Mark>) -> Result<MnkBoard, BadRow> {
        let Row { schema, fields, text } = row;
        if !row.has_usual_width() && !self.is_in_place(row) {
            // If the file has no columns but the board, this row may just write its board another
            // way.
            let has_only_boards = schema.first_row.len() == schema.place.len();
            return match self.board(&[text], turn) {
                Ok(board) if has_only_boards => Ok(board),
                Err(error) if has_only_boards && error.is_board() => Err(error.into()),
                _ => Err(row.wrong_width()),
            };
        }
        if row.is_padded_title() {
            let message = format!("there is no board in `{}`", echo::short(text));
            return Err(BadRow::new("no board", message));
        }
        let board = match schema.place[..] {
            [at] => self.reader.read(unquoted(fields.get(at)), turn),
            _ => self.reader.read_cells(schema.place.iter().map(|&at| fields.get(at)), turn),
        };
        board.or_else(|error| {
            // If the file has one board on each line, this line may have a note beside its board.
            let parts = text.split([',', ';', '\t']);
            let mut parts = parts.filter(|it| schema.format == Format::Line && is_word(it));
            // Only the first part that looks like a board is tried. If it has a typo, a later
            // board must not be taken in its place.
            let part = parts
                .find(|part| places::could_be_board(part) || self.board(&[part], turn).is_ok());
            part.and_then(|part| self.board(&[part], turn).ok()).ok_or_else(|| error.into())
        })
    }

    /// Whether we can be sure that this row has its board in the usual columns, although it has
    /// more or fewer fields than the first row.
    fn is_in_place(&self, Row { schema, fields, .. }: &Row<'_>) -> bool {
        let after = schema.end_of_place();
        // If the column after the board could pass for a cell, then a missing field would shift it
        // into the board unnoticed.
        let is_fenced = match schema.first_row.get(after).map_or("", String::as_str) {
            next if is_blank(next) => schema.headings.get(after).is_none_or(|it| is_blank(it)),
            next => !self.is_cell(next),
        };
        let is_followed_by_a_cell = !is_blank(fields.get(after)) && self.is_cell(fields.get(after));
        fields.len() >= after
            && schema.played.iter().all(|&at| at < after)
            && !matches!(self.turn, Turn::Column(at) if at >= after)
            && (schema.place.len() == 1 || is_fenced && !is_followed_by_a_cell)
    }

    fn board(&self, texts: &[&str], turn: Option<Mark>) -> Result<MnkBoard, PositionError> {
        match texts {
            [whole] => self.reader.read(unquoted(whole), turn),
            cells => self.reader.read_cells(cells.iter().copied(), turn),
        }
    }
}

impl From<PositionError> for BadRow {
    fn from(error: PositionError) -> Self {
        match error {
            PositionError::Cell(_) => Self::new("something that is not a cell", error),
            PositionError::TwoReadings(..) => Self::new("a grid that is ambiguous", error),
            // Which flag helps depends on the other rows, so a note at the end names it.
            PositionError::OStarted => Self::new("O started", "impossible position: O started"),
            _ => Self::new(&error, &error),
        }
    }
}

//! Reads files that have one position in each row, either in one column or with a column for each
//! cell.

mod places;
mod turn;

use ttt_core::{Mark, MnkBoard, Position, Square};
use ttt_text::echo;

use super::{
    FileError, RowError, Rows,
    fields::{is_blank, unquoted},
    schema::Row,
    subject::Subject,
};
use crate::notation::{PositionError, PositionReader, cell::Cell};

pub use self::turn::{Turn, TurnEvidence};

/// Reads the position in each row of a file.
#[derive(Debug)]
pub struct Positions {
    reader: PositionReader,
    turn: Turn,
    evidence: TurnEvidence,
    /// Whether some row has a word for an empty square, so that a row of blanks is no board.
    spells_empty: bool,
}

impl Positions {
    /// Makes a reader of rows.
    pub fn new(reader: PositionReader, turn: Turn) -> Self {
        Self { reader, turn, evidence: TurnEvidence::default(), spells_empty: false }
    }

    /// Goes through a file before it is read, so that what a late row shows of whose move it is
    /// holds for the early ones too.
    pub fn survey(&mut self, mut rows: Rows<'_>) -> Result<(), FileError> {
        while self.turn == Turn::Unstated
            && let Some((_, row)) = rows.next(self)?
        {
            // A bad row is reported when it is read.
            let _ = row.map(|row| self.read(&row?));
        }
        self.evidence.has_assumed = false;
        self.evidence.column = None;
        Ok(())
    }

    /// What the rows so far have shown of whose move it is.
    pub const fn evidence(&self) -> &TurnEvidence {
        &self.evidence
    }

    /// The position in this row.
    #[inline]
    pub fn read(&mut self, row: &Row<'_>) -> Result<MnkBoard, RowError> {
        let mut cells = row.schema.place.iter().map(|&at| row.fields.get(at));
        if !self.spells_empty {
            self.spells_empty = cells.len() > 1
                && cells.any(|text| !is_blank(text) && self.reader.cell(text) == Cell::Empty);
        } else if cells.all(is_blank) {
            return Err(RowError::NoBoard(echo::short(row.text)));
        }
        match self.turn {
            Turn::Always(mark) => self.read_with(row, Some(mark)),
            _ if row.schema.turns.is_empty() => self.read_unstated(row),
            _ => self.read_with_turn(row),
        }
    }

    /// The position in this row, ignoring what the row or the caller says of whose move it is.
    pub fn read_marks(&self, row: &Row<'_>) -> Result<MnkBoard, RowError> {
        self.read_with(row, Some(Mark::X))
            .or_else(|error| self.read_with(row, Some(Mark::O)).map_err(|_| error))
    }

    /// Takes back the move on `played`. If a turn was given, it is that of the player who moved.
    pub fn undo(
        &self,
        row: &Row<'_>,
        after: MnkBoard,
        played: Square,
    ) -> Result<MnkBoard, RowError> {
        let before = self.reader.take_back(after, played).ok_or(RowError::MoveNotMade)??;
        let mover = match self.turn {
            Turn::Always(mark) => Some(mark),
            Turn::InColumn => self.mark(row.fields.get(row.schema.turns[0])),
            Turn::Unstated => None,
        };
        if mover == Some(before.turn().opponent()) {
            Err(RowError::MoveNotMade)
        } else {
            Ok(before)
        }
    }

    #[inline]
    fn read_with(&self, row: &Row<'_>, turn: Option<Mark>) -> Result<MnkBoard, RowError> {
        let Row { schema, fields, text, .. } = row;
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
            return Err(RowError::NoBoard(echo::short(text)));
        }
        Ok(match schema.place[..] {
            [at] => self.reader.read(unquoted(fields.get(at)), turn),
            _ => self.reader.read_cells(schema.place.iter().map(|&at| fields.get(at)), turn),
        }?)
    }

    /// Whether we can be sure that this row has its board in the usual columns, although it has
    /// more or fewer fields than the first row.
    fn is_in_place(&self, Row { schema, fields, .. }: &Row<'_>) -> bool {
        let after = schema.end_of_place();
        // If the column after the board could pass for a cell, then a missing field would shift it
        // into the board unnoticed.
        let is_fenced = match schema.first_row.get(after).map_or("", String::as_str) {
            next if is_blank(next) => {
                schema.headings.get(after).is_none_or(|heading| is_blank(heading))
            }
            next => !self.is_cell(next),
        };
        let is_followed_by_a_cell = !is_blank(fields.get(after)) && self.is_cell(fields.get(after));
        fields.len() >= after
            && schema.played.iter().chain(&schema.turns).all(|&at| at < after)
            && (schema.place.len() == 1 || is_fenced && !is_followed_by_a_cell)
    }

    fn board(&self, texts: &[&str], turn: Option<Mark>) -> Result<MnkBoard, PositionError> {
        match texts {
            [whole] => self.reader.read(unquoted(whole), turn),
            cells => self.reader.read_cells(cells.iter().copied(), turn),
        }
    }
}

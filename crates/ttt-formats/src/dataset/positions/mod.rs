//! Reads files that have one position in each row, either in one column or with a column for each
//! cell.

mod places;
mod played;
mod turn;

use foldhash::HashMap;
use ttt_core::{Board, Mark, MnkBoard};
use ttt_text::echo;

use super::{
    FileError, RowError, Rows, Turn,
    fields::{is_blank, unquoted},
    schema::Row,
};
use crate::notation::{PositionError, PositionReader, cell::Cell};

pub use self::{played::PlayedMoves, turn::TurnEvidence};

/// This many texts of up to this many bytes are remembered, which is enough for 3x3.
const MOST_KNOWN: usize = 14_000;
const LONGEST_KNOWN: usize = 100;

/// Reads the position in each row of a file.
#[derive(Debug)]
pub struct Positions {
    reader: PositionReader,
    turn: Turn,
    /// What the rows so far have shown of whose move it is.
    pub evidence: TurnEvidence,
    /// Whether some row has a word for an empty square, so that a row of blanks is no board.
    spells_empty: bool,
    /// The classic boards that some texts were read as. A long file repeats the same few thousand.
    known: HashMap<Box<str>, Board>,
}

impl Positions {
    /// Makes a reader of rows.
    pub fn new(reader: PositionReader, turn: Turn) -> Self {
        let (evidence, known) = Default::default();
        Self { reader, turn, evidence, spells_empty: false, known }
    }

    /// Goes through a file before it is read, so that what a late row shows of whose move it is
    /// holds for the early ones too.
    pub fn survey(&mut self, mut rows: Rows<'_>) -> Result<(), FileError> {
        while self.turn == Turn::Unstated
            && let Some((_, row)) = rows.next(self)?
        {
            // A bad row is reported when it is read.
            let _ = row.map(|row| self.read(&row?));
            rows.records.skip_while(|line| self.known.contains_key(line))?;
        }
        self.evidence.has_assumed = false;
        self.evidence.column = None;
        self.known.clear();
        Ok(())
    }

    /// The position in this row.
    #[inline]
    pub fn read(&mut self, row: &Row<'_>) -> Result<MnkBoard, RowError> {
        // Only a whole board with no turn beside it is all that its row says.
        let text = match row.schema.place[..] {
            [at] if row.schema.turns.is_empty() && row.has_usual_width() => row.fields.get(at),
            _ => return self.read_anew(row),
        };
        if let Some(&board) = self.known.get(text) {
            return Ok(board.into());
        }
        let read = self.read_anew(row);
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        if let Ok(Ok(board)) = read.as_ref().map(|&position| position.try_into())
            && text.len() <= LONGEST_KNOWN
        {
            self.known.insert(text.into(), board);
        }
        read
    }

    fn read_anew(&mut self, row: &Row<'_>) -> Result<MnkBoard, RowError> {
        let mut cells = row.schema.place.iter().map(|&at| row.fields.get(at));
        if !self.spells_empty {
            self.spells_empty = cells.len() > 1 && self.spells_empty(cells);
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
    fn read_marks(&self, row: &Row<'_>) -> Result<MnkBoard, RowError> {
        self.read_with(row, Some(Mark::X))
            .or_else(|error| self.read_with(row, Some(Mark::O)).map_err(|_| error))
    }

    fn read_with(&self, row: &Row<'_>, turn: Option<Mark>) -> Result<MnkBoard, RowError> {
        let Row { schema, fields, text, .. } = row;
        // In a row with more or fewer fields, cells may have shifted unnoticed, but a whole board can't.
        let is_in_place = || {
            schema.place.len() == 1
                && fields.len() > schema.place[0]
                && schema.played.iter().chain(&schema.turns).all(|&at| at < schema.place[0])
        };
        if !row.has_usual_width() && !is_in_place() {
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

    fn spells_empty<'a>(&self, cells: impl IntoIterator<Item = &'a str>) -> bool {
        cells.into_iter().any(|text| !is_blank(text) && self.reader.cell(text) == Cell::Empty)
    }

    fn board(&self, texts: &[&str], turn: Option<Mark>) -> Result<MnkBoard, PositionError> {
        match texts {
            [whole] => self.reader.read(unquoted(whole), turn),
            cells => self.reader.read_cells(cells.iter().copied(), turn),
        }
    }
}

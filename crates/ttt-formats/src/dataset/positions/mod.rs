//! A position to a row: whole in one column, or with a column for each cell.

mod candidates;

use std::io::Read;

use anyhow::{Result, bail, ensure};
use ttt_core::{Mark, MnkBoard, Position};

use super::{
    Row, Rows, Subject,
    columns::{TURN_HEADINGS, find_heading},
    fields::{Format, is_blank, is_word, unquoted},
};
use crate::{
    notation::{
        cell::Cell,
        position::{PositionError, PositionReader},
    },
    text::echo,
};

/// Headings with one of these in them may say whose move it is, or who has just moved.
const PLAYER_WORDS: [&str; 4] = ["player", "turn", "side", "mark"];

pub struct Positions {
    reader: PositionReader,
    turn: Turn,
}

/// Where it says whose move it is.
#[derive(Clone, Copy)]
enum Turn {
    Same(Option<Mark>),
    /// `is_sure` once a flag has named it, or it has held a letter X or O. Until then it may turn out
    /// to count the moves, or to hold names.
    Column {
        at: usize,
        is_sure: bool,
    },
}

impl Positions {
    pub fn new(reader: PositionReader, turn: Option<Mark>) -> Self {
        Self { reader, turn: Turn::Same(turn) }
    }

    /// Finds the column that says whose move it is. Tells of it, or of one that might.
    pub fn settle_turn(&mut self, rows: &Rows<impl Read>) -> Option<String> {
        let schema = rows.schema();
        if let Turn::Same(Some(_)) = self.turn {
            return None;
        }
        let first = |at: usize| schema.first.get(at).map_or("", String::as_str);
        let (mut headed, is_sure) = (
            TURN_HEADINGS.iter().filter_map(|name| find_heading(&schema.headings, name)),
            schema.turn.is_some(),
        );
        let marked = schema.turn.or(headed.clone().find(|&at| self.mark(first(at)).is_some()));
        let could_tell = |&at: &usize| {
            let is_headed_so = |heading: &String| {
                PLAYER_WORDS.iter().any(|word| heading.to_lowercase().contains(word))
            };
            !schema.place.contains(&at)
                && self.mark(first(at)).is_some()
                && schema
                    .headings
                    .get(at)
                    .map_or(schema.place.len() == 1 && is_word(first(at)), is_headed_so)
        };
        let note = match marked {
            Some(at) => Some(format!("the turn is in {}", schema.describe(&[at]))),
            None => (0..schema.first.len()).find(could_tell).map(|at| {
                format!(
                    "if {} says whose move it is, give --turn {}",
                    schema.describe(&[at]),
                    at + 1
                )
            }),
        };
        if let Some(at) = marked.or_else(|| headed.next()) {
            self.turn = Turn::Column { at, is_sure };
        }
        note
    }

    #[inline]
    pub fn read(&mut self, row: Row<'_>) -> Result<MnkBoard> {
        let Row { schema, fields, text } = row;
        if !schema.has_width_of(fields) && !self.is_in_place(row) {
            // In a file of bare boards, one may be spelled in another way.
            let is_bare = schema.first.len() == schema.place.len();
            match self.board(&[text], self.turn(row)?) {
                Ok(board) if is_bare => return Ok(board),
                Err(error) if is_bare && error.is_board() => return Err(error.into()),
                _ => bail!(schema.wrong_width(fields)),
            }
        }
        ensure!(
            !row.is_named_blank() || schema.names_blanks(),
            "there is no board in `{}`",
            echo::short(text)
        );
        let read = |turn| match schema.place[..] {
            [at] => self.reader.read(unquoted(fields.get(at)), turn),
            _ => self.reader.read_cells(schema.place.iter().map(|&at| fields.get(at)), turn),
        };
        let Turn::Column { at, is_sure } = self.turn else {
            return Ok(
                read(self.turn(row)?).or_else(|error| self.among_other_fields(row).ok_or(error))?
            );
        };
        // Objects may have either key, and only in later lines.
        let is_filled = |&at: &usize| !is_blank(fields.get(at));
        let others =
            TURN_HEADINGS.iter().filter(|_| !is_sure && schema.format == Format::JsonLines);
        let at = others
            .filter_map(|name| find_heading(&schema.headings, name))
            .find(is_filled)
            .unwrap_or(at);
        let (mark, letter) = (self.mark(fields.get(at)), Cell::read(fields.get(at), None));
        if mark.is_some() || !is_sure {
            let is_over = |board: &MnkBoard| mark.is_none() && board.is_over();
            let board =
                read(mark).or_else(|error| read(Some(Mark::X)).ok().filter(is_over).ok_or(error));
            match (mark, letter) {
                (_, Cell::Mark(_)) => self.turn = Turn::Column { at, is_sure: true },
                (None, Cell::Number(_)) => self.turn = Turn::Same(None),
                _ => {}
            }
            return Ok(board?);
        }
        // The marks may tell without it.
        match (read(Some(Mark::X)), read(Some(Mark::O))) {
            (Ok(x), Ok(o)) if x != o && x.outcome().is_none() => {
                bail!(
                    "`{}` in {} does not say whose move it is",
                    echo::short(fields.get(at)),
                    schema.describe(&[at])
                )
            }
            (x, o) => Ok(x.or(o)?),
        }
    }

    /// In a file with a board to a line, some lines may have a note too.
    fn among_other_fields(&self, row: Row<'_>) -> Option<MnkBoard> {
        let mut fields = row
            .text
            .split([',', ';', '\t'])
            .filter(|text| row.schema.format == Format::Line && is_word(text));
        fields.find_map(|text| self.board(&[text], self.turn(row).ok()?).ok())
    }

    fn turn(&self, row: Row<'_>) -> Result<Option<Mark>> {
        match self.turn {
            Turn::Same(turn) => Ok(turn),
            Turn::Column { .. } => bail!(row.schema.wrong_width(row.fields)),
        }
    }

    /// Whether a row with more or fewer fields than the first surely has its board where that had.
    fn is_in_place(&self, Row { schema, fields, .. }: Row<'_>) -> bool {
        let after = schema.end_of_place();
        let is_shown = |text: &str| !is_blank(text) && self.has_cell(text);
        let is_last = |at: Option<usize>| at.is_none_or(|at| at < after);
        let turn = if let Turn::Column { at, .. } = self.turn { Some(at) } else { None };
        let is_fenced = match schema.first.get(after) {
            Some(next) if is_blank(next) => {
                schema.headings.get(after).is_none_or(|it| is_blank(it))
            }
            next => !next.is_some_and(|next| is_shown(next)),
        };
        fields.len() >= after
            && is_last(turn)
            && is_last(schema.played)
            && (schema.place.len() == 1 || is_fenced && !is_shown(fields.get(after)))
    }

    fn mark(&self, text: &str) -> Option<Mark> {
        match (self.reader.cell(text), Cell::read(text, None)) {
            (Cell::Mark(mark), _) | (_, Cell::Mark(mark)) => Some(mark),
            _ => None,
        }
    }

    fn board(&self, texts: &[&str], turn: Option<Mark>) -> Result<MnkBoard, PositionError> {
        match texts {
            [whole] => self.reader.read(unquoted(whole), turn),
            cells => self.reader.read_cells(cells.iter().copied(), turn),
        }
    }
}

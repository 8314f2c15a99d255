//! A position in any spelling.

mod marks;
pub mod ultimate;

use ttt_core::{Mark, MnkBoard, Square, variant::Playable};
use ttt_text::echo;

use self::marks::Marks;
use super::{
    Codes, PartialRules, PositionError, caption,
    cell::{Cell, bare},
    grid::blocks,
    layout::is_bare,
};

/// Reads positions, using the rules and the cell codes that were asked for.
#[derive(Debug)]
pub struct PositionReader {
    pub(crate) rules: PartialRules,
    pub(crate) codes: Option<Codes>,
}

impl PositionReader {
    /// A reader for these rules, with the codes for cells if there are any.
    pub fn new(rules: PartialRules, codes: Option<Codes>) -> Self {
        Self { rules, codes }
    }

    /// How many cells a position has when it is written without rows, and so can't show its own
    /// size.
    pub(crate) fn area(&self) -> usize {
        let (width, height) = self.rules.size();
        usize::from(width * height)
    }

    #[inline]
    pub(crate) fn cell(&self, text: &str) -> Cell {
        Cell::read(text, self.codes.as_ref())
    }

    /// The position in a text, which may end in the mark whose turn it is.
    #[inline]
    pub(crate) fn read(&self, text: &str, turn: Option<Mark>) -> Result<MnkBoard, PositionError> {
        if let Some(board) = self.read_plain(text) {
            return if turn.is_none() { Ok(board) } else { self.position(Marks::of(board), turn) };
        } else if blocks::is_drawn_in_blocks(text) {
            return Err(PositionError::Blocks);
        }
        self.read_captioned(text, turn, |marks, turn| self.position(marks, turn))
    }

    /// Takes back the move on `played`, if that square has a mark.
    pub(crate) fn take_back(
        &self,
        after: MnkBoard,
        played: Square,
    ) -> Option<Result<MnkBoard, PositionError>> {
        let Marks { size, x, o } = Marks::of(after);
        let marks = Marks { size, x: x.without(played), o: o.without(played) };
        Some(self.position(marks, Some(after.get(played)?)))
    }

    /// The position with a text for each cell, in reading order, on a board of the expected size.
    #[inline]
    pub(crate) fn read_cells<'a>(
        &self,
        texts: impl Iterator<Item = &'a str>,
        turn: Option<Mark>,
    ) -> Result<MnkBoard, PositionError> {
        let mut marks = Marks::new(self.rules.size());
        for (square, text) in self.rules.on(marks.size)?.squares().iter().zip(texts) {
            match self.cell(text) {
                Cell::Mark(mark) => marks.add(mark, square),
                Cell::Empty => {}
                Cell::Number(_) => return Err(PositionError::Numbers),
                Cell::Other => return Err(PositionError::Cell(echo::short(bare(text)))),
            }
        }
        self.position(marks, turn)
    }

    /// A fast path for our own notation, as in `X../.O./...`.
    #[inline]
    fn read_plain(&self, text: &str) -> Option<MnkBoard> {
        let size = match (self.rules.board, text.bytes().position(|byte| byte == b'/')) {
            (None, Some(width)) => {
                (width.try_into().ok()?, ((text.len() + 1) / (width + 1)).try_into().ok()?)
            }
            _ => self.rules.size(),
        };
        MnkBoard::parse(text, self.rules.on(size).ok().filter(|_| self.codes.is_none())?).ok()
    }

    /// Makes a position of the marks. If `turn` is given, it decides who moved first. In a finished
    /// game either mark is accepted as the turn, because people write both.
    #[inline]
    fn position(&self, marks: Marks, turn: Option<Mark>) -> Result<MnkBoard, PositionError> {
        let Marks { size, x, o } = marks;
        let rules = self.rules.on(size)?;
        let begun_by = |first| MnkBoard::from_marks(rules.with_first(first), x, o);
        let Some(turn) = turn else {
            return begun_by(rules.first()).map_err(|error| match error {
                _ if begun_by(Mark::O).is_ok() => PositionError::OStarted,
                error => PositionError::Impossible(error),
            });
        };
        let likelier = if o.len() > x.len() { Mark::O } else { Mark::X };
        let firsts = [likelier, !likelier].map(|first| self.rules.first.unwrap_or(first));
        let fits = |board: &MnkBoard| board.turn() == turn || board.outcome().is_some();
        match firsts.into_iter().filter_map(|first| begun_by(first).ok()).find(fits) {
            Some(board) => Ok(board),
            None => Err(begun_by(firsts[0])
                .map_or_else(PositionError::Impossible, |_| PositionError::Turn(turn))),
        }
    }

    /// Reads a board of either game, with any captions around it and any mark to move after it.
    fn read_captioned<P: Playable>(
        &self,
        text: &str,
        turn: Option<Mark>,
        make_position: impl Fn(Marks, Option<Mark>) -> Result<P, PositionError>,
    ) -> Result<P, PositionError> {
        let (board, captions) = caption::split(text);
        let (marks, stated_turn) = self.read_marks_and_turn(&board)?;
        let stated_turn = stated_turn.or(caption::turn(&captions));
        if let Some(turn) = turn.filter(|&turn| stated_turn == Some(!turn)) {
            return Err(PositionError::Turn(turn));
        }
        let position = make_position(marks, turn.or(stated_turn))?;
        let is_wrong = caption::contradicts(&captions, position.outcome());
        if is_wrong { Err(PositionError::Caption) } else { Ok(position) }
    }

    /// Reads the marks, and the mark to move if that follows them, as in `XX./OO./... O`.
    fn read_marks_and_turn(&self, text: &str) -> Result<(Marks, Option<Mark>), PositionError> {
        let whole = self.read_marks(text);
        let is_a_board = matches!(whole, Ok(_) | Err(PositionError::TwoReadings(..)));
        // A last mark that completes the board is a cell. One that follows a list can't be.
        if let Some((rest, word)) = text.trim_end().rsplit_once(char::is_whitespace)
            && let Cell::Mark(turn) = Cell::read(word, None)
            && (!is_a_board || rest.trim_end().ends_with([']', ')']))
            && !could_go_on(rest)
            && let Ok(marks) = self.read_marks(rest)
        {
            return Ok((marks, Some(turn)));
        }
        Ok((whole?, None))
    }
}

/// Whether a mark after this text could be one more cell, because spaces or commas stand between the
/// cells, or one more row, because blanks are the empty squares.
fn could_go_on(text: &str) -> bool {
    let is_spaced = !text.contains(['/', '\n', ']', ',']) && text.split_whitespace().count() >= 9;
    is_spaced || text.ends_with(',') || is_bare(text)
}

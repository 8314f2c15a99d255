//! A position in any spelling.

use ttt_core::{Mark, MnkBoard, Square, variant::Playable};
use ttt_text::echo;

use super::{
    Codes, PartialRules, PositionError, caption,
    cell::{Cell, bare},
    grid::blocks,
    layout::is_bare,
    marks::{Marks, MarksReader},
};

/// Reads positions, using the rules and the cell codes that were asked for.
#[derive(Debug)]
pub struct PositionReader {
    flags: PartialRules,
    codes: Option<Codes>,
}

impl PositionReader {
    /// A reader for these rules, with the codes for cells if there are any.
    pub fn new(flags: PartialRules, codes: Option<Codes>) -> Self {
        Self { flags, codes }
    }

    /// How many cells a position has when it is written without rows, and so can't show its own
    /// size.
    pub(crate) fn area(&self) -> usize {
        let (width, height) = self.flags.size();
        usize::from(width * height)
    }

    pub(crate) fn flags(&self) -> PartialRules {
        self.flags
    }

    pub(crate) fn codes(&self) -> Option<&Codes> {
        self.codes.as_ref()
    }

    #[inline]
    pub(crate) fn cell(&self, text: &str) -> Cell {
        Cell::read(text, self.codes.as_ref())
    }

    /// The position in a text, which may end in the mark whose turn it is.
    #[inline]
    pub fn read(&self, text: &str, turn: Option<Mark>) -> Result<MnkBoard, PositionError> {
        if let Some(board) = self.read_plain(text) {
            return if turn.is_none() { Ok(board) } else { self.position(Marks::of(board), turn) };
        } else if blocks::is_drawn_in_blocks(text) {
            return Err(PositionError::Blocks);
        }
        let reader = MarksReader { size: self.flags.board, codes: self.codes() };
        let read_marks = |board: &str| reader.read(board);
        read_captioned(text, turn, read_marks, |marks, turn| self.position(marks, turn))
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
        let mut marks = Marks::new(self.flags.size());
        for (square, text) in self.flags.on(marks.size.0, marks.size.1)?.squares().iter().zip(texts)
        {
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
        let (width, height) = match (self.flags.board, text.bytes().position(|byte| byte == b'/')) {
            (None, Some(width)) => {
                (width.try_into().ok()?, ((text.len() + 1) / (width + 1)).try_into().ok()?)
            }
            _ => self.flags.size(),
        };
        let rules = self.flags.on(width, height).ok().filter(|_| self.codes.is_none())?;
        MnkBoard::parse(text, rules).ok()
    }

    /// Makes a position of the marks. If `turn` is given, it decides who moved first. In a finished
    /// game either mark is accepted as the turn, because people write both.
    #[inline]
    fn position(
        &self,
        Marks { size, x, o }: Marks,
        turn: Option<Mark>,
    ) -> Result<MnkBoard, PositionError> {
        let rules = self.flags.on(size.0, size.1)?;
        let begun_by = |first| MnkBoard::from_marks(rules.with_first(first), x, o);
        let Some(turn) = turn else {
            return begun_by(rules.first()).map_err(|error| match error {
                _ if begun_by(Mark::O).is_ok() => PositionError::OStarted,
                error => PositionError::Impossible(error),
            });
        };
        let likelier = if o.len() > x.len() { Mark::O } else { Mark::X };
        let firsts = [likelier, likelier.opponent()].map(|first| self.flags.first.unwrap_or(first));
        let fits = |board: &MnkBoard| board.turn() == turn || board.outcome().is_some();
        match firsts.into_iter().filter_map(|first| begun_by(first).ok()).find(fits) {
            Some(board) => Ok(board),
            None => Err(begun_by(firsts[0])
                .map_or_else(PositionError::Impossible, |_| PositionError::Turn(turn))),
        }
    }
}

/// Reads a board of either game, with any captions around it and any mark to move after it.
pub(super) fn read_captioned<M, P: Playable>(
    text: &str,
    turn: Option<Mark>,
    read_marks: impl Fn(&str) -> Result<M, PositionError>,
    make_position: impl Fn(M, Option<Mark>) -> Result<P, PositionError>,
) -> Result<P, PositionError> {
    let (board, captions) = caption::split(text);
    let whole = read_marks(&board);
    // A last mark that completes the board is a cell. One that follows a list can't be.
    let is_whole = matches!(whole, Ok(_) | Err(PositionError::TwoReadings(..)));
    let split =
        split_turn(&board).filter(|(rest, _)| !is_whole || rest.trim_end().ends_with([']', ')']));
    let split = split.and_then(|(rest, said)| Some((read_marks(rest).ok()?, Some(said))));
    let (marks, said) = split.map_or_else(|| whole.map(|marks| (marks, None)), Ok)?;
    let said = said.or(caption::turn(&captions));
    if let Some(turn) = turn.filter(|&turn| said == Some(!turn)) {
        return Err(PositionError::Turn(turn));
    }
    let position = make_position(marks, turn.or(said))?;
    let is_wrong = caption::contradicts(&captions, position.outcome());
    if is_wrong { Err(PositionError::Caption) } else { Ok(position) }
}

/// Splits the mark to move off the end of a text such as `XX./OO./... O`. If the cells are
/// separated by spaces or commas, a last mark is just one more field, and is not split off.
fn split_turn(text: &str) -> Option<(&str, Mark)> {
    let (rest, word) = text.trim_end().rsplit_once(char::is_whitespace)?;
    let Cell::Mark(mark) = Cell::read(word, None) else { return None };
    let is_spaced =
        !rest.contains(['/', '\n', ']', ',']) && rest.split_whitespace().nth(8).is_some();
    // Where blanks are the empty squares, a last line with one mark may be a row.
    (!is_spaced && !is_bare(rest) && !rest.ends_with(',')).then_some((rest, mark))
}

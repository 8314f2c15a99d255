//! Finds the marks in a text. Every way to cut it into cells is a candidate, those that make no
//! board are dropped, and those that are left must agree.

use itertools::Itertools;
use ttt_core::{Mark, MnkBoard, Position, Rules, Square, SquareSet};
use ttt_text::echo;

use super::PositionReader;
use crate::notation::{
    PositionError, Style,
    cell::{Cell, bare},
    grid::{self, Cut, Drawing, Labels, blocks},
    layout,
    rules::{Size, size_of},
    square::Written,
};

/// The marks on a board, before it is known whether a game can reach them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Marks {
    pub size: Size,
    pub x: SquareSet,
    pub o: SquareSet,
}

impl Marks {
    pub const fn new(size: Size) -> Self {
        Self { size, x: SquareSet::EMPTY, o: SquareSet::EMPTY }
    }

    pub fn of(board: MnkBoard) -> Self {
        Self { size: size_of(board.rules()), x: board.marks(Mark::X), o: board.marks(Mark::O) }
    }

    pub fn to_text(self) -> String {
        let cell = |square| match (self.x.contains(square), self.o.contains(square)) {
            (true, _) => 'X',
            (_, true) => 'O',
            _ => '.',
        };
        let row = |row| (0..self.size.0).filter_map(move |column| Square::new(column, row));
        (0..self.size.1).map(|at| row(at).map(cell).format("")).join("/")
    }

    #[inline]
    pub fn add(&mut self, mark: Mark, square: Square) {
        *(if mark == Mark::X { &mut self.x } else { &mut self.o }) |= square.into();
    }

    /// Mirrors and transposes the marks, so that they are on the squares that the drawing's labels
    /// name.
    fn turned(self, [across, down]: [Option<Labels>; 2]) -> Self {
        let (width, height) = self.size;
        // Our letters name columns, so a drawing with letters down its side is transposed.
        let has_letters = |labels: Option<Labels>| labels.is_some_and(|labels| labels.are_letters);
        let is_flipped = has_letters(down) && !has_letters(across);
        let along = |labels: Option<Labels>, length: u8, at: u8| {
            if labels.is_some_and(|labels| labels.are_reversed) { length - 1 - at } else { at }
        };
        let moved = |square: Square| {
            let (column, row) =
                (along(across, width, square.column()), along(down, height, square.row()));
            if is_flipped { Square::new(row, column) } else { Square::new(column, row) }
        };
        let [x, o] = [self.x, self.o].map(|marks| marks.iter().filter_map(moved).collect());
        Self { size: if is_flipped { (height, width) } else { self.size }, x, o }
    }
}

/// The marks that one cut gives, and what there is to doubt about that cut.
struct Reading {
    marks: Marks,
    has_one_margin: bool,
    could_be_blocks: bool,
}

impl PositionReader {
    pub(super) fn read_marks(&self, text: &str) -> Result<Marks, PositionError> {
        match self.agreed_marks(text) {
            Err(error) if self.rules.ultimate => {
                self.agreed_marks(&blocks::without_bars(text)).or(Err(error))
            }
            read => read,
        }
    }

    fn agreed_marks(&self, text: &str) -> Result<Marks, PositionError> {
        let mut readings = self.readings(text)?;
        let (width, height) = readings[0].marks.size;
        let is_list = usize::from(width) == self.area() && text.contains(['[', '(']);
        // Unless its size is given, a board that can be square is taken to be square.
        let is_square = |Reading { marks, has_one_margin, .. }: &Reading| {
            marks.size.0 == marks.size.1 && !has_one_margin
        };
        if let Some(size) = self.rules.board {
            readings.retain(|reading| reading.marks.size == size);
        } else if readings.iter().any(is_square) {
            readings.retain(is_square);
        } else if layout::is_bare(text) {
            return Err(self.wrong_shape());
        } else if is_list && !grid::has_bars(text) {
            return Err(PositionError::List(height.into()));
        }
        let first = readings.first().ok_or(PositionError::OtherSize(width, height))?;
        match readings.iter().find(|other| other.marks != first.marks) {
            Some(other) => {
                Err(PositionError::TwoReadings(first.marks.to_text(), other.marks.to_text()))
            }
            None if first.could_be_blocks && self.rules.board.is_none() => {
                Err(PositionError::MayBeBlocks(first.marks.size.0, first.marks.size.1))
            }
            None => Ok(first.marks),
        }
    }

    /// Reads each cut that makes a board. If none does, this gives the most telling reason.
    fn readings(&self, text: &str) -> Result<Vec<Reading>, PositionError> {
        let read = |cut: Cut<'_>| {
            let marks = self.place_marks(&cut)?.turned(cut.labels);
            let could_be_blocks = blocks::could_hide_blocks(&cut, text);
            Ok(Reading { marks, has_one_margin: cut.has_one_margin, could_be_blocks })
        };
        let mut results = Vec::new();
        // Bars show that a text is a drawing, and one that is all cells has no frame or labels.
        if !(grid::has_bars(text) || grid::has_bracketed_rows(text) && self.codes.is_none()) {
            results.extend(layout::cuts(text).into_iter().map(read));
        }
        if !results.iter().any(Result::is_ok) {
            let width = self.rules.board.map(|(width, _)| width.into());
            for drawing in Drawing::all(grid::plain_lines(text)) {
                results.extend(grid::cuts(&drawing, width).into_iter().map(read));
            }
        }
        let (mut readings, errors): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
        if readings.is_empty() {
            let vagueness = |error: &PositionError| match error {
                PositionError::Cell(_) | PositionError::Numbers => 0,
                PositionError::Shape(..) => 2,
                _ => 1,
            };
            return Err(errors.into_iter().min_by_key(vagueness).unwrap_or(self.wrong_shape()));
        }
        // Blanks that were lost from the ends of the lines can leave one more way to read them.
        readings.extend(layout::spaced_and_trimmed(text).and_then(|cut| read(cut).ok()));
        Ok(readings)
    }

    fn wrong_shape(&self) -> PositionError {
        let (width, height) = self.rules.size();
        PositionError::Shape(width, height)
    }

    fn size_of(&self, Cut { rows, .. }: &Cut<'_>) -> Result<Size, PositionError> {
        let cells = rows.iter().flatten().count();
        let are_cells = rows.iter().flatten().all(|text| self.cell(text) != Cell::Other);
        let side = cells.isqrt();
        let is_square = side * side == cells && [1, side].contains(&rows.len());
        let [width, height] =
            [cells / rows.len().max(1), rows.len()].map(|length| u8::try_from(length).unwrap_or(0));
        if rows.len() == 1 && cells == self.area() {
            Ok(self.rules.size())
        } else if Rules::new(width, height).is_ok()
            && rows.iter().map(Vec::len).all_equal()
            && (are_cells || width == height || (width, height) == self.rules.size())
        {
            Ok((width, height))
        } else if are_cells && is_square && side > Rules::GOMOKU.width().into() {
            Err(PositionError::TooLarge(side))
        } else if are_cells && rows.len() == 1 && cells > 3 {
            Err(PositionError::CellCount(cells, self.area()))
        } else {
            Err(self.wrong_shape())
        }
    }

    /// Puts the marks on their squares. Numbers count as empty squares if every empty square has its
    /// own number, in one style.
    fn place_marks(&self, cut: &Cut<'_>) -> Result<Marks, PositionError> {
        let mut marks = Marks::new(self.size_of(cut)?);
        let rules = Rules::new(marks.size.0, marks.size.1)?;
        let (mut numbered, mut empty) = (Vec::<(_, Option<usize>)>::new(), Vec::new());
        for (square, &text) in rules.squares().iter().zip(cut.rows.iter().flatten()) {
            match self.cell(text) {
                Cell::Mark(mark) => marks.add(mark, square),
                Cell::Number(number) => numbered.push((square, number.to_string().parse().ok())),
                Cell::Empty => empty.push(text),
                Cell::Other => return Err(PositionError::Cell(echo::short(bare(text)))),
            }
        }
        // Where other empty squares look different, a space only stands between cells, and a row of
        // dashes is a rule.
        let has_rule = cut.rows.iter().any(|row| row.iter().all(|&text| text == "-"));
        if !empty.iter().all_equal() && !cut.has_separators && (has_rule || empty.contains(&" ")) {
            return Err(self.wrong_shape());
        }
        let are_own = |style: Style| {
            let square_of = |number| style.square(Written::Number(number), rules).ok();
            numbered.iter().all(|&(square, number)| number.and_then(square_of) == Some(square))
        };
        // With no separators, a single `0` could be a mistyped O.
        let could_be_o = numbered.len() == 1 && !cut.has_separators;
        let is_clear = are_own(Style::From1)
            || !could_be_o && [Style::From0, Style::Numpad].into_iter().any(are_own);
        let is_clear = is_clear && (numbered.is_empty() || empty.is_empty());
        if is_clear { Ok(marks) } else { Err(PositionError::Numbers) }
    }
}

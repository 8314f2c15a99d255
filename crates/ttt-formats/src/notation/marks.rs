//! Finds the marks in a text. Every way to cut it into cells is a candidate, those that make no
//! board are dropped, and those that are left must agree.

use ttt_core::{Mark, MnkBoard, Position, Rules, Square, SquareSet};
use ttt_text::echo;

use super::{
    Codes, PositionError, Style,
    cell::{Cell, bare},
    grid::{self, Cut, Drawing, Labels},
    layout,
    square::Written,
};

/// A width and a height.
pub type Size = (u8, u8);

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
        let size = (board.rules().width(), board.rules().height());
        Self { size, x: board.marks(Mark::X), o: board.marks(Mark::O) }
    }

    pub fn to_text(self) -> String {
        let cell = |square| match (self.x.contains(square), self.o.contains(square)) {
            (true, _) => 'X',
            (_, true) => 'O',
            _ => '.',
        };
        let row = |row| (0..self.size.0).filter_map(|at| Square::new(at, row)).map(cell).collect();
        (0..self.size.1).map(row).collect::<Vec<String>>().join("/")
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

/// Reads marks, with the size and the codes for cells if those were given.
pub struct MarksReader<'a> {
    pub size: Option<Size>,
    pub codes: Option<&'a Codes>,
}

impl MarksReader<'_> {
    /// The size of a board that is written without rows.
    fn usual_size(&self) -> Size {
        self.size.unwrap_or((3, 3))
    }

    pub fn read(&self, text: &str) -> Result<Marks, PositionError> {
        let (width, height) = self.usual_size();
        let mut refusal = PositionError::Shape(width, height);
        let mut boards = Vec::new();
        // Bars show that a text is a drawing, and one that is all cells has no frame or labels.
        if !(grid::has_bars(text) || grid::has_bracketed_rows(text) && self.codes.is_none()) {
            boards = self.boards(layout::cuts(text), &mut refusal);
        }
        if boards.is_empty() {
            for drawing in Drawing::all(grid::plain_lines(text)) {
                let cuts = grid::cuts(&drawing, self.size.map(|_| width.into()));
                boards.extend(self.boards(cuts, &mut refusal));
            }
        }
        let (Marks { size: any, .. }, _) = *boards.first().ok_or(refusal.clone())?;
        // Blanks that were lost from the ends of the lines can leave one more way to read them.
        boards.extend(self.boards(Vec::from_iter(layout::spaced_and_trimmed(text)), &mut refusal));

        // Unless its size is given, a board that can be square is taken to be square.
        let is_square = |(marks, has_one_margin): &(Marks, bool)| {
            marks.size.0 == marks.size.1 && !has_one_margin
        };
        if let Some(size) = self.size {
            boards.retain(|(marks, _)| marks.size == size);
        } else if boards.iter().any(is_square) {
            boards.retain(is_square);
        } else if layout::is_bare(text) {
            return Err(PositionError::Shape(width, height));
        } else if any.0 == width * height && text.contains(['[', '(']) && !grid::has_bars(text) {
            return Err(PositionError::List(any.1.into()));
        }
        let (first, _) = *boards.first().ok_or(PositionError::OtherSize(any.0, any.1))?;
        match boards.iter().find(|(marks, _)| *marks != first) {
            Some((other, _)) => Err(PositionError::TwoReadings(first.to_text(), other.to_text())),
            None => Ok(first),
        }
    }

    /// The board of each cut that makes one, and whether that cut has only one margin. `refusal`
    /// keeps the most telling reason why a cut made none.
    fn boards(&self, cuts: Vec<Cut<'_>>, refusal: &mut PositionError) -> Vec<(Marks, bool)> {
        let mut boards = Vec::new();
        for cut in cuts {
            match (self.size_of(&cut).and_then(|size| self.place_marks(size, &cut)), &refusal) {
                (Ok(marks), _) => boards.push((marks.turned(cut.labels), cut.has_one_margin)),
                (Err(PositionError::Shape(..)), _)
                | (_, PositionError::Cell(_) | PositionError::Numbers) => {}
                (Err(error @ (PositionError::Cell(_) | PositionError::Numbers)), _)
                | (Err(error), PositionError::Shape(..)) => *refusal = error,
                _ => {}
            }
        }
        boards
    }

    fn size_of(&self, Cut { rows, .. }: &Cut<'_>) -> Result<Size, PositionError> {
        let (width, height) = self.usual_size();
        let (area, cells) = (usize::from(width * height), rows.iter().map(Vec::len).sum::<usize>());
        let are_cells =
            rows.iter().flatten().all(|text| Cell::read(text, self.codes) != Cell::Other);
        let side = cells.isqrt();
        let is_square = side * side == cells && [1, side].contains(&rows.len());
        let [across, down] =
            [cells / rows.len().max(1), rows.len()].map(|length| u8::try_from(length).unwrap_or(0));
        if rows.len() == 1 && cells == area {
            Ok((width, height))
        } else if Rules::new(across, down).is_ok()
            && rows.iter().all(|row| row.len() == usize::from(across))
            && (are_cells || across == down || (across, down) == (width, height))
        {
            Ok((across, down))
        } else if are_cells && is_square && side > Rules::GOMOKU.width().into() {
            Err(PositionError::TooLarge(side))
        } else if are_cells && rows.len() == 1 && cells > 3 {
            Err(PositionError::CellCount(cells, area))
        } else {
            Err(PositionError::Shape(width, height))
        }
    }

    /// Puts the marks on their squares. Numbers count as empty squares if every empty square has its
    /// own number, in one style.
    fn place_marks(&self, size: Size, cut: &Cut<'_>) -> Result<Marks, PositionError> {
        let rules = Rules::new(size.0, size.1)?;
        let mut marks = Marks::new(size);
        let (mut numbered, mut empty) = (Vec::<(_, Option<usize>)>::new(), Vec::new());
        for (square, &text) in rules.squares().iter().zip(cut.rows.iter().flatten()) {
            match Cell::read(text, self.codes) {
                Cell::Mark(mark) => marks.add(mark, square),
                Cell::Number(number) => numbered.push((square, number.to_string().parse().ok())),
                Cell::Empty => empty.push(text),
                Cell::Other => return Err(PositionError::Cell(echo::short(bare(text)))),
            }
        }
        // Where other empty squares look different, a space only stands between cells, and a row of
        // dashes is a rule.
        let has_rule = cut.rows.iter().any(|row| row.iter().all(|&text| text == "-"));
        let is_mixed = empty.iter().any(|text| *text != empty[0]);
        if is_mixed && !cut.has_separators && (has_rule || empty.contains(&" ")) {
            return Err(PositionError::Shape(size.0, size.1));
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

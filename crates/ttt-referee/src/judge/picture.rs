//! A board in a program's output. Prompts and labels are ignored: a board is marks on a lattice.

use std::{cell::OnceCell, ops::Range};

use itertools::{Itertools, iproduct};
use ttt_core::{Mark, Position, Rules, Square, SquareSet};

/// What two players' marks are usually drawn as.
pub const GLYPHS: [Glyphs; 3] = [['X', 'O'], ['X', '0'], ['1', '2']];
/// If a program prints more lines than this between two questions, we read only the last ones.
const MOST_LINES: usize = 300;
const TAB_WIDTH: usize = 8;
/// This follows some symbols to make emoji of them, and is not drawn itself.
const EMOJI_STYLE: char = '\u{fe0f}';
/// This stands for each letter of a word. No mark is in lower case.
const HIDDEN: char = 'w';

/// A loop over these is unrolled, which one over a set of squares can't be.
const SQUARES: [Square; 9] = {
    use Square as S;
    [S::A1, S::B1, S::C1, S::A2, S::B2, S::C2, S::A3, S::B3, S::C3]
};

/// What may stand between two cells of a row.
const BARS: [char; 4] = ['|', '│', '║', '┃'];

/// The characters that are drawn for X and for O.
pub type Glyphs = [char; 2];

/// The marks on a drawn board. Unlike a position, it may break the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picture {
    pub x: SquareSet,
    pub o: SquareSet,
}

impl Picture {
    pub fn of(position: impl Position) -> Self {
        Self { x: position.marks(Mark::X), o: position.marks(Mark::O) }
    }

    pub const fn marks(self, mark: Mark) -> SquareSet {
        match mark {
            Mark::X => self.x,
            Mark::O => self.o,
        }
    }

    pub fn get(self, square: Square) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| self.marks(mark).contains(square))
    }

    pub fn with(self, square: Square, mark: Mark) -> Self {
        match mark {
            Mark::X => Self { x: self.x.with(square), ..self },
            Mark::O => Self { o: self.o.with(square), ..self },
        }
    }

    pub const fn swapped(self) -> Self {
        Self { x: self.o, o: self.x }
    }

    pub fn taken(self) -> SquareSet {
        self.x | self.o
    }

    pub fn count(self) -> usize {
        self.taken().len()
    }

    /// The marks that `other` does not have.
    pub fn without(self, other: Self) -> Self {
        Self { x: self.x - other.x, o: self.o - other.o }
    }

    /// Whether it has every mark that `other` has.
    pub fn contains(self, other: Self) -> bool {
        other.without(self).count() == 0
    }

    pub fn has_line(self, mark: Mark) -> bool {
        self.marks(mark).len() >= 3
            && Rules::CLASSIC.lines().any(|line| line.is_subset(self.marks(mark)))
    }

    pub fn is_over(self) -> bool {
        self.taken() == Rules::CLASSIC.squares() || self.has_line(Mark::X) || self.has_line(Mark::O)
    }
}

/// A line of the screen, and a column in it.
type ScreenPoint = (usize, usize);

/// The output of one exchange, laid out as a terminal shows it.
pub struct ScreenText<'a> {
    pub lines: Vec<&'a str>,
    /// How many of them end in a line break.
    pub whole_lines: usize,
    /// The same lines in capitals, with tabs expanded and the letters of words hidden.
    cells: Vec<Vec<char>>,
    /// The same again, as [`Spacing::Squeezed`] has them.
    squeezed: OnceCell<Vec<Vec<char>>>,
}

/// How the columns of a line are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    #[default]
    AsDrawn,
    /// With only the last character of whatever stands between two bars. This straightens a board
    /// whose cells differ in width.
    Squeezed,
}

impl<'a> ScreenText<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lines: Vec<_> = text.lines().rev().take(MOST_LINES).collect();
        lines.reverse();
        let cells: Vec<_> = lines.iter().map(|line| cells_of(line)).collect();
        let whole_lines = lines.len().saturating_sub(usize::from(!text.ends_with('\n')));
        Self { lines, whole_lines, squeezed: OnceCell::new(), cells }
    }

    pub fn line_numbers(&self) -> Range<usize> {
        0..self.lines.len()
    }

    /// Each place that has this character, from the last.
    pub fn find(&self, spacing: Spacing, character: char) -> impl Iterator<Item = ScreenPoint> {
        let lines = self.cells(spacing).iter().enumerate();
        let places = lines.flat_map(|(line, cells)| (0..cells.len()).map(move |at| (line, at)));
        places.rev().filter(move |&place| self.at(spacing, place) == character)
    }

    /// The two marks, if this screen has more of just two letters or symbols than an earlier one.
    pub fn marks_added_since(&self, earlier: &Self) -> Option<Glyphs> {
        let [now, before] =
            [self, earlier].map(|screen| screen.cells.concat().into_iter().counts());
        let mut added = now.keys().copied().collect_vec();
        added.retain(|&mark| !mark.is_whitespace() && !mark.is_numeric() && mark != HIDDEN);
        added.retain(|mark| now.get(mark) > before.get(mark));
        added.sort_by_key(|&mark| (mark != 'X', mark == 'O', mark));
        added.try_into().ok()
    }

    fn cells(&self, spacing: Spacing) -> &[Vec<char>] {
        let squeeze = || self.cells.iter().map(|line| squeezed(line)).collect();
        if spacing == Spacing::AsDrawn { &self.cells } else { self.squeezed.get_or_init(squeeze) }
    }

    #[inline]
    fn at(&self, spacing: Spacing, (line, column): ScreenPoint) -> char {
        self.cells(spacing).get(line).and_then(|line| line.get(column)).copied().unwrap_or(' ')
    }
}

/// A line without bars is left empty, since squeezing would add nothing to what it shows.
fn squeezed(line: &[char]) -> Vec<char> {
    let mut cells = Vec::new();
    if line.iter().any(|character| BARS.contains(character)) {
        for cell in line.split(|character| BARS.contains(character)) {
            let last = cell.iter().rfind(|character| !character.is_whitespace());
            cells.extend([last.copied().unwrap_or(' '), '|']);
        }
    }
    cells
}

fn cells_of(line: &str) -> Vec<char> {
    // Without its quotes, a printed list has cells of one width.
    let list = (line.contains("''") || line.contains("None"))
        .then(|| line.replace("''", " ").replace("None", " "));
    let line = list.as_deref().unwrap_or(line);
    let mut cells = Vec::with_capacity(line.len());
    for character in line.chars() {
        match character {
            '\t' => cells.resize((cells.len() / TAB_WIDTH + 1) * TAB_WIDTH, ' '),
            '\'' | EMOJI_STYLE => {}
            // These letters are Cyrillic.
            'Х' | 'х' => cells.push('X'),
            'О' | 'о' => cells.push('O'),
            _ => cells.push(character.to_ascii_uppercase()),
        }
    }
    for word in cells.split_mut(|character| !character.is_alphabetic()) {
        let is_marks = word.len() <= 3 && word.iter().all(|letter| GLYPHS[0].contains(letter));
        if word.len() > 1 && !is_marks {
            word.fill(HIDDEN);
        }
    }
    cells
}

/// Where the cells of a board stand. Smaller lattices sort first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lattice {
    pub spacing: Spacing,
    /// The columns from one row to the next, for a board that is printed on one line.
    pub along: usize,
    /// The lines from one row to the next, for any other.
    pub down: usize,
    /// The columns from one cell to the next.
    pub across: usize,
    /// The column of the first cell.
    pub left: usize,
    pub glyphs: Glyphs,
}

impl Lattice {
    #[inline]
    pub fn place(self, top: usize, square: Square) -> ScreenPoint {
        let [row, column] = [square.row(), square.column()].map(usize::from);
        (top + row * self.down, self.left + row * self.along + column * self.across)
    }

    /// The lines of a board whose first row is on line `top`.
    pub fn lines(self, top: usize) -> Range<usize> {
        top..top + 2 * self.down + 1
    }

    /// Whether a board could have its first row on line `top`: it fits, and no cell is inside a word.
    pub fn may_be_at(self, screen: &ScreenText<'_>, top: usize) -> bool {
        self.lines(top).end <= screen.lines.len()
            && SQUARES.iter().all(|&square| self.cell(screen, top, square) != HIDDEN)
    }

    #[inline]
    fn cell(self, screen: &ScreenText<'_>, top: usize, square: Square) -> char {
        screen.at(self.spacing, self.place(top, square))
    }

    /// The mark on one square of a board whose first row is on line `top`.
    #[inline]
    pub fn mark(self, screen: &ScreenText<'_>, top: usize, square: Square) -> Option<Mark> {
        match self.cell(screen, top, square) {
            cell if cell == self.glyphs[0] => Some(Mark::X),
            cell if cell == self.glyphs[1] => Some(Mark::O),
            _ => None,
        }
    }

    /// All the marks of that board.
    pub fn picture(self, screen: &ScreenText<'_>, top: usize) -> Picture {
        SQUARES.into_iter().fold(Picture::default(), |picture, square| {
            self.mark(screen, top, square).map_or(picture, |mark| picture.with(square, mark))
        })
    }
}

/// The characters that stand around the cells in every board that we have seen, and those that
/// stand in empty cells. With these we can tell a board from other text, even if it has few marks.
#[derive(Clone)]
pub struct Frame {
    pub lattice: Lattice,
    /// The characters that every picture has, at places that count lines from its first row.
    characters: Vec<(ScreenPoint, char)>,
    /// What each square has been seen to hold when it is empty.
    blanks: Vec<(Square, Vec<char>)>,
}

impl Frame {
    /// The frame that these pictures share. Each is a screen, and the line of its first row.
    pub fn of(lattice: Lattice, pictures: &[(ScreenText<'_>, usize)]) -> Self {
        let mut frame = Self { lattice, characters: Vec::new(), blanks: Vec::new() };
        // A cell may be wider than its mark, as `___` is. What varies beside one mark may do so beside any.
        let mut varying = Vec::new();
        let offset = |(line, column): ScreenPoint| {
            (line % lattice.down.max(1), (column - lattice.left) % lattice.across)
        };
        for place in iproduct!(lattice.lines(0), lattice.left..=lattice.place(0, Square::C3).1) {
            let at = |(screen, top): &(ScreenText<'_>, usize)| {
                screen.at(lattice.spacing, (top + place.0, place.1))
            };
            let mut seen = pictures.iter().map(at).dedup().collect_vec();
            if let Some(&square) = SQUARES.iter().find(|&&at| lattice.place(0, at) == place) {
                seen.retain(|character| !lattice.glyphs.contains(character));
                frame.blanks.push((square, seen));
            } else if let [character] = seen[..] {
                frame.characters.push((place, character));
            } else {
                varying.push(offset(place));
            }
        }
        frame.characters.retain(|&(place, _)| !varying.contains(&offset(place)));
        frame
    }

    /// Finds each board on the screen that has this frame, with the line of its first row. The
    /// bottom of one board and the top of the next can look like a third board. So where boards
    /// overlap, we take the last one of those that `fit` rates highest.
    pub fn pictures<F: Ord>(
        &self,
        screen: &ScreenText<'_>,
        fit: impl Fn(Picture) -> F,
    ) -> Vec<(usize, Picture)> {
        let framed = screen.line_numbers().rev().filter(|&top| self.is_at(screen, top));
        let mut pictures: Vec<(usize, Picture)> = Vec::new();
        for top in framed {
            let picture = self.lattice.picture(screen, top);
            match pictures.last_mut() {
                Some(last) if self.lattice.lines(top).contains(&last.0) => {
                    if fit(picture) > fit(last.1) {
                        *last = (top, picture);
                    }
                }
                _ => pictures.push((top, picture)),
            }
        }
        pictures.reverse();
        pictures
    }

    /// Whether anything but the marks is drawn. If not, it is hard to tell where a board begins.
    pub fn is_visible(&self) -> bool {
        let blanks = self.blanks.iter().flat_map(|(_, blanks)| blanks);
        let characters = self.characters.iter().map(|(_, character)| character);
        characters.chain(blanks).any(|&drawn| drawn != ' ')
    }

    /// Whether each square has been drawn in only one way while it was empty.
    pub fn has_steady_blanks(&self) -> bool {
        self.blanks.iter().all(|(_, blanks)| blanks.iter().all_equal())
    }

    /// Whether a mark stands one step to the right of a board, and one step above or below it.
    pub fn has_a_fourth_column(&self, screen: &ScreenText<'_>) -> bool {
        let Lattice { spacing, down, across, left, glyphs, .. } = self.lattice;
        let marks = glyphs.into_iter().flat_map(|glyph| screen.find(spacing, glyph));
        let beside = marks.filter(|&(_, column)| down > 0 && column == left + 3 * across);
        let tops = beside.flat_map(|(line, _)| [line.checked_sub(3 * down), Some(line + down)]);
        tops.flatten().any(|top| self.is_at(screen, top))
    }

    fn is_at(&self, screen: &ScreenText<'_>, top: usize) -> bool {
        let mut characters = self.characters.iter();
        let lines = screen.lines.get(self.lattice.lines(top)).unwrap_or_default();
        // With no frame to go by, a short prompt could pass for an empty row.
        (self.lattice.lines(top).end <= screen.whole_lines || self.is_visible())
            && lines.iter().any(|line| !line.trim().is_empty())
            && characters.all(|&((line, column), seen)| {
                screen.at(self.lattice.spacing, (top + line, column)) == seen
            })
            && self.blanks.iter().all(|(square, blanks)| {
                let cell = self.lattice.cell(screen, top, *square);
                self.lattice.glyphs.contains(&cell) || blanks.is_empty() || blanks.contains(&cell)
            })
    }
}

//! A board in a program's output. Prompts and labels are ignored: a board is marks on a lattice.

use ttt_core::{Rules, Square, SquareSet};

/// What two players' marks may be drawn as.
pub const GLYPHS: [[char; 2]; 3] = [['X', 'O'], ['X', '0'], ['1', '2']];
/// Of more lines than this between two questions, only the last are read.
const MOST_LINES: usize = 300;
const TAB: usize = 8;

/// Lines of output in capitals, with tabs expanded and the letters of words hidden.
pub struct Screen(Vec<Vec<char>>);

/// Where the cells of a board stand. The order is that of size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lattice {
    pub down: usize,
    pub across: usize,
    pub left: usize,
    pub glyphs: [char; 2],
}

/// The squares that hold each of a lattice's glyphs.
pub type Picture = [SquareSet; 2];

/// What surrounds the cells in every picture seen, and what an empty cell holds. That tells a board
/// from other text, even one with few marks.
pub struct Frame {
    lattice: Lattice,
    /// By line and column from the first cell. `None` where pictures differ.
    characters: Vec<((usize, usize), Option<char>)>,
    blanks: Vec<(Square, char)>,
}

impl Screen {
    pub fn new(text: &str) -> Self {
        let line = |text: &str| {
            let mut line = Vec::new();
            for character in text.chars() {
                match character {
                    '\t' => line.resize((line.len() / TAB + 1) * TAB, ' '),
                    _ => line.push(character.to_ascii_uppercase()),
                }
            }
            for word in line.split_mut(|character| !character.is_alphabetic()) {
                if word.len() > 3
                    || word.len() > 1 && word.iter().any(|letter| !GLYPHS[0].contains(letter))
                {
                    word.fill('W');
                }
            }
            line
        };
        // Without its quotes, a printed list has cells of one width.
        let text = text.replace("''", " ").replace("None", " ").replace('\'', "");
        Self(text.lines().skip(text.lines().count().saturating_sub(MOST_LINES)).map(line).collect())
    }

    pub fn tops(&self) -> std::ops::Range<usize> {
        0..self.0.len()
    }

    /// The line and the column of each place that has this character.
    pub fn find(&self, character: char) -> impl Iterator<Item = (usize, usize)> {
        let places =
            self.tops().flat_map(|line| (0..self.0[line].len()).map(move |column| (line, column)));
        places.filter(move |&place| self.at(place) == character)
    }

    fn at(&self, (line, column): (usize, usize)) -> char {
        self.0.get(line).and_then(|line| line.get(column)).copied().unwrap_or(' ')
    }
}

impl Lattice {
    fn place(self, top: usize, square: Square) -> (usize, usize) {
        (
            top + usize::from(square.row()) * self.down,
            self.left + usize::from(square.column()) * self.across,
        )
    }

    /// The marks of a board whose first row is on line `top`.
    pub fn picture(self, screen: &Screen, top: usize) -> Picture {
        let squares = Rules::CLASSIC.squares();
        self.glyphs.map(|glyph| {
            squares.iter().filter(|&square| screen.at(self.place(top, square)) == glyph).collect()
        })
    }
}

impl Frame {
    /// The frame that these pictures share. Each is a screen and its top line.
    pub fn of(lattice: Lattice, pictures: &[(&Screen, usize)]) -> Self {
        let (mut characters, mut blanks) = (Vec::new(), Vec::new());
        for line in 0..=2 * lattice.down {
            for column in lattice.left..=lattice.left + 2 * lattice.across {
                let mut seen: Vec<_> =
                    pictures.iter().map(|(screen, top)| screen.at((top + line, column))).collect();
                seen.dedup();
                match Rules::CLASSIC
                    .squares()
                    .iter()
                    .find(|&square| lattice.place(0, square) == (line, column))
                {
                    Some(square) => blanks.extend(
                        seen.into_iter()
                            .filter(|it| !lattice.glyphs.contains(it))
                            .map(|blank| (square, blank)),
                    ),
                    None => characters.push(((line, column), (seen.len() == 1).then(|| seen[0]))),
                }
            }
        }
        Self { lattice, characters, blanks }
    }

    /// Each picture on a screen that has this frame, from the top.
    pub fn pictures(&self, screen: &Screen) -> Vec<Picture> {
        let is_framed = |&top: &usize| {
            let is_cell = |square| {
                let character = screen.at(self.lattice.place(top, square));
                let mut blanks = self.blanks.iter().filter(|(at, _)| *at == square).peekable();
                self.lattice.glyphs.contains(&character)
                    || blanks.peek().is_none()
                    || blanks.any(|(_, blank)| *blank == character)
            };
            self.characters.iter().all(|&((line, column), it)| {
                it.is_none_or(|it| it == screen.at((top + line, column)))
            }) && Rules::CLASSIC.squares().iter().all(is_cell)
        };
        screen.tops().filter(is_framed).map(|top| self.lattice.picture(screen, top)).collect()
    }

    /// The same, and after them whatever else the lattice finds.
    pub fn all_pictures(&self, screen: &Screen) -> Vec<Picture> {
        let loose = screen.tops().map(|top| self.lattice.picture(screen, top));
        self.pictures(screen).into_iter().chain(loose).collect()
    }
}

/// The words of the last line that has any text, less those that name a mark.
pub fn prompt(text: &str) -> String {
    let line = text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    line.split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 1 && word.contains(|c| !"XOxo".contains(c)))
        .collect()
}

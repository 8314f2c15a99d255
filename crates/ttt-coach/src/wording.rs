//! What squares and lines are called in sentences.

use ttt_core::{
    Square, SquareSet,
    variant::{Playable, Variant},
};
use ttt_render::Grid;
use ttt_text::words::{self, NO_BREAK_SPACE};

/// A list of more squares than this is cut short, and the rest are only counted.
const LONGEST_LIST: usize = 8;

/// Names squares and lines so that the words match the drawing of the board that the reader sees.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    grid: Grid,
    /// The names of the squares, if the reader has other ones than ours.
    names: Vec<(Square, String)>,
    /// Whether the move to play is drawn as a star.
    has_star: bool,
}

impl Wording {
    /// Words for a board that is drawn on this grid.
    pub fn new(grid: Grid) -> Self {
        Self { grid, ..Self::default() }
    }

    /// Gives the squares other names than ours.
    #[must_use]
    pub fn with_names(self, names: impl Iterator<Item = (Square, String)>) -> Self {
        Self { names: names.collect(), ..self }
    }

    /// Puts a star before the move to play, as the drawing has one there.
    #[must_use]
    pub fn with_star(self) -> Self {
        Self { has_star: true, ..self }
    }

    /// Whether the squares have our own names, which a board's labels show.
    pub const fn has_our_names(&self) -> bool {
        self.names.is_empty()
    }

    /// Names a square.
    pub fn square(&self, square: Square) -> String {
        let named = self.names.iter().find(|(named, _)| *named == square);
        named.map_or_else(|| square.to_string(), |(_, name)| name.clone())
    }

    /// Names the move to play.
    pub(crate) fn recommended(&self, square: Square) -> String {
        let name = self.square(square);
        if self.has_star { format!("★{NO_BREAK_SPACE}{name}") } else { name }
    }

    /// Lists squares, as in `A1, B1 or C1`.
    pub fn list(&self, squares: SquareSet, conjunction: &str) -> String {
        let mut names: Vec<_> = squares.iter().map(|square| self.square(square)).collect();
        if names.len() > LONGEST_LIST {
            names.truncate(LONGEST_LIST - 2);
            names.push(format!("{} more", squares.len() - names.len()));
        }
        words::series(&names, conjunction)
    }

    /// Lists moves that are played from `position`, as in `X B2, O A1, X C3`.
    pub fn sequence(&self, position: impl Playable, moves: &[Square]) -> String {
        let marks = [position.turn(), position.turn().opponent()].into_iter().cycle();
        let moves: Vec<_> = marks
            .zip(moves)
            .map(|(mark, &square)| format!("{mark}{NO_BREAK_SPACE}{}", self.square(square)))
            .collect();
        moves.join(", ")
    }

    /// Names a line, as in `top row` on 3x3, or `line from A1 to D1` on a larger board.
    pub fn line(&self, line: SquareSet, rules: impl Into<Variant>) -> String {
        const ACROSS: [&str; 3] = ["top row", "middle row", "bottom row"];
        const DOWN: [&str; 3] = ["left column", "middle column", "right column"];
        let Variant::Mnk(rules) = rules.into() else { return super::ultimate::line(line) };
        let Some((first, last)) = line.first().zip(line.iter().next_back()) else {
            return "line".to_owned();
        };
        let ends = format!("from {} to {}", self.square(first), self.square(last));
        let is_row = first.row() == last.row();
        if !is_row && first.column() != last.column() {
            return format!("diagonal {ends}");
        }
        if !rules.is_3x3() {
            return format!("line {ends}");
        }
        let is_drawn_across = is_row != self.grid.is_flipped();
        let names = if is_drawn_across { ACROSS } else { DOWN };
        names[usize::from(if is_row { first.row() } else { first.column() })].to_owned()
    }
}

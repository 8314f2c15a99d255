//! Guesses at where a program draws its board, and drops each guess that its output contradicts.

use ttt_core::{Mark, Rules, Square, Symmetry};

use crate::{
    findings::Players,
    judge::picture::{Glyphs, Lattice, Picture, ScreenPoint, ScreenText, Spacing},
};

/// The ways that a board may be drawn, compared with a spelling that starts at the top left and
/// goes along the rows: the same, down the columns, or either of those from the bottom.
const ORIENTATIONS: [Symmetry; 4] =
    [Symmetry::Identity, Symmetry::Transpose, Symmetry::MirrorRows, Symmetry::TurnLeft];
const WIDEST_STEP: usize = 24;
const TALLEST_STEP: usize = 8;
/// On a screen that is full of marks, only this many of the last are tried as our move.
const MOST_PLACES: usize = 20;

/// Where and how a program draws its board, and who plays. These are the same in all of its games.
/// Smaller lattices sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardLayout {
    pub lattice: Lattice,
    /// An index into [`ORIENTATIONS`].
    orientation: usize,
    pub turns: Turns,
}

/// Who moves after us.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turns {
    Computer,
    OtherPerson,
    /// The program is broken, and never passes the turn.
    OneSided,
}

impl Turns {
    pub fn players(self) -> Players {
        if self == Self::Computer { Players::One } else { Players::Two }
    }
}

impl BoardLayout {
    pub const fn orientation(self) -> Symmetry {
        ORIENTATIONS[self.orientation]
    }

    /// The square on the drawn board that the program marks when we type `key`. A key is a square
    /// as the dialect spells it, before we know which way round the board is drawn.
    fn square(self, key: Square) -> Square {
        self.orientation().apply(key, Rules::CLASSIC).expect("a square board has every symmetry")
    }
}

/// A layout, and the game that it finds in a program's output.
#[derive(Clone)]
pub struct Guess {
    pub layout: BoardLayout,
    /// What is drawn for the next move that we type.
    mover: Mark,
    pub board: Picture,
    /// For each of our moves, the line where the board was, unless none was drawn.
    pub tops: Vec<Option<usize>>,
    /// Whether the computer moved first.
    pub has_opened: bool,
}

/// Every guess that finds the first moves of a game on this screen. If there are two `keys`, no
/// board was drawn after the first, as happens in some games for two.
pub fn first_guesses(
    screen: &ScreenText<'_>,
    opening: &str,
    keys: &[Square],
    marks: &[Glyphs],
    is_one_sided: bool,
) -> Vec<Guess> {
    let kinds: &[_] =
        if is_one_sided { &[Turns::OneSided] } else { &[Turns::Computer, Turns::OtherPerson] };
    let Some((&key, earlier)) = keys.split_last() else { return Vec::new() };
    // Our mark is not in the echo of what was typed, in the prompt, or in a line of the opening.
    let new_lines: Vec<_> = (1..screen.whole_lines)
        .filter(|&number| opening.lines().all(|line| line != screen.lines[number]))
        .collect();
    let mut guesses = Vec::new();
    for &glyphs in marks {
        for (mover, glyph) in [Mark::X, Mark::O].into_iter().zip(glyphs) {
            for (spacing, place) in places_of(glyph, screen, &new_lines) {
                for (layout, top) in layouts(glyphs, spacing, key, place, screen) {
                    let mut guess = Guess::new(layout, mover);
                    for &first in earlier {
                        guess.board = guess.board.with(layout.square(first), mover.opponent());
                        guess.tops.push(None);
                    }
                    for &turns in kinds
                        .iter()
                        .filter(|&&turns| turns == Turns::OtherPerson || earlier.is_empty())
                    {
                        guess.layout.turns = turns;
                        guesses.extend(guess.follow_at(screen, top, key));
                    }
                }
            }
        }
    }
    // If the computer moved first, a board without its reply shows two marks, and its opening move
    // could pass for a reply. So for each layout, we prefer the guesses in which it moved first.
    let opened: Vec<_> =
        guesses.iter().filter(|guess| guess.has_opened).map(|guess| guess.layout).collect();
    guesses.retain(|guess| guess.has_opened || !opened.contains(&guess.layout));
    guesses
}

/// Each place on these lines where a mark is drawn.
fn places_of(
    glyph: char,
    screen: &ScreenText<'_>,
    lines: &[usize],
) -> impl Iterator<Item = (Spacing, ScreenPoint)> {
    [Spacing::AsDrawn, Spacing::Squeezed].into_iter().flat_map(move |spacing| {
        let places = screen.find(spacing, glyph).filter(|(line, _)| lines.contains(line));
        places.take(MOST_PLACES).map(move |place| (spacing, place))
    })
}

/// Each lattice whose first cell is in the first column.
fn lattices(glyphs: Glyphs, spacing: Spacing) -> Vec<Lattice> {
    let steps = if spacing == Spacing::Squeezed { 2..=2 } else { 1..=WIDEST_STEP };
    let mut lattices = Vec::new();
    for across in steps {
        let flat = Lattice { spacing, along: 0, down: 0, across, left: 0, glyphs };
        lattices.extend((1..=TALLEST_STEP).map(|down| Lattice { down, ..flat }));
        // A printed list of lists has two brackets between its rows.
        lattices.extend([0, 2].map(|brackets| Lattice { along: 3 * across + brackets, ..flat }));
    }
    lattices
}

/// Each layout that puts `key` at this place, with the line of the board's first row.
fn layouts(
    glyphs: Glyphs,
    spacing: Spacing,
    key: Square,
    (line, column): ScreenPoint,
    screen: &ScreenText<'_>,
) -> Vec<(BoardLayout, usize)> {
    let (mut layouts, lattices) = (Vec::new(), lattices(glyphs, spacing));
    for (orientation, symmetry) in ORIENTATIONS.into_iter().enumerate() {
        let square = symmetry.apply(key, Rules::CLASSIC).expect("the board is square");
        for &lattice in &lattices {
            let (down, across) = lattice.place(0, square);
            if let (Some(top), Some(left)) = (line.checked_sub(down), column.checked_sub(across))
                && let lattice = (Lattice { left, ..lattice })
                && lattice.may_be_at(screen, top)
            {
                layouts.push((BoardLayout { lattice, orientation, turns: Turns::Computer }, top));
            }
        }
    }
    layouts
}

impl Guess {
    fn new(layout: BoardLayout, mover: Mark) -> Self {
        Self { layout, mover, board: Picture::default(), tops: Vec::new(), has_opened: false }
    }

    fn has_computer(&self) -> bool {
        self.layout.turns == Turns::Computer
    }

    pub fn is_free(&self, key: Square) -> bool {
        self.board.get(self.layout.square(key)).is_none()
    }

    /// Whether a move on `key` would keep the other player from making a line there.
    pub fn blocks(&self, key: Square) -> bool {
        let other = self.mover.opponent();
        self.is_free(key) && self.board.with(self.layout.square(key), other).has_line(other)
    }

    /// Whether the game could end with a move on `key`, or with the computer's reply to it. Some
    /// games fill the last square themselves.
    pub fn may_end(&self, key: Square) -> bool {
        let board = self.board.with(self.layout.square(key), self.mover);
        let mut replies = (Rules::CLASSIC.squares() - board.taken()).iter();
        let marks_drawn = board.count() + usize::from(self.has_computer());
        board.is_over()
            || marks_drawn >= 8
            || self.has_computer()
                && replies.any(|reply| board.with(reply, self.mover.opponent()).is_over())
    }

    /// The guess after our move on `key`, if this screen fits it.
    pub fn follow(&self, screen: &ScreenText<'_>, key: Square) -> Option<Self> {
        screen.line_numbers().rev().find_map(|top| self.follow_at(screen, top, key))
    }

    /// The guess after our move on `key`, if a game for two may leave that move undrawn for now.
    pub fn skip(&self, key: Square) -> Option<Self> {
        let may_skip =
            self.layout.turns == Turns::OtherPerson && matches!(self.tops[..], [.., None, Some(_)]);
        may_skip.then(|| self.after(self.board.with(self.layout.square(key), self.mover), None))
    }

    /// The guess after our move and any reply, if there is a picture of just that at `top`.
    fn follow_at(&self, screen: &ScreenText<'_>, top: usize, key: Square) -> Option<Self> {
        let lattice = self.layout.lattice;
        let square = self.layout.square(key);
        if lattice.mark(screen, top, square) != Some(self.mover)
            || lattice.lines(top).end > screen.lines.len()
        {
            return None;
        }
        let seen = lattice.picture(screen, top);
        let known = self.board.with(square, self.mover);
        let added = seen.without(known);
        let replies = added.marks(self.mover.opponent()).len();
        let has_opened = self.has_computer() && self.tops.is_empty() && replies == 2;
        let replies_due = usize::from(self.has_computer() && !known.is_over());
        let fits = self.board.get(square).is_none()
            && seen.contains(known)
            && added.marks(self.mover).is_empty()
            && (has_opened || replies == replies_due);
        fits.then(|| Self {
            has_opened: self.has_opened || has_opened,
            ..self.after(seen, Some(top))
        })
    }

    fn after(&self, board: Picture, top: Option<usize>) -> Self {
        let mover = if self.layout.turns == Turns::OtherPerson {
            self.mover.opponent()
        } else {
            self.mover
        };
        Self { board, mover, tops: [&self.tops[..], &[top]].concat(), ..*self }
    }
}

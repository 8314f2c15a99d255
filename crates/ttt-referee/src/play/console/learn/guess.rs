//! Guesses at where a program draws its board, and drops each guess that its output contradicts.

use itertools::{Itertools, iproduct};
use ttt_core::{Mark, Rules, Square, Symmetry};

use crate::judge::{Glyphs, Lattice, Picture, ScreenText, Spacing};

/// The ways that a board may be drawn, compared with a dialect that starts at the top left and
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

impl BoardLayout {
    pub const fn orientation(self) -> Symmetry {
        ORIENTATIONS[self.orientation]
    }

    /// The square on the drawn board that the program marks when we type `key`. A key is a square
    /// as the dialect spells it, before we know which way round the board is drawn.
    pub fn square(self, key: Square) -> Square {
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
    let (&key, earlier) = keys.split_last().expect("a move was typed");
    let kinds: &[_] = match (is_one_sided, earlier) {
        (true, []) => &[Turns::OneSided],
        (true, _) => &[],
        (false, []) => &[Turns::Computer, Turns::OtherPerson],
        (false, _) => &[Turns::OtherPerson],
    };
    // Our mark is not in the echo of what was typed, in the prompt, or in a line of the opening.
    let is_new = |&number: &usize| opening.lines().all(|line| line != screen.lines[number]);
    let new_lines = (1..screen.whole_lines).filter(is_new).collect_vec();
    let mut guesses = Vec::new();
    let spacings = [Spacing::AsDrawn, Spacing::Squeezed];
    for (&glyphs, mover, spacing) in iproduct!(marks, [Mark::X, Mark::O], spacings) {
        let places = screen.find(spacing, glyphs[usize::from(mover == Mark::O)]);
        let places = places.filter(|(line, _)| new_lines.contains(line)).take(MOST_PLACES);
        let lattices = lattices(glyphs, spacing);
        for (place, orientation, &lattice) in iproduct!(places, 0..ORIENTATIONS.len(), &lattices) {
            let mut layout = BoardLayout { lattice, orientation, turns: Turns::Computer };
            // The board is moved so that our square is at this place.
            let ((line, column), (down, across)) = (place, lattice.place(0, layout.square(key)));
            let Some(top) = line.checked_sub(down).filter(|_| across <= column) else { continue };
            layout.lattice.left = column - across;
            if !layout.lattice.may_be_at(screen, top) {
                continue;
            }
            let mut guess = Guess::new(layout, mover, earlier);
            for &turns in kinds {
                guess.layout.turns = turns;
                guesses.extend(guess.follow_at(screen, top, key));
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

impl Guess {
    /// A guess before any board has been drawn, although the other player has typed `earlier`.
    fn new(layout: BoardLayout, mover: Mark, earlier: &[Square]) -> Self {
        let with = |board: Picture, &key| board.with(layout.square(key), mover.opponent());
        let board = earlier.iter().fold(Picture::default(), with);
        Self { layout, mover, board, tops: vec![None; earlier.len()], has_opened: false }
    }

    pub fn has_computer(&self) -> bool {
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
        let (lattice, square) = (self.layout.lattice, self.layout.square(key));
        let is_on_screen = lattice.lines(top).end <= screen.lines.len();
        if !is_on_screen || lattice.mark(screen, top, square) != Some(self.mover) {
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
        let has_opened = self.has_opened || has_opened;
        fits.then(|| Self { has_opened, ..self.after(seen, Some(top)) })
    }

    fn after(&self, board: Picture, top: Option<usize>) -> Self {
        let mover = if self.layout.turns == Turns::OtherPerson { !self.mover } else { self.mover };
        Self { board, mover, tops: [&self.tops[..], &[top]].concat(), ..*self }
    }
}

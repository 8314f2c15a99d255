//! A *window* is what lies on either side of an empty square in one direction. It decides the *shape*
//! that a mark on the square would make there, and the four shapes decide its threat.
//!
//! The names come from five in a row. With any other line length, a *four* is still a line that lacks
//! one mark, a *three* is one that lacks two, and so on.

use std::sync::LazyLock;

use strum::VariantArray;

/// The four places on each side of a square, with two bits for each: 0 if it is empty, 1 for the
/// first player, 2 for the second, and 3 off the board.
pub type LineWindow = u16;
/// How far a window reaches on each side.
pub const REACH: usize = 4;
/// The length of a table with a place for each window.
pub const WINDOWS: usize = 1 << LineWindow::BITS;
pub(super) const WALL: LineWindow = 3;
/// The line length that windows are made for.
pub(super) const FIVE: u8 = 5;

/// A shape is *open* if there are at least two ways to complete it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub(super) enum Shape {
    /// The square is on no line that the player can make.
    Dead,
    One,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

/// The threat that a mark would make. Each is at least as urgent as those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    None,
    OpenThree,
    /// Open threes in two directions.
    DoubleThree,
    /// A four that leads nowhere by itself.
    Four,
    /// A four that also makes an open two, or better, in another direction.
    StrongFour,
    /// An open four or two fours, so that there are two ways to complete a line.
    Fork,
    /// A complete line.
    Five,
}

/// Each shape has a strength, which is chosen so that the total of four of them tells their threat.
const STRENGTHS: [u8; Shape::VARIANTS.len()] = [0, 0, 0, 1, 1, 5, 25, 50, 250];

/// Each player's strength, for every window.
pub(super) static STRENGTH_TABLE: LazyLock<Box<[[u8; 2]; WINDOWS]>> = LazyLock::new(|| {
    let mut table = vec![[0; 2]; WINDOWS];
    let summaries = Shape::pairs().map(|shapes| (summary(shapes), shapes));
    for (window, shapes) in real_windows().map(|window| (window, shapes(window))).chain(summaries) {
        table[usize::from(window)] = shapes.map(|shape| STRENGTHS[shape as usize]);
    }
    table.try_into().expect("it has that length")
});

impl Threat {
    pub(super) const KINDS: usize = Self::Five as usize + 1;

    /// The threat of four shapes whose strengths add up to this.
    #[inline]
    pub(super) const fn of(strength: u16) -> Self {
        const TABLE: [Threat; 1024] = {
            let mut table = [Threat::None; 1024];
            let mut strength = 0;
            while strength < table.len() {
                table[strength] = match strength {
                    0..5 => Threat::None,
                    5..10 => Threat::OpenThree,
                    10..25 => Threat::DoubleThree,
                    25 => Threat::Four,
                    26..50 => Threat::StrongFour,
                    50..250 => Threat::Fork,
                    _ => Threat::Five,
                };
                strength += 1;
            }
            table
        };
        TABLE[strength as usize % TABLE.len()]
    }
}

impl Shape {
    /// Every pair of a shape for the first player and one for the second.
    pub(super) fn pairs() -> impl Iterator<Item = [Self; 2]> {
        Self::VARIANTS
            .iter()
            .flat_map(|&first| Self::VARIANTS.iter().map(move |&second| [first, second]))
    }

    /// The shape that a mark would make in a row. `own` and `blocked` have a bit for each place, and
    /// the mark's own place is bit `length - 1`.
    #[inline]
    pub(super) fn of(own: u32, blocked: u32, length: u8) -> Self {
        let (mut fewest, mut needed) = (u32::MAX, 0);
        for line in
            (0..length).map(|start| ((1 << length) - 1) << start).filter(|line| line & blocked == 0)
        {
            let needs: u32 = line & !(own | 1 << (length - 1));
            if needs.count_ones() < fewest {
                (fewest, needed) = (needs.count_ones(), 0);
            }
            if needs.count_ones() == fewest {
                needed |= needs;
            }
        }
        // Each further way to complete the shape brings in one more square.
        match (fewest, needed.count_ones() > fewest) {
            (0, _) => Self::Five,
            (1, true) => Self::OpenFour,
            (1, false) => Self::Four,
            (2, true) => Self::OpenThree,
            (2, false) => Self::Three,
            (3, true) => Self::OpenTwo,
            (3, false) => Self::Two,
            (u32::MAX, _) => Self::Dead,
            _ => Self::One,
        }
    }
}

/// What is on each place of a window, from one end to the other.
#[inline]
pub fn places(window: LineWindow) -> [LineWindow; 2 * REACH] {
    std::array::from_fn(|place| window >> (2 * place) & WALL)
}

/// The same window, seen from its other end.
pub fn mirrored(window: LineWindow) -> LineWindow {
    places(window).into_iter().fold(0, |mirrored, place| mirrored << 2 | place)
}

/// The windows that a board can have. In those, no square lies beyond a wall.
pub fn real_windows() -> impl Iterator<Item = LineWindow> {
    (0..=LineWindow::MAX).filter(|&window| {
        let is_wall = places(window).map(|place| place == WALL);
        is_wall[..REACH].iter().rev().is_sorted() && is_wall[REACH..].is_sorted()
    })
}

/// Each player's shape in a real window.
pub(super) fn shapes(window: LineWindow) -> [Shape; 2] {
    let bits = |is_one: &dyn Fn(LineWindow) -> bool| {
        let places = places(window).into_iter().zip((0..).filter(|&bit| bit != REACH));
        places.map(|(place, bit)| u32::from(is_one(place)) << bit).sum()
    };
    [1, 2].map(|own| {
        Shape::of(bits(&|place| place == own), bits(&|place| place != own && place != 0), FIVE)
    })
}

/// With another line length, a square has a *summary* in place of a window: a number that no real
/// window has, and that says only what the two shapes are. The bits of the shapes alternate, as those
/// of the players' marks do in a real window, so the same step swaps the players in both.
#[inline]
pub(super) fn summary(shapes: [Shape; 2]) -> LineWindow {
    const SQUARES_BEYOND_A_WALL: LineWindow = WALL << (2 * REACH);
    let [first, second] = shapes.map(|shape| {
        (0..4).map(|bit| (shape as LineWindow >> bit & 1) << (2 * bit)).sum::<LineWindow>()
    });
    SQUARES_BEYOND_A_WALL | first | second << 1
}

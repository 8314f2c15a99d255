//! The *shape* that a mark would make along one row, column or diagonal.
//!
//! The names come from five in a row. With any other line length, a *four* is still a line that
//! lacks one mark, a *three* is one that lacks two, and so on.

use crate::engine::packing;

/// The longest row of any board.
pub(super) const LONGEST_ROW: usize = 11;
/// The shapes along a row are packed into a `u64`, with this many bits for each square.
pub(super) const BITS_PER_SHAPE: usize = 4;
pub(super) const SHAPE_MASK: u64 = (1 << BITS_PER_SHAPE) - 1;

/// A shape is *open* if there are at least two ways to complete it, or three ways for a one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// The square is taken, or on no open line.
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    /// A two with three or more ways to complete it.
    WideTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

pub(super) const SHAPE_KINDS: usize = Shape::ALL.len();

impl Shape {
    pub(super) const ALL: [Self; 11] = [
        Self::Dead,
        Self::One,
        Self::OpenOne,
        Self::Two,
        Self::OpenTwo,
        Self::WideTwo,
        Self::Three,
        Self::OpenThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];
}

/// For every way to fill a row with marks, the shape on each of its squares.
pub(super) struct ShapeTable {
    line_length: usize,
    /// The packed shapes of each row. An entry is 0 until it is first needed.
    rows: Vec<u64>,
}

impl ShapeTable {
    pub(super) fn new(line_length: u8) -> Self {
        Self {
            line_length: line_length.into(),
            rows: vec![0; std::iter::repeat_n(3, LONGEST_ROW).product()],
        }
    }

    /// The packed shapes of a row. `own` has a bit for each of the player's marks. `blocked` has
    /// one for each of the opponent's marks, and for each place that is off the board.
    #[inline]
    pub(super) fn of(&mut self, own: u16, blocked: u16) -> u64 {
        // This bit keeps a row of dead squares from looking like one that is not yet computed.
        const KNOWN: u64 = 1 << 63;
        let row = &mut self.rows[packing::index(own, blocked)];
        if *row == 0 {
            *row = (0..LONGEST_ROW).fold(KNOWN, |row, at| {
                row | (shape(own, blocked, 1 << at, self.line_length) as u64)
                    << (BITS_PER_SHAPE * at)
            });
        }
        *row
    }
}

/// The shape that a mark would make on `square`, which is given as its bit in the row.
#[cold]
fn shape(own: u16, blocked: u16, square: u16, line_length: usize) -> Shape {
    let lines = (0..=LONGEST_ROW - line_length).map(|start| ((1_u16 << line_length) - 1) << start);
    let open = lines.filter(|line| line & !own & square != 0 && line & blocked == 0);
    let needs = open.map(|line| line & !(own | square));
    let Some(fewest) = needs.clone().map(u16::count_ones).min() else { return Shape::Dead };
    let nearest = needs.filter(|needs| needs.count_ones() == fewest);
    // Each further way to complete the shape brings in one more square. Lines that need the very
    // same squares count as one way.
    let ways = (nearest.fold(0, |all, needs| all | needs).count_ones() + 1) - fewest;
    match (fewest, ways) {
        (0, _) => Shape::Five,
        (1, 1) => Shape::Four,
        (1, _) => Shape::OpenFour,
        (2, 1) => Shape::Three,
        (2, _) => Shape::OpenThree,
        (3, 1) => Shape::Two,
        (3, 2) => Shape::OpenTwo,
        (3, _) => Shape::WideTwo,
        (_, 1 | 2) => Shape::One,
        _ => Shape::OpenOne,
    }
}

//! The ways to turn and mirror a board.

use crate::{Rules, Square};

/// A way to turn or mirror a board. See [`Position::transformed`](crate::Position::transformed).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Leaves it as it is.
    Identity,
    /// A quarter turn clockwise.
    TurnRight,
    /// A half turn.
    TurnHalf,
    /// A quarter turn anticlockwise.
    TurnLeft,
    /// Swaps left and right.
    MirrorColumns,
    /// Swaps top and bottom.
    MirrorRows,
    /// Mirrors in the diagonal from the top left.
    Transpose,
    /// Mirrors in the diagonal from the top right.
    AntiTranspose,
}

impl Symmetry {
    /// All eight. A board that is not square has only the four that keep its shape.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::TurnRight,
        Self::TurnHalf,
        Self::TurnLeft,
        Self::MirrorColumns,
        Self::MirrorRows,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::TurnRight => Self::TurnLeft,
            Self::TurnLeft => Self::TurnRight,
            _ => self,
        }
    }

    /// Where `square` goes, unless it is off the board or the board would change shape.
    #[inline]
    pub fn apply(self, square: Square, rules: Rules) -> Option<Square> {
        let left = square.column();
        let top = square.row();
        let right = rules.width().checked_sub(left + 1)?;
        let bottom = rules.height().checked_sub(top + 1)?;
        let (column, row) = match self {
            Self::Identity => (left, top),
            Self::TurnHalf => (right, bottom),
            Self::MirrorColumns => (right, top),
            Self::MirrorRows => (left, bottom),
            _ if rules.width() != rules.height() => return None,
            Self::TurnRight => (bottom, left),
            Self::TurnLeft => (top, right),
            Self::Transpose => (top, left),
            Self::AntiTranspose => (bottom, right),
        };
        Some(Square::at(column, row))
    }
}

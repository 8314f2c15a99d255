//! Finds the moves that mirror one another, so that a search needs to try only one of them.

use ttt_core::{Mark, MnkBoard, Position, Rules, Square, SquareSet, Symmetry};

use super::packing::bits;

/// A bit for each of [`Symmetry::ALL`] except the first, which is the identity.
const ALL_BUT_IDENTITY: u8 = !1;

/// The symmetries that leave a position as it is. Two moves that one of them swaps are equally
/// good.
#[derive(Clone, Copy, Default)]
pub(super) struct Symmetries {
    rules: Rules,
    /// Bit `n` is set if `Symmetry::ALL[n]` is one of them.
    bits: u8,
}

impl Symmetries {
    pub(super) fn of(position: MnkBoard) -> Self {
        let rules = position.rules();
        // Trying A1 too leaves out the symmetries that would change the shape of an empty board.
        let squares = (position.marks(Mark::X) | position.marks(Mark::O)).with(Square::A1);
        Self { rules, bits: ALL_BUT_IDENTITY }.retain(|symmetry| {
            let image = |square| symmetry.apply(square, rules).map(|to| position.get(to));
            squares.iter().all(|square| image(square) == Some(position.get(square)))
        })
    }

    /// The symmetries that still hold after a move on `square`.
    #[inline]
    pub(super) fn after(self, square: Square) -> Self {
        self.retain(|symmetry| symmetry.apply(square, self.rules) == Some(square))
    }

    /// The moves that mirror a move on `square`.
    #[inline]
    pub(super) fn images(self, square: Square) -> SquareSet {
        bits(self.bits).filter_map(|index| Symmetry::ALL[index].apply(square, self.rules)).collect()
    }

    #[inline]
    fn retain(self, keep: impl Fn(Symmetry) -> bool) -> Self {
        let kept = bits(self.bits).filter(|&index| keep(Symmetry::ALL[index]));
        Self { bits: kept.map(|index| 1 << index).sum(), ..self }
    }
}

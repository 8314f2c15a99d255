//! Finds the moves that mirror one another, so that the solver searches only one of them.

use ttt_core::{Mark, MnkBoard, Position, Rules, Square, SquareSet, Symmetry};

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
        Self { rules, bits: ALL_BUT_IDENTITY }.retain(|symmetry| {
            let is_kept = |square| {
                symmetry.apply(square, rules).map(|to| position.get(to))
                    == Some(position.get(square))
            };
            let marks = position.marks(Mark::X) | position.marks(Mark::O);
            // Trying A1 too leaves out the symmetries that would change the shape of an empty board.
            marks.with(Square::A1).iter().all(is_kept)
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
        self.indices().filter_map(|index| Symmetry::ALL[index].apply(square, self.rules)).collect()
    }

    #[inline]
    fn retain(self, keep: impl Fn(Symmetry) -> bool) -> Self {
        let kept = self.indices().filter(|&index| keep(Symmetry::ALL[index]));
        Self { bits: kept.map(|index| 1 << index).sum(), ..self }
    }

    /// Where these symmetries are in [`Symmetry::ALL`]. If there are none, the loop is skipped.
    #[inline]
    fn indices(self) -> impl Iterator<Item = usize> {
        (0..Symmetry::ALL.len())
            .take_while(move |_| self.bits != 0)
            .filter(move |index| self.bits & (1 << index) != 0)
    }
}

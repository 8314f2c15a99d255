//! Random choices that a seed can repeat.

use rand_core::{Rng as _, SeedableRng};
use rand_pcg::Pcg32;
use ttt_core::{Square, SquareSet};

/// A small seeded generator (PCG32). A seed gives the same numbers on every platform, though not
/// necessarily in every version.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng(Pcg32);

impl Rng {
    /// The generator for this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// One of these squares, each as likely as the next, or `None` if there are none.
    #[inline]
    pub fn pick(&mut self, squares: SquareSet) -> Option<Square> {
        self.pick_from(squares)
    }

    /// One of these items, each as likely as the next, or `None` if there are none.
    ///
    /// ```
    /// use ttt_ai::{Rng, ttt_core::{Board, Position}};
    ///
    /// let mut board = Board::new();
    /// let mut rng = Rng::new(1);
    /// while let Some(next) = rng.pick_from(board.children()) {
    ///     board = next;
    /// }
    /// assert!(board.is_over() && rng.pick_from(0..6).is_some_and(|roll| roll < 6));
    /// ```
    #[inline]
    pub fn pick_from<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    ) -> Option<T> {
        let mut items = items.into_iter();
        // Scaling 32 bits down to n items is uneven by at most n parts in 2^32.
        let place = (u128::from(self.0.next_u32()) * items.len() as u128) >> u32::BITS;
        items.nth(usize::try_from(place).ok()?)
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }
}

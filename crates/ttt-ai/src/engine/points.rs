//! The scale on which the alpha-beta searches score positions.
//!
//! A score here is a number of points for the player to move. It is only an estimate, and has
//! nothing to do with the proved [`Score`](crate::Score) that the crate gives out.

use crate::budget::Result;

/// A won game scores this, or a little less if it is won later.
pub(super) const WON: i32 = 30_000;
/// Any score from here up says that the game is won.
pub(super) const WINNING: i32 = WON - 300;
/// More than any score.
pub(super) const INFINITY: i32 = WON + 1;

/// The range of scores that an alpha-beta search needs to know exactly.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The player to move can get this much in another way, so a lower score is of no interest.
    pub(super) alpha: i32,
    /// The opponent can avoid a position that scores this much, so a higher score is of no
    /// interest.
    pub(super) beta: i32,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: -INFINITY, beta: INFINITY };

    /// The same window as the other player sees it.
    pub(super) fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// This window, once a move with this score has been found.
    pub(super) fn raised_to(self, score: i32) -> Self {
        Self { alpha: self.alpha.max(score), ..self }
    }

    pub(super) fn is_null(self) -> bool {
        self.beta - self.alpha == 1
    }

    /// Scores a move as principal variation search does. `search` is given a reduction of the depth
    /// and the opponent's window, and scores the position after the move for the opponent.
    ///
    /// The first move is probably the best, and gets the full search at once. Any other gets it only
    /// if it beats `alpha` in searches with a null window, of which the first is reduced.
    #[inline]
    pub(super) fn score_move(
        self,
        is_first: bool,
        reduction: i32,
        mut search: impl FnMut(i32, Self) -> Result<i32>,
    ) -> Result<i32> {
        let null_window = Self { beta: self.alpha + 1, ..self }.for_opponent();
        let mut score = INFINITY;
        if !is_first && reduction > 0 {
            score = -search(reduction, null_window)?;
        }
        // If the window is null already, this search would be the same as the full one.
        if !is_first && score > self.alpha && !self.is_null() {
            score = -search(0, null_window)?;
        }
        Ok(if score > self.alpha { -search(0, self.for_opponent())? } else { score })
    }
}

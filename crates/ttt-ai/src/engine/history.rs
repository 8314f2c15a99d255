//! The history heuristic: a move that has often refuted other moves is worth trying early.

use ttt_core::{Mark, Square};

/// For each player and move, a score that rises when the move causes a beta cutoff, and falls when it
/// does not. It stays between `LIMIT` and its negative.
pub(super) struct History<const LIMIT: i32>([[i32; Square::INDICES]; 2]);

impl<const LIMIT: i32> History<LIMIT> {
    pub(super) const EMPTY: Self = Self([[0; Square::INDICES]; 2]);

    #[inline]
    pub(super) fn score(&self, player: Mark, index: usize) -> i32 {
        self.0[player as usize][index]
    }

    #[inline]
    pub(super) fn record(&mut self, player: Mark, index: usize, bonus: i32, is_cutoff: bool) {
        let score = &mut self.0[player as usize][index];
        let change = if is_cutoff { bonus } else { -bonus };
        // The old score fades a little each time, which keeps it within its limit.
        *score += change - *score * bonus / LIMIT;
    }
}

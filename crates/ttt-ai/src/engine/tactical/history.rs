//! The history heuristic: a move that has often refuted other moves is worth trying early.

use ttt_core::Square;

/// A history score stays between this and its negative. It is a choice, which only sets the scale.
const MAX_HISTORY: i32 = 1 << 14;
/// The most that a history score can add to the priority of a move. In self-play this did better
/// than a quarter as much.
const MAX_PRIORITY: i32 = 1 << 11;

/// For each player and square, a score that rises when a move there causes a beta cutoff, and falls
/// when it does not.
pub(super) struct History([[i32; Square::INDICES]; 2]);

impl History {
    pub(super) fn new() -> Self {
        Self([[0; Square::INDICES]; 2])
    }

    /// What to add to the priority of this move.
    #[inline]
    pub(super) fn priority(&self, player: usize, square: Square) -> i32 {
        self.0[player][square.index()] / (MAX_HISTORY / MAX_PRIORITY)
    }

    /// Notes how a move did in a search of this many plies. A deeper search counts for more.
    #[inline]
    pub(super) fn record(&mut self, player: usize, square: Square, plies: i32, is_cutoff: bool) {
        let score = &mut self.0[player][square.index()];
        let bonus = (8 * plies.max(1).pow(2)).min(MAX_HISTORY / 16);
        let change = if is_cutoff { bonus } else { -bonus / 4 };
        // The old score fades a little each time, which keeps it within its limit.
        let decay = *score * bonus / MAX_HISTORY;
        *score += change - decay;
    }
}

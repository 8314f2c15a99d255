//! The transposition table of the tactical search. It remembers the score and the best move of a
//! position, for when another order of moves, or a deeper search, reaches it again.

use ttt_core::Square;

use super::points::{WINNING, Window};

/// The number of entries that the table can hold. It is chosen to be about as many as the positions
/// that one move searches.
const SLOTS: usize = 1 << 19;

/// How a stored score relates to the true one.
#[derive(Clone, Copy)]
enum Bound {
    /// The true score is at least as high.
    Lower,
    /// The true score is no higher.
    Upper,
    Exact,
}

/// What a search of some depth found.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) best_move: Option<Square>,
    score: i16,
    depth: i16,
    bound: Bound,
}

impl Entry {
    /// The result of a search with this depth and window.
    #[expect(clippy::cast_possible_truncation, reason = "scores and depths are small")]
    pub(super) fn new(best_move: Option<Square>, score: i32, depth: i32, window: Window) -> Self {
        let bound = if score >= window.beta {
            Bound::Lower
        } else if score <= window.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        };
        Self { best_move, score: score as i16, depth: depth as i16, bound }
    }

    /// The stored score, if it also answers a search with this depth and window. A win or a loss
    /// holds at any depth.
    pub(super) fn usable_score(self, depth: i32, window: Window) -> Option<i32> {
        let score = i32::from(self.score);
        let is_deep_enough = i32::from(self.depth) >= depth;
        let is_usable = match self.bound {
            Bound::Lower => score >= WINNING || (is_deep_enough && score >= window.beta),
            Bound::Upper => score <= -WINNING || (is_deep_enough && score <= window.alpha),
            Bound::Exact => score.abs() >= WINNING || is_deep_enough,
        };
        is_usable.then_some(score)
    }
}

/// A table of fixed size. A new entry replaces whatever was in its slot.
pub(super) struct ScoreTable(Vec<ScoreSlot>);

#[derive(Clone, Copy, Default)]
struct ScoreSlot {
    /// The hash of the position that `entry` is about.
    hash: u64,
    entry: Option<Entry>,
}

impl ScoreTable {
    pub(super) fn new() -> Self {
        Self(vec![ScoreSlot::default(); SLOTS])
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<Entry> {
        let slot = self.0[slot_index(hash)];
        slot.entry.filter(|_| slot.hash == hash)
    }

    #[inline]
    pub(super) fn put(&mut self, hash: u64, entry: Entry) {
        self.0[slot_index(hash)] = ScoreSlot { hash, entry: Some(entry) };
    }
}

#[expect(clippy::cast_possible_truncation, reason = "only the low bits are wanted")]
fn slot_index(hash: u64) -> usize {
    hash as usize % SLOTS
}

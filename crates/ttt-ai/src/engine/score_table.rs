//! The transposition table of the alpha-beta searches. It remembers the score and the best move of a
//! position, for when another order of moves, or a deeper search, reaches it again.

use super::points::{INFINITY, WINNING, Window};

/// What a search of some depth found: that the score is from `lowest` to `highest`.
#[derive(Clone, Copy)]
pub(super) struct Entry<M> {
    pub(super) best_move: Option<M>,
    lowest: i16,
    highest: i16,
    depth: i16,
}

impl<M> Entry<M> {
    /// The result of a search with this depth and window.
    #[expect(clippy::cast_possible_truncation, reason = "scores and depths are small")]
    pub(super) fn new(best_move: Option<M>, score: i32, depth: i32, window: Window) -> Self {
        let is_cutoff = score >= window.beta;
        let lowest = if is_cutoff || score > window.alpha { score } else { -INFINITY };
        let highest = if is_cutoff { INFINITY } else { score };
        Self { best_move, lowest: lowest as i16, highest: highest as i16, depth: depth as i16 }
    }

    /// The stored score, if it also answers a search with this depth and window. A win or a loss
    /// holds at any depth.
    pub(super) fn usable_score(self, depth: i32, window: Window) -> Option<i32> {
        let (lowest, highest) = (i32::from(self.lowest), i32::from(self.highest));
        let is_deep_enough = i32::from(self.depth) >= depth;
        if lowest >= WINNING || is_deep_enough && (lowest >= window.beta || lowest == highest) {
            return Some(lowest);
        }
        (highest <= -WINNING || is_deep_enough && highest <= window.alpha).then_some(highest)
    }
}

/// A table of fixed size, in which each entry has the hash of its position. A new entry replaces
/// whatever was in its slot.
pub(super) struct ScoreTable<M>(Vec<(u64, Option<Entry<M>>)>);

impl<M: Copy> ScoreTable<M> {
    /// A table with two to the power of `bits` slots.
    pub(super) fn new(bits: u32) -> Self {
        Self(vec![(0, None); 1 << bits])
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<Entry<M>> {
        let (stored, entry) = self.0[self.slot(hash)];
        entry.filter(|_| stored == hash)
    }

    #[inline]
    pub(super) fn put(&mut self, hash: u64, entry: Entry<M>) {
        let slot = self.slot(hash);
        self.0[slot] = (hash, Some(entry));
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "only the low bits are wanted")]
    fn slot(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }
}

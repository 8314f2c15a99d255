//! The positions after each legal move, for quick searches and random games.

use super::{
    UltimateBoard,
    places::{FULL, members},
};
use crate::board::EMPTY_BITS;

impl UltimateBoard {
    /// The position after each legal move, board by board. Skipping ahead with `nth` makes only the
    /// position that is asked for.
    #[inline]
    pub fn children(&self) -> impl ExactSizeIterator<Item = Self> {
        let count = members(self.playable).map(|board| self.empty_bits(board).len()).sum();
        UltimateChildren { position: self, next: 0, count }
    }

    #[inline]
    fn empty_bits(&self, board: usize) -> &'static [u16] {
        let (bits, count) = &EMPTY_BITS[usize::from(FULL & !self.empty_cells(board))];
        &bits[..usize::from(*count)]
    }
}

struct UltimateChildren<'a> {
    position: &'a UltimateBoard,
    next: usize,
    count: usize,
}

impl Iterator for UltimateChildren<'_> {
    type Item = UltimateBoard;

    #[inline]
    fn next(&mut self) -> Option<UltimateBoard> {
        let mut index = self.next;
        self.next = self.count.min(index + 1);
        for board in members(self.position.playable) {
            let bits = self.position.empty_bits(board);
            match bits.get(index) {
                Some(bit) => {
                    return Some(self.position.after(board, bit.trailing_zeros() as usize));
                }
                None => index -= bits.len(),
            }
        }
        None
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<UltimateBoard> {
        self.next = self.count.min(self.next.saturating_add(skipped));
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count - self.next, Some(self.count - self.next))
    }
}

impl ExactSizeIterator for UltimateChildren<'_> {}

//! Keeps the potential of each of the attacker's lines up to date while pairs of squares are added
//! and removed.
//!
//! Each line is one byte, and the lines through a square are a mask of bytes. That lets the
//! compiler use vector instructions, which work on a block of sixteen lines at once.

use std::mem;

use ttt_core::Square;

/// The most squares that a line may need here. With more, its potential would round down to 0.
pub(super) const MAX_NEEDS: usize = 7;
/// The potential of a complete line, on a scale that fits a byte. Each unpaired square that a line
/// needs halves its potential.
pub(super) const COMPLETE_IN_A_BYTE: u32 = 1 << MAX_NEEDS;
/// An index that stands for no square. It is on no line, so adding or removing it changes nothing.
pub(super) const NO_SQUARE: usize = Square::INDICES;

/// The number of bytes in a 128-bit vector, which both x86-64 and 64-bit Arm always have.
const LANES: usize = 16;
/// A byte for each line of a block.
type Lanes = [u8; LANES];

/// The indices of two squares that the defender pairs. The same index twice stands for the square
/// that the defender plays now.
pub(super) type Pair = [usize; 2];

/// A line that no pair stops.
#[derive(Clone, Copy)]
pub(super) struct Unstopped {
    /// Its place among the lines that were loaded.
    pub(super) line: usize,
    pub(super) potential: u32,
}

/// The attacker's lines under the current pairs, in blocks of sixteen.
#[derive(Default)]
pub(super) struct Potentials {
    current: Vec<Block>,
    /// The blocks as they would be after the change that was last proposed.
    proposed: Vec<Block>,
    /// The lines through each square: all the blocks of the first square, then those of the next.
    masks: Vec<Lanes>,
}

/// Sixteen lines.
#[derive(Clone, Copy, Default)]
struct Block {
    /// The potential of each line, whether or not a pair stops it.
    potentials: Lanes,
    /// Minus the number of pairs that stop each line, as a wrapping byte. A mask is all ones, which
    /// is -1, so adding a mask counts one more pair.
    stops: Lanes,
}

impl Potentials {
    /// Starts again with these lines and no pairs. Each line is given as the indices of the squares
    /// that it needs.
    pub(super) fn load<'a>(&mut self, lines: impl ExactSizeIterator<Item = &'a [u8]>) {
        let blocks = lines.len().div_ceil(LANES);
        self.current.clear();
        self.current.resize(blocks, Block::default());
        self.proposed.resize(blocks, Block::default());
        self.masks.clear();
        self.masks.resize((NO_SQUARE + 1) * blocks, [0; LANES]);
        for (line, squares) in lines.enumerate() {
            let block = line / LANES;
            let lane = line % LANES;
            self.current[block].potentials[lane] = 1 << (MAX_NEEDS - squares.len());
            for &square in squares {
                self.masks[usize::from(square) * blocks + block][lane] = u8::MAX;
            }
        }
    }

    /// Adds a pair if some line goes through both of its squares, and returns whether it did.
    pub(super) fn add(&mut self, pair: Pair) -> bool {
        let [a, b] = masks_of(&self.masks, self.current.len(), pair);
        let is_on_a_line = a.iter().zip(b).any(|(&a, &b)| bits(a) & bits(b) != 0);
        if is_on_a_line {
            for ((block, a), b) in self.current.iter_mut().zip(a).zip(b) {
                block.add(a, b);
            }
        }
        is_on_a_line
    }

    /// Works out the total potential of the unstopped lines if `new` replaced the two `old` pairs.
    /// The change takes effect only if it is [accepted](Self::accept).
    #[inline]
    pub(super) fn propose(&mut self, old: [Pair; 2], new: Pair) -> u32 {
        let blocks = self.current.len();
        let first = masks_of(&self.masks, blocks, old[0]);
        let second = masks_of(&self.masks, blocks, old[1]);
        let new = masks_of(&self.masks, blocks, new);
        let proposed = &mut self.proposed[..blocks];
        let mut total = 0;
        for at in 0..blocks {
            let mut block = self.current[at];
            block.remove(&first[0][at], &first[1][at]);
            block.remove(&second[0][at], &second[1][at]);
            block.add(&new[0][at], &new[1][at]);
            proposed[at] = block;
            total += block.unstopped().iter().map(|&potential| u32::from(potential)).sum::<u32>();
        }
        total
    }

    /// Makes the change that was last proposed.
    pub(super) fn accept(&mut self) {
        mem::swap(&mut self.current, &mut self.proposed);
    }

    /// Replaces the contents of `list` with the lines that no pair stops.
    #[inline]
    pub(super) fn list_unstopped(&self, list: &mut Vec<Unstopped>) {
        list.clear();
        for (at, block) in self.current.iter().enumerate() {
            let potentials = block.unstopped();
            // A potential is a power of two, so each unstopped line sets exactly one bit.
            let mut left = bits(potentials);
            while left != 0 {
                let lane = (left.trailing_zeros() / u8::BITS) as usize % LANES;
                list.push(Unstopped {
                    line: at * LANES + lane,
                    potential: potentials[lane].into(),
                });
                left &= left - 1;
            }
        }
    }
}

impl Block {
    /// Adds a pair, given the masks of its two squares. A line through both squares is stopped. A
    /// line through only one counts that square as the attacker's, which doubles its potential.
    #[inline]
    fn add(&mut self, a: &Lanes, b: &Lanes) {
        for lane in 0..LANES {
            self.potentials[lane] += self.potentials[lane] & (a[lane] | b[lane]);
            self.stops[lane] = self.stops[lane].wrapping_add(a[lane] & b[lane]);
        }
    }

    /// Undoes [`add`](Self::add).
    #[inline]
    fn remove(&mut self, a: &Lanes, b: &Lanes) {
        for lane in 0..LANES {
            self.potentials[lane] -= (self.potentials[lane] & (a[lane] | b[lane])) / 2;
            self.stops[lane] = self.stops[lane].wrapping_sub(a[lane] & b[lane]);
        }
    }

    /// The potentials, with zero for each line that is stopped.
    #[inline]
    fn unstopped(mut self) -> Lanes {
        for lane in 0..LANES {
            self.potentials[lane] &= if self.stops[lane] == 0 { u8::MAX } else { 0 };
        }
        self.potentials
    }
}

/// The masks of each square of a pair.
#[inline]
fn masks_of(masks: &[Lanes], blocks: usize, [a, b]: Pair) -> [&[Lanes]; 2] {
    [&masks[a * blocks..][..blocks], &masks[b * blocks..][..blocks]]
}

#[inline]
fn bits(lanes: Lanes) -> u128 {
    u128::from_le_bytes(lanes)
}

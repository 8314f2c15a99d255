//! Zobrist hashing: each square has a random code, and the code of a set of squares is the XOR of
//! the codes of its members.

use ttt_core::{Square, SquareSet};

const CODES: [u64; Square::INDICES] = {
    let mut codes = [0; Square::INDICES];
    let mut random = SplitMix(0);
    let mut index = 0;
    while index < Square::INDICES {
        codes[index] = random.next();
        index += 1;
    }
    codes
};

/// The `SplitMix64` generator, which works in `const` code and gives 64 bits at a time.
#[derive(Default)]
pub(super) struct SplitMix(u64);

impl SplitMix {
    #[inline]
    pub(super) const fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        mix(self.0)
    }
}

/// The Zobrist code of a set of squares.
#[inline]
pub(super) fn code(squares: SquareSet) -> u64 {
    squares.iter().fold(0, |code, square| code ^ CODES[square.index()])
}

/// The finalizer of `SplitMix64`: each bit of the input affects every bit of the output.
#[inline]
pub(super) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// Two 64-bit hashes of a position: one picks its slot in a table, and the other checks that the
/// slot holds this position and not another.
///
/// A wrong answer needs the check to match by chance, and the odds of that are 1 in 2^64 for each
/// look-up.
#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    pub(super) slot: u64,
    pub(super) check: u64,
}

impl Key {
    /// The key of the same lines with the defender to move.
    pub(super) fn for_defender(self) -> Self {
        Self { slot: !self.slot, check: !self.check }
    }

    /// The key of a position in which each side has some sets of squares, such as its open lines.
    /// The sets are given by their codes, and their order within a side makes no difference.
    pub(super) fn of<I: IntoIterator<Item = u64>>(sides: [I; 2]) -> Self {
        let mut key = Self::default();
        for codes in sides {
            for code in codes {
                // Unmixed codes would cancel out wherever sets share squares.
                let mixed = mix(code);
                key.check = key.check.wrapping_add(mixed);
                key.slot ^= mixed.rotate_left(u64::BITS / 2).wrapping_add(code);
            }
            key = Self { slot: mix(key.slot), check: mix(key.check) };
        }
        key
    }
}

//! Packs a position of at most 16 squares into four bytes, for code that keeps millions of them.

use ttt_core::{Mark, MnkBoard, Position, Rules, Square, SquareSet};

/// Packs the sets and positions of one board. Each square gets one bit of a `u16`, in reading order
/// from the lowest bit.
#[derive(Clone, Copy)]
pub(crate) struct Packing(pub(crate) Rules);

/// A packed position. These sort in the same order as the positions themselves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PackedPosition {
    pub(crate) x: u16,
    pub(crate) o: u16,
}

impl PackedPosition {
    /// The squares that have a mark.
    pub(crate) fn occupied(self) -> u16 {
        self.x | self.o
    }

    /// The position's place in a table of [`Packing::table_len`] entries.
    pub(crate) fn index(self) -> usize {
        index(self.x, self.o)
    }
}

impl Packing {
    /// The number of the bit that stands for this square.
    #[inline]
    pub(crate) fn bit_number(self, square: Square) -> u8 {
        square.row() * self.0.width() + square.column()
    }

    #[inline]
    pub(crate) fn pack_set(self, set: SquareSet) -> u16 {
        set.iter().fold(0, |bits, square| bits | 1 << self.bit_number(square))
    }

    pub(crate) fn unpack_set(self, bits: u16) -> SquareSet {
        self.0
            .squares()
            .iter()
            .zip(0..)
            .filter(|(_, bit_number)| bits >> bit_number & 1 == 1)
            .map(|(square, _)| square)
            .collect()
    }

    pub(crate) fn pack(self, position: impl Position) -> PackedPosition {
        PackedPosition {
            x: self.pack_set(position.marks(Mark::X)),
            o: self.pack_set(position.marks(Mark::O)),
        }
    }

    pub(crate) fn unpack<P: Position>(self, packed: PackedPosition) -> P {
        let board =
            MnkBoard::from_marks(self.0, self.unpack_set(packed.x), self.unpack_set(packed.o));
        board.expect("it was packed from a position").try_into().expect("it has the same rules")
    }

    /// The length of a table that has a place for every [`index`].
    pub(crate) fn table_len(self) -> usize {
        std::iter::repeat_n(3, self.0.area()).product()
    }
}

/// Numbers two sets that share no square. Each square is a digit in base 3, which is 1 if the
/// square is in the first set and 2 if it is in the second.
#[inline]
pub(crate) fn index(first: u16, second: u16) -> usize {
    ternary(first) + 2 * ternary(second)
}

/// These bits, read as digits in base 3.
#[inline]
fn ternary(bits: u16) -> usize {
    const BYTES: [usize; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            table[byte] = table[byte / 2] * 3 + byte % 2;
            byte += 1;
        }
        table
    };
    let [low, high] = bits.to_le_bytes();
    BYTES[usize::from(low)] + BYTES[usize::from(high)] * 3_usize.pow(8)
}

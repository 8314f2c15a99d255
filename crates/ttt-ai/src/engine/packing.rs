//! Packs a position of at most 16 squares into four bytes, for code that keeps millions of them.
//! Each square gets one bit of a `u16`, in reading order from the lowest bit.

use ttt_core::{Mark, MnkBoard, Position, Rules, Square, SquareSet};

/// The marks of one player, and then those of the other.
pub(crate) type PackedPosition = [u16; 2];

/// The places of the bits that are set, lowest first.
#[inline]
pub(super) fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The number of the bit that stands for this square.
#[inline]
pub(crate) fn bit_number(rules: Rules, square: Square) -> u8 {
    square.row() * rules.width() + square.column()
}

#[inline]
pub(crate) fn pack_set(rules: Rules, set: SquareSet) -> u16 {
    set.iter().fold(0, |bits, square| bits | 1 << bit_number(rules, square))
}

#[inline]
pub(crate) fn unpack_set(rules: Rules, set: u16) -> SquareSet {
    bits(set).filter_map(|bit_number| rules.square_at_index(bit_number)).collect()
}

/// Packs a position, beginning with the marks of `first`.
pub(crate) fn pack(position: impl Position, first: Mark) -> PackedPosition {
    [first, !first].map(|mark| pack_set(position.rules(), position.marks(mark)))
}

pub(crate) fn unpack<P: Position>(rules: Rules, packed: PackedPosition, first: Mark) -> P {
    let marks = |mark| unpack_set(rules, packed[usize::from(mark != first)]);
    let board = MnkBoard::from_marks(rules, marks(Mark::X), marks(Mark::O));
    board.expect("it was packed from a position").try_into().expect("it has the same rules")
}

/// The length of a table that has a place for every [`index`].
pub(crate) fn table_len(rules: Rules) -> usize {
    std::iter::repeat_n(3, rules.area()).product()
}

/// Numbers a position. Each square is a digit in base 3, which is 1 if the square is in the first
/// set and 2 if it is in the second.
#[inline]
pub(crate) fn index([first, second]: PackedPosition) -> usize {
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

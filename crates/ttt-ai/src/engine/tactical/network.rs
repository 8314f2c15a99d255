//! The evaluation, which is a neural network with one small hidden layer, and the move ordering.
//!
//! Both look at *pairs* of shapes. A mark on an empty square would make a shape in each of four
//! directions, and those four shapes form six pairs. The network's inputs are how often each kind
//! of pair occurs on the board, for each player. A move changes few of them, so the board keeps the
//! sums of the hidden layer up to date, and never adds them up afresh.

use super::shape::{SHAPE_KINDS, Shape};

/// The number of different pairs of shapes.
pub const PAIRS: usize = SHAPE_KINDS * (SHAPE_KINDS + 1) / 2;
/// The size of the hidden layer. Sixteen units predicted self-play games no better than eight.
pub const HIDDEN_UNITS: usize = 8;
/// Weights are stored as whole numbers, by multiplying them by this.
pub const WEIGHT_SCALE: i16 = 1024;
/// The network estimates the logarithm of the odds of winning. Multiplying that by this gives
/// points.
pub const POINTS_PER_LOGIT: i16 = 128;

/// Everything that is fitted to self-play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// What each pair adds to each hidden unit, if it belongs to the player to move.
    pub mover: [[i16; HIDDEN_UNITS]; PAIRS],
    /// What it adds if it belongs to the opponent.
    pub opponent: [[i16; HIDDEN_UNITS]; PAIRS],
    /// What each hidden unit starts from.
    pub bias: [i16; HIDDEN_UNITS],
    /// What each hidden unit adds to the evaluation.
    pub output: [i16; HIDDEN_UNITS],
    /// What each pair adds to the priority of a move on its square: first if it belongs to the
    /// player to move, and then if it belongs to the opponent.
    pub priority: [[i16; 2]; PAIRS],
}

impl Weights {
    /// The points for the player to move, from the sums of each player's weights.
    #[inline]
    pub(super) fn evaluate(
        &self,
        mover: &[i32; HIDDEN_UNITS],
        opponent: &[i32; HIDDEN_UNITS],
    ) -> i64 {
        let mut total = 0;
        for unit in 0..HIDDEN_UNITS {
            let activation = (mover[unit] + opponent[unit] + i32::from(self.bias[unit])).max(0);
            total += i64::from(activation) * i64::from(self.output[unit]);
        }
        total * i64::from(POINTS_PER_LOGIT) / i64::from(WEIGHT_SCALE).pow(2)
    }
}

/// What the changes along one row do to the sums of the hidden layer.
///
/// Each hidden unit has 16 bits here, so that one vector instruction handles them all. The changes
/// along a row are far too small to wrap round, and if they did, only an estimate would be wrong.
#[derive(Default)]
pub(super) struct RowDelta([i16; HIDDEN_UNITS]);

impl RowDelta {
    /// Notes that a pattern with the `new` weights has replaced one with the `old`.
    #[inline]
    pub(super) fn replace(&mut self, old: &[i16; HIDDEN_UNITS], new: &[i16; HIDDEN_UNITS]) {
        self.0 = std::array::from_fn(|at| self.0[at].wrapping_add(new[at]).wrapping_sub(old[at]));
    }

    #[inline]
    pub(super) fn apply(self, sums: &mut [i32; HIDDEN_UNITS]) {
        for (sum, change) in sums.iter_mut().zip(self.0) {
            *sum += i32::from(change);
        }
    }
}

/// The six pairs that four shapes form, each as a row of the tables in [`Weights`].
pub(super) fn pairs([a, b, c, d]: [Shape; 4]) -> [usize; 6] {
    [pair(a, b), pair(a, c), pair(a, d), pair(b, c), pair(b, d), pair(c, d)]
}

fn pair(a: Shape, b: Shape) -> usize {
    let greater = a.max(b) as usize;
    greater * (greater + 1) / 2 + a.min(b) as usize
}

/// The sum of these rows of a table.
pub(super) fn sum_rows<const N: usize>(table: &[[i16; N]; PAIRS], rows: [usize; 6]) -> [i16; N] {
    std::array::from_fn(|column| {
        rows.iter().fold(0_i16, |sum, &row| sum.saturating_add(table[row][column]))
    })
}

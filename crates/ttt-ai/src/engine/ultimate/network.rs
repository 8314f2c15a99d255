//! The evaluation: a network with one hidden layer, whose sums are updated move by move.
//!
//! Each player has their own sums, from the inputs as they see them. A move changes the inputs of
//! one small board only, so only those rows are added or taken away.

use std::sync::LazyLock;

use multiversion::multiversion;
use ttt_core::{Mark, UltimateBoard};

use crate::engine::packing::bits;

/// The width of the hidden layer.
pub const UNITS: usize = 192;
/// The inputs of a small board: each player's cells, the cells with which each would win it, and
/// whether it is won, lost or full.
pub const BOARD_INPUTS: usize = 4 * 9 + 3;
/// The row for the rule that most boards win. The rows of the nine boards come before it.
const MOST_BOARDS_ROW: usize = 9 * BOARD_INPUTS;
/// A player is sent to one of nine boards, or may choose. Each case has a bias and output weights.
const DESTINATIONS: usize = 10;
/// The first row of output weights. The biases come before it.
pub const OUTPUT_ROWS: usize = MOST_BOARDS_ROW + 1 + DESTINATIONS;
/// The number of rows of weights.
pub const ROWS: usize = OUTPUT_ROWS + DESTINATIONS;
/// A hidden unit is fully on at this sum.
pub const HIDDEN_SCALE: i16 = 256;
/// An output weight of 1 is stored as this.
pub const OUTPUT_SCALE: i16 = 64;
/// The points that multiply the odds of winning by e.
pub const POINTS_PER_LOGIT: i16 = 256;

/// A number for each hidden unit.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Layer(pub [i16; UNITS]);

/// The weights.
#[derive(Clone, Debug)]
pub struct Network(pub Vec<Layer>);

/// The weights that `cargo xtask tune ultimate` wrote.
pub(super) static TRAINED: LazyLock<Network> = LazyLock::new(|| {
    let (rows, _) = include_bytes!("weights.bin").as_chunks::<{ 2 * UNITS }>();
    let row = |bytes: &[u8]| {
        std::array::from_fn(|unit| i16::from_le_bytes([bytes[2 * unit], bytes[2 * unit + 1]]))
    };
    Network(rows[..ROWS].iter().map(|bytes| Layer(row(bytes))).collect())
});

/// The inputs of one board that are on for a player, as bits. The marks on a closed board no longer
/// matter.
#[inline]
pub(super) fn board_inputs(position: &UltimateBoard, board: usize, player: Mark) -> u64 {
    let is_in = |boards: u16| boards >> board & 1 == 1;
    if is_in(position.closed_boards()) {
        let owner = [player, !player].iter().position(|&mark| is_in(position.won_boards(mark)));
        return 1 << (36 + owner.unwrap_or(2));
    }
    let of = |mark| {
        u64::from(position.cells(mark, board))
            | u64::from(position.winning_cells(mark, board)) << 18
    };
    of(player) | of(!player) << 9
}

/// The rows of the inputs that are on for a player.
pub fn input_rows(position: &UltimateBoard, player: Mark) -> impl Iterator<Item = usize> {
    let of_board = move |board| {
        bits(board_inputs(position, board, player)).map(move |input| board * BOARD_INPUTS + input)
    };
    (0..9).flat_map(of_board).chain(position.rules().is_most_boards().then_some(MOST_BOARDS_ROW))
}

/// The rows of the bias and of the output weights, which depend on where the mover was sent.
#[inline]
pub fn destination_rows(position: &UltimateBoard) -> [usize; 2] {
    let output = OUTPUT_ROWS + position.sent_to().unwrap_or(DESTINATIONS - 1);
    [output - DESTINATIONS, output]
}

impl Network {
    /// A player's sums, from nothing.
    pub(super) fn sums(&self, position: &UltimateBoard, player: Mark) -> Layer {
        let mut sums = Layer([0; UNITS]);
        input_rows(position, player).for_each(|row| sums.add(&self.0[row], 1));
        sums
    }

    /// The points for the player to move, whose sums these are.
    #[inline]
    pub(super) fn evaluate(&self, sums: &Layer, position: &UltimateBoard) -> i32 {
        const UNITS_PER_POINT: i32 =
            HIDDEN_SCALE as i32 * HIDDEN_SCALE as i32 * OUTPUT_SCALE as i32
                / POINTS_PER_LOGIT as i32;
        let [bias, weights] = destination_rows(position).map(|row| &self.0[row]);
        output(sums, bias, weights) / UNITS_PER_POINT
    }
}

impl Layer {
    #[inline]
    fn add(&mut self, row: &Self, times: i16) {
        for (sum, weight) in self.0.iter_mut().zip(&row.0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(times));
        }
    }
}

/// Sets `sums` to what `earlier` becomes when the inputs of the board with these rows change.
#[multiversion(targets("x86_64+avx2+bmi1"))]
pub(super) fn update(sums: &mut Layer, earlier: &Layer, rows: &[Layer], inputs: [u64; 2]) {
    let [before, after] = inputs;
    let mut total = *earlier;
    for input in bits(after & !before) {
        total.add(&rows[input], 1);
    }
    for input in bits(before & !after) {
        total.add(&rows[input], -1);
    }
    *sums = total;
}

/// Each unit is clamped and squared. The trainer keeps the output weights below 2, so that a unit
/// times its weight fits in 16 bits, and the total in 32.
#[multiversion(targets("x86_64+avx2"))]
fn output(sums: &Layer, bias: &Layer, weights: &Layer) -> i32 {
    let mut total = 0_i32;
    for ((sum, bias), weight) in sums.0.iter().zip(&bias.0).zip(&weights.0) {
        let unit = sum.wrapping_add(*bias).clamp(0, HIDDEN_SCALE);
        total = total.wrapping_add(i32::from(unit.wrapping_mul(*weight)) * i32::from(unit));
    }
    total
}

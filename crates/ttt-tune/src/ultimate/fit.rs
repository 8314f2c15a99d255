//! Fits the network for Ultimate to examples, by stochastic gradient descent.

use multiversion::multiversion;
use ttt_ai::{
    Rng,
    tuning::gomoku::add_multiple,
    tuning::ultimate::{
        BOARD_INPUTS, HIDDEN_SCALE, Layer, Network, OUTPUT_ROWS, OUTPUT_SCALE, ROWS, UNITS,
        destination_rows, input_rows,
    },
};

use super::self_play::Example;
use crate::training::sigmoid;

/// How often each example is seen in one fit, on average.
const PASSES: usize = 3;
/// The learning rate falls from this to nearly nothing in the course of each fit.
const FIRST_RATE: f32 = 0.012;
/// The engine's arithmetic needs the output weights to stay within this.
const LARGEST_OUTPUT_WEIGHT: f32 = 1.98;

type RealLayer = [f32; UNITS];

/// The network's weights as real numbers.
pub struct RealNetwork(Vec<RealLayer>);

impl RealNetwork {
    #[expect(clippy::cast_possible_truncation, reason = "a weight needs few digits")]
    pub fn new(rng: &mut Rng) -> Self {
        let mut weight = |_| (rng.fraction() as f32 - 0.5) / 5.0;
        Self((0..ROWS).map(|_| std::array::from_fn(&mut weight)).collect())
    }

    /// The weights as the engine stores them.
    #[expect(clippy::cast_possible_truncation, reason = "the weights are small")]
    pub fn rounded(&self) -> Network {
        let rows = self.0.iter().enumerate().map(|(index, row)| {
            let scale = f32::from(if index < OUTPUT_ROWS { HIDDEN_SCALE } else { OUTPUT_SCALE });
            Layer(row.map(|weight| (weight * scale).round() as i16))
        });
        Network(rows.collect())
    }

    /// Shows each example in a random one of its eight mirror images, and returns the mean squared
    /// error.
    #[expect(clippy::cast_precision_loss, reason = "the rate and the error need few digits")]
    pub fn fit(&mut self, examples: &[&Example], rng: &mut Rng) -> f64 {
        let images: [Vec<usize>; 8] = std::array::from_fn(|symmetry| {
            (0..ROWS).map(|row| image_of_row(row, symmetry)).collect()
        });
        let steps = PASSES * examples.len();
        let mut squared_error = 0.0;
        let mut rows = Vec::new();
        for step in 0..steps {
            let Example { position, value } = rng.pick_from(examples).expect("there are examples");
            let image = rng.pick_from(&images).expect("there are eight");
            let [bias, output] = destination_rows(position).map(|row| image[row]);
            rows.clear();
            input_rows(position, position.turn()).for_each(|row| rows.push(image[row]));
            rows.push(bias);
            let rate = FIRST_RATE * (1.01 - step as f32 / steps as f32);
            squared_error += f64::from(learn(&mut self.0, &rows, output, *value, rate)).powi(2);
        }
        squared_error / steps as f64
    }
}

/// Takes one step, and returns the error before it.
#[multiversion(targets("x86_64+avx2"))]
fn learn(weights: &mut [RealLayer], rows: &[usize], output: usize, value: f32, rate: f32) -> f32 {
    let mut sums = [0.0; UNITS];
    for &row in rows {
        add_multiple(&mut sums, 1.0, &weights[row]);
    }
    let units: RealLayer = sums.map(|sum: f32| sum.clamp(0.0, 1.0));
    let logit = units.iter().zip(&weights[output]).map(|(unit, weight)| unit * unit * weight).sum();
    let error = value - sigmoid(logit);
    let mut slopes = [0.0; UNITS];
    for ((slope, weight), unit) in slopes.iter_mut().zip(&mut weights[output]).zip(units) {
        *slope = rate * error * 2.0 * unit * *weight * f32::from(unit < 1.0);
        *weight = (*weight + rate * error * unit * unit)
            .clamp(-LARGEST_OUTPUT_WEIGHT, LARGEST_OUTPUT_WEIGHT);
    }
    for &row in rows {
        add_multiple(&mut weights[row], 1.0, &slopes);
    }
    error
}

/// The row that takes this one's place when the whole grid is turned or mirrored.
fn image_of_row(row: usize, symmetry: usize) -> usize {
    let image = |place: usize| {
        let down = if symmetry & 1 == 0 { place / 3 } else { 2 - place / 3 };
        let across = if symmetry & 2 == 0 { place % 3 } else { 2 - place % 3 };
        if symmetry & 4 == 0 { 3 * down + across } else { 3 * across + down }
    };
    // All but the last three inputs of a board come in fours of nine cells.
    let (board, input) = (row / BOARD_INPUTS, row % BOARD_INPUTS);
    let first_bias = 9 * BOARD_INPUTS + 1;
    match row.checked_sub(first_bias).map(|index| index % 10) {
        Some(destination @ 0..9) => row - destination + image(destination),
        None if board < 9 && input < 36 => {
            BOARD_INPUTS * image(board) + input / 9 * 9 + image(input % 9)
        }
        None if board < 9 => BOARD_INPUTS * image(board) + input,
        _ => row,
    }
}

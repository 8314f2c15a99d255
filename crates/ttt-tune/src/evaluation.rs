//! Fits the network to the values of positions, with the logistic loss.

use ttt_ai::{
    Rng,
    tuning::{HIDDEN_UNITS, PAIRS, Weights},
};

use crate::{
    adam,
    self_play::{Example, sigmoid},
    table::quantize,
};

/// The network's weights are held as rows, with a column for each hidden unit. The rows are the
/// mover's pairs, the opponent's pairs, the bias and the output.
const INPUTS: usize = 2 * PAIRS;
const BIAS: usize = INPUTS;
const OUTPUT: usize = INPUTS + 1;
type WeightRow = [f32; HIDDEN_UNITS];

const STEPS: u16 = 40_000;
const FIRST_RATE: f32 = 0.01;
/// The first weights are drawn from a range of this width around zero.
const FIRST_SPREAD: f32 = 0.2;

/// How often each pair occurs in a position, and the position's value.
struct Features {
    inputs: [f32; INPUTS],
    value: f32,
}

/// The usual size of an input. Some pairs occur hundreds of times and others hardly ever, and
/// descent works far better on inputs that are all of one size.
struct Scale {
    mean: f32,
    deviation: f32,
}

/// Replaces the network in `weights` with one that is fitted to these lessons.
pub fn fit(weights: &mut Weights, lessons: &[&Example]) {
    let mut examples: Vec<Features> = lessons.iter().copied().map(Features::of).collect();
    let scales: [Scale; INPUTS] = std::array::from_fn(|input| Scale::of(&examples, input));
    for example in &mut examples {
        for (input, scale) in example.inputs.iter_mut().zip(&scales) {
            *input = (*input - scale.mean) / scale.deviation;
        }
    }
    let mut rows = first_rows(&scales);
    adam::minimize(rows.as_flattened_mut(), &examples, STEPS, FIRST_RATE, add_gradient);

    // The engine counts pairs as they are, so the scales are moved into the weights.
    for (input, scale) in scales.iter().enumerate() {
        let row = rows[input].map(|weight| weight / scale.deviation);
        add_multiple(&mut rows[BIAS], -scale.mean, &row);
        rows[input] = row;
    }
    weights.mover = std::array::from_fn(|pair| rows[pair].map(quantize));
    weights.opponent = std::array::from_fn(|pair| rows[PAIRS + pair].map(quantize));
    weights.bias = rows[BIAS].map(quantize);
    weights.output = rows[OUTPUT].map(quantize);
}

/// Random weights to start from. Half of the hidden units raise the evaluation, and half lower it.
#[expect(clippy::cast_possible_truncation, reason = "a random number needs no precision")]
fn first_rows(scales: &[Scale; INPUTS]) -> [WeightRow; OUTPUT + 1] {
    let mut rng = Rng::new(0);
    let mut rows = [[0.0; HIDDEN_UNITS]; OUTPUT + 1];
    // A pair that never occurs is never learned, so its weights must start at zero.
    for input in (0..INPUTS).filter(|&input| scales[input].mean > 0.0) {
        rows[input].fill_with(|| (rng.fraction() as f32 - 0.5) * FIRST_SPREAD);
    }
    rows[OUTPUT] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 });
    rows
}

fn add_gradient(weights: &[f32], example: &Features, gradient: &mut [f32]) {
    let rows: &[WeightRow] = weights.as_chunks().0;
    let gradient: &mut [WeightRow] = gradient.as_chunks_mut().0;
    let mut sums = rows[BIAS];
    for (row, input) in rows.iter().zip(example.inputs) {
        add_multiple(&mut sums, input, row);
    }
    let activations = sums.map(|sum| sum.max(0.0));
    let logit = activations.iter().zip(rows[OUTPUT]).map(|(unit, weight)| unit * weight).sum();
    let error = sigmoid(logit) - example.value;

    add_multiple(&mut gradient[OUTPUT], error, &activations);
    let slopes: WeightRow =
        std::array::from_fn(|unit| f32::from(sums[unit] > 0.0) * rows[OUTPUT][unit]);
    add_multiple(&mut gradient[BIAS], error, &slopes);
    for (row, input) in gradient.iter_mut().zip(example.inputs) {
        add_multiple(row, error * input, &slopes);
    }
}

fn add_multiple(sums: &mut WeightRow, factor: f32, row: &WeightRow) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += factor * value;
    }
}

impl Features {
    fn of(lesson: &Example) -> Self {
        let mut inputs = [0.0; INPUTS];
        for square in &lesson.sample.squares {
            for (player, pairs) in square.pairs().into_iter().enumerate() {
                // Pair 0 is two dead shapes, which is all that a taken square has. Leaving it out
                // keeps its weights at zero, so that taken squares add nothing in the engine.
                for pair in pairs.into_iter().filter(|&pair| pair != 0) {
                    inputs[player * PAIRS + pair] += 1.0;
                }
            }
        }
        Self { inputs, value: lesson.value }
    }
}

impl Scale {
    #[expect(clippy::cast_precision_loss, reason = "a scale need not be exact")]
    fn of(examples: &[Features], input: usize) -> Self {
        let count = examples.len() as f32;
        let values = examples.iter().map(|example| example.inputs[input]);
        let mean = values.clone().sum::<f32>() / count;
        let variance = values.map(|value| (value - mean).powi(2)).sum::<f32>() / count;
        // Adding 1 keeps a rare pair from being magnified.
        Self { mean, deviation: variance.sqrt() + 1.0 }
    }
}

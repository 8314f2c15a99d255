//! The gradient of the network's loss, by backpropagation. The loss is the cross-entropy of the value
//! against the example's, plus a little of that of the policy against the move that the search chose.

use std::collections::BTreeMap;

use multiversion::multiversion;
use rayon::prelude::*;
use ttt_ai::tuning::gomoku::{
    Activations, CHANNELS, FEATURE_LIMIT, Layer, LineWindow, SUM_SHARE, Viewer, WINDOWS, Weights,
    activations, add_multiple, mirrored, real_windows, relu,
};
use ttt_core::{Position, Rules};

use super::self_play::{Example, all_rules};
use crate::training::sigmoid;

/// The number of examples for one step. It is large because each step makes the whole table anew.
pub const BATCH: usize = 4096;
const POLICY_WEIGHT: f32 = 0.05;

/// For each real window, its row for a straight line and then its row for a diagonal.
type Table = Vec<[f32; 2 * CHANNELS]>;

pub struct Fitter {
    windows: Vec<LineWindow>,
    /// The place of each window among those.
    places: Vec<u16>,
    /// The place of the mirror image of the window at each place.
    twins: Vec<usize>,
    viewers: BTreeMap<Rules, Viewer>,
}

/// What some examples show. Each number is their total, or else their mean.
#[derive(Clone)]
pub struct Gradient {
    /// The slope of the loss for each weight.
    pub slopes: Weights,
    /// The inputs of the hidden layer.
    pub inputs: [f32; 2 * CHANNELS],
    /// The losses of the value and of the policy.
    pub losses: [f32; 2],
}

impl Fitter {
    pub fn new() -> Self {
        let windows: Vec<_> = real_windows().collect();
        let mut places = vec![0; WINDOWS];
        for (&window, place) in windows.iter().zip(0..) {
            places[usize::from(window)] = place;
        }
        let twins =
            windows.iter().map(|&window| places[usize::from(mirrored(window))].into()).collect();
        let viewers = all_rules().map(|rules| (rules, Viewer::new(rules))).collect();
        Self { windows, places, twins, viewers }
    }

    /// The means for a batch. The work is always split in two, so that the sums do not depend on the
    /// number of threads.
    #[expect(clippy::cast_precision_loss, reason = "a batch is small")]
    pub fn gradient(&self, weights: &Weights, batch: &[&Example]) -> Gradient {
        let seen: Vec<_> =
            self.windows.par_iter().map(|&window| activations(weights, window)).collect();
        let mean = |(own, &twin): (&Activations, &usize)| {
            std::array::from_fn(|at| f32::midpoint(own.rows[at], seen[twin].rows[at]))
        };
        let table: Table = seen.iter().zip(&self.twins).map(mean).collect();
        let halves = in_halves(|part| {
            let mut gradient = Gradient {
                slopes: Weights::default(),
                inputs: [0.0; 2 * CHANNELS],
                losses: [0.0; 2],
            };
            let mut table_slopes = vec![[0.0; 2 * CHANNELS]; table.len()];
            for example in batch.iter().skip(part).step_by(2) {
                add_example(self, weights, &table, example, &mut gradient, &mut table_slopes);
            }
            (gradient, table_slopes)
        });
        let half = seen.len().div_ceil(2);
        let [mut gradient, mut rest] = in_halves(|part| {
            let mut gradient = halves[part].0.clone();
            for (place, seen) in seen.iter().enumerate().skip(part * half).take(half) {
                let mut total = [0.0; 2 * CHANNELS];
                for (_, table_slopes) in &halves {
                    add_multiple(&mut total, 0.5, &table_slopes[place]);
                    add_multiple(&mut total, 0.5, &table_slopes[self.twins[place]]);
                }
                if total.iter().any(|&slope| slope != 0.0) {
                    add_window(weights, seen, &total, &mut gradient.slopes);
                }
            }
            gradient
        });
        for (total, more) in gradient.numbers().zip(rest.numbers()) {
            *total = (*total + *more) / batch.len() as f32;
        }
        gradient
    }
}

impl Gradient {
    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.slopes.numbers().chain(&mut self.inputs).chain(&mut self.losses)
    }
}

fn in_halves<T: Send>(work: impl Fn(usize) -> T + Sync) -> [T; 2] {
    rayon::join(|| work(0), || work(1)).into()
}

/// Runs the network on one example, and adds the gradient of its loss, as far back as the table.
#[multiversion(targets("x86_64+avx2"))]
fn add_example(
    fitter: &Fitter,
    weights: &Weights,
    table: &Table,
    example: &Example,
    gradient: &mut Gradient,
    table_slopes: &mut Table,
) {
    let Gradient { slopes, inputs, losses } = gradient;
    let squares = fitter.viewers[&example.position.rules()].windows(example.position);
    let place = |window: LineWindow| usize::from(fitter.places[usize::from(window)]);
    let mut features = vec![[0.0; CHANNELS]; squares.len()];
    let (mut sums, mut maxima) = ([0.0; CHANNELS], [0.0; CHANNELS]);
    for ((_, windows), features) in squares.iter().zip(&mut features) {
        let mut total = [0.0; CHANNELS];
        for (direction, &window) in windows.iter().enumerate() {
            add_multiple(&mut total, 1.0, &table[place(window)].as_chunks().0[direction / 2]);
        }
        *features = relu(total);
        for at in 0..CHANNELS {
            features[at] = if features[at] < FEATURE_LIMIT { features[at] } else { FEATURE_LIMIT };
            maxima[at] = if features[at] > maxima[at] { features[at] } else { maxima[at] };
        }
        add_multiple(&mut sums, SUM_SHARE, features);
    }
    let pooled: [f32; 2 * CHANNELS] =
        std::array::from_fn(|at| if at < CHANNELS { sums[at] } else { maxima[at - CHANNELS] });
    add_multiple(inputs, 1.0, &pooled);
    let hidden = relu(weights.hidden.forward(&pooled));
    let value = sigmoid(weights.value.forward(&hidden)[0]);
    let policy = weights.policy.forward(&hidden);

    let entropy = |guess: f32| {
        -example.value * (guess + 1e-7).ln() - (1.0 - example.value) * (1.0 - guess + 1e-7).ln()
    };
    losses[0] += entropy(value) - entropy(example.value);
    let mut rank_slopes = vec![0.0; squares.len()];
    let mut policy_slopes = [0.0; CHANNELS];
    if let Some(best) = squares.iter().position(|&(square, _)| Some(square) == example.best) {
        for (rank, features) in rank_slopes.iter_mut().zip(&features) {
            *rank = dot(features, &policy);
        }
        softmax(&mut rank_slopes);
        losses[1] -= (rank_slopes[best] + 1e-5).ln();
        rank_slopes[best] -= 1.0;
        for (slope, features) in rank_slopes.iter_mut().zip(&features) {
            *slope *= POLICY_WEIGHT;
            add_multiple(&mut policy_slopes, *slope, features);
        }
    }

    let mut hidden_slopes =
        backward(&weights.value, &hidden, &[value - example.value], &mut slopes.value);
    let from_policy = backward(&weights.policy, &hidden, &policy_slopes, &mut slopes.policy);
    add_multiple(&mut hidden_slopes, 1.0, &from_policy);
    let pooled_slopes = backward(&weights.hidden, &pooled, &hidden_slopes, &mut slopes.hidden);
    for (((_, windows), features), rank_slope) in squares.iter().zip(&features).zip(rank_slopes) {
        let mut feature_slopes = [0.0; CHANNELS];
        for at in 0..CHANNELS {
            let of_maximum =
                if features[at] >= maxima[at] { pooled_slopes[CHANNELS + at] } else { 0.0 };
            let slope = SUM_SHARE * pooled_slopes[at] + of_maximum + rank_slope * policy[at];
            let is_unclipped =
                u8::from(features[at] > 0.0) & u8::from(features[at] < FEATURE_LIMIT);
            feature_slopes[at] = if is_unclipped == 1 { slope } else { 0.0 };
        }
        for (direction, &window) in windows.iter().enumerate() {
            let (rows, _) = table_slopes[place(window)].as_chunks_mut();
            add_multiple(&mut rows[direction / 2], 1.0, &feature_slopes);
        }
    }
}

/// Passes the slopes of one window's rows back through the network that made them.
#[multiversion(targets("x86_64+avx2"))]
fn add_window(
    weights: &Weights,
    seen: &Activations,
    slopes: &[f32; 2 * CHANNELS],
    gradient: &mut Weights,
) {
    let slopes = backward(&weights.third, &seen.third, slopes, &mut gradient.third);
    let slopes = backward(&weights.second, &seen.second, &slopes, &mut gradient.second);
    backward(&weights.first, &seen.first, &slopes, &mut gradient.first);
}

/// Adds to the gradient of a layer, given the slopes of its outputs, and returns those of its inputs.
/// An input of zero was cut off by its activation, and so has none.
#[inline(always)]
fn backward<const INPUTS: usize, const OUTPUTS: usize>(
    layer: &Layer<INPUTS, OUTPUTS>,
    inputs: &[f32; INPUTS],
    slopes: &[f32; OUTPUTS],
    gradient: &mut Layer<INPUTS, OUTPUTS>,
) -> [f32; INPUTS] {
    add_multiple(&mut gradient.bias, 1.0, slopes);
    let mut input_slopes = [0.0; INPUTS];
    for at in (0..INPUTS).filter(|&at| inputs[at] != 0.0) {
        add_multiple(&mut gradient.weights[at], inputs[at], slopes);
        input_slopes[at] = dot(&layer.weights[at], slopes);
    }
    input_slopes
}

/// The dot product. It keeps sixteen sums, so that the compiler may use vector instructions.
#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = [0.0; 16];
    for (left, right) in left.chunks(16).zip(right.chunks(16)) {
        for ((sum, left), right) in sums.iter_mut().zip(left).zip(right) {
            *sum += left * right;
        }
    }
    for width in [8, 4, 2, 1] {
        for at in 0..width {
            sums[at] += sums[at + width];
        }
    }
    sums[0]
}

/// Turns logits into probabilities. Those that would be tiny are made zero, which is quicker.
fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    for logit in &mut *logits {
        *logit = if *logit < highest - 9.0 { 0.0 } else { (*logit - highest).exp() };
    }
    let total: f32 = logits.iter().sum();
    for odds in logits {
        *odds /= total;
    }
}

#[cfg(test)]
mod tests {
    use ttt_ai::{Rng, tuning::gomoku::Network};

    use super::*;
    use crate::gomoku::{random_weights, self_play};

    #[test]
    fn a_small_step_against_the_gradient_lowers_the_loss_by_as_much_as_it_predicts() {
        const STEP: f32 = 0.01;
        let mut weights = random_weights(&mut Rng::new(0));
        let examples = self_play::batch(&Network::new(weights.clone()), 1, 1000);
        let batch: Vec<_> = examples.iter().step_by(examples.len() / 50).collect();
        let fitter = Fitter::new();
        let Gradient { slopes: mut gradient, losses: before, .. } =
            fitter.gradient(&weights, &batch);
        let mut predicted = 0.0;
        for (weight, slope) in weights.numbers().zip(gradient.numbers()) {
            *weight -= STEP * *slope;
            predicted += STEP * *slope * *slope;
        }
        let after = fitter.gradient(&weights, &batch).losses;
        let fall = before[0] - after[0] + POLICY_WEIGHT * (before[1] - after[1]);
        assert!((fall / predicted - 1.0).abs() < 0.1, "{fall} and {predicted}");
    }
}

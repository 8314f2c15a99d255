//! The training of the network for five in a row.

#![expect(
    clippy::inline_always,
    reason = "only inlined code gets the vector instructions of its caller"
)]

mod adam;
mod gradient;
mod self_play;

use std::{fs, io};

use ttt_ai::{
    Rng,
    tuning::gomoku::{Layer, Network, UNITS, Weights, add_multiple},
};

use self::{
    adam::Adam,
    gradient::{BATCH, Fitter, Gradient},
    self_play::Example,
};
use crate::training::{Generation, ReplayBuffer};

/// The first generations play so badly that a few quick games are enough to improve on them.
const GENERATIONS: &[Generation] = &[
    Generation { batches: 10, work: 30_000 },
    Generation { batches: 20, work: 40_000 },
    Generation { batches: 40, work: 50_000 },
    Generation { batches: 80, work: 60_000 },
    Generation { batches: 160, work: 80_000 },
    Generation { batches: 250, work: 100_000 },
    Generation { batches: 400, work: 120_000 },
    Generation { batches: 500, work: 140_000 },
    Generation { batches: 600, work: 160_000 },
    Generation { batches: 700, work: 200_000 },
];
/// Each fit uses the games of this many of the latest generations.
const GENERATIONS_PER_FIT: usize = 3;
/// How often each example is seen in one fit, on average, and the fewest steps that a fit takes.
const PASSES: usize = 8;
const FEWEST_STEPS: usize = 200;
/// What the bias of a unit gains in each step for which it is always off.
const REVIVAL: f32 = 0.02;

/// Writes the weights to `path` after each generation.
pub fn train(path: &str) -> io::Result<()> {
    let mut rng = Rng::new(0);
    let mut weights = random_weights(&mut rng);
    let mut buffer = ReplayBuffer::new(GENERATIONS_PER_FIT);
    for &Generation { batches, work } in GENERATIONS {
        let network = Network::new(weights.clone());
        let examples = buffer.add(batches, |seed| self_play::batch(&network, seed, work));
        let [value, policy] = fit(&mut weights, &examples, &mut rng);
        eprintln!("loss {value:.4} for the value, and {policy:.3} for the policy.");
        let bytes: Vec<_> = weights.numbers().flat_map(|weight| weight.to_le_bytes()).collect();
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// Fits the weights, and returns the losses of the value and of the policy in the last few steps.
fn fit(weights: &mut Weights, examples: &[&Example], rng: &mut Rng) -> [f32; 2] {
    let steps = (PASSES * examples.len() / BATCH).max(FEWEST_STEPS);
    let (fitter, mut adam) = (Fitter::new(), Adam::new(steps));
    let mut losses = [0.0; 2];
    for _ in 0..steps {
        let batch: Vec<_> = (0..BATCH).filter_map(|_| rng.pick_from(examples).copied()).collect();
        let gradient = fitter.gradient(weights, &batch);
        losses = [0, 1].map(|at| losses[at] + (gradient.losses[at] - losses[at]) / 32.0);
        step(weights, gradient, &mut adam);
    }
    losses
}

fn random_weights(rng: &mut Rng) -> Weights {
    Weights {
        first: Box::new(random_layer(rng)),
        second: Box::new(random_layer(rng)),
        third: Box::new(random_layer(rng)),
        hidden: random_layer(rng),
        value: random_layer(rng),
        policy: random_layer(rng),
    }
}

/// The more inputs a layer has, the smaller its weights start.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    reason = "a weight needs few digits"
)]
fn random_layer<const INPUTS: usize, const OUTPUTS: usize>(
    rng: &mut Rng,
) -> Layer<INPUTS, OUTPUTS> {
    let weight = || (2.0 * rng.fraction() as f32 - 1.0) / (INPUTS as f32).sqrt();
    let mut layer = Layer::default();
    layer.weights.as_flattened_mut().fill_with(weight);
    layer
}

/// Takes one step of descent, and keeps the units alive. Left to themselves, more than half of them are
/// soon cut off at zero for good.
fn step(weights: &mut Weights, gradient: Gradient, adam: &mut Adam) {
    let Gradient { mut slopes, inputs: mean_inputs, .. } = gradient;
    // The hidden layer's inputs are all positive, so a change in its weights would shift a unit in
    // every position alike. We step as if the inputs were centred on their means, which prevents that.
    let shift =
        |weights: &Weights| Layer { bias: [0.0; UNITS], ..weights.hidden }.forward(&mean_inputs);
    for (row, mean) in slopes.hidden.weights.iter_mut().zip(mean_inputs) {
        add_multiple(row, -mean, &slopes.hidden.bias);
    }
    let before = shift(weights);
    adam.step(weights, &mut slopes);
    let after = shift(weights);
    add_multiple(&mut weights.hidden.bias, 1.0, &before);
    add_multiple(&mut weights.hidden.bias, -1.0, &after);

    // A unit that had no slope was off in the whole batch.
    revive(&mut weights.second.bias, &slopes.second.bias);
    revive(&mut weights.third.bias, &slopes.third.bias);
    revive(&mut weights.hidden.bias, &slopes.hidden.bias);
}

fn revive(biases: &mut [f32], slopes: &[f32]) {
    for (bias, _) in biases.iter_mut().zip(slopes).filter(|&(_, &slope)| slope == 0.0) {
        *bias += REVIVAL;
    }
}

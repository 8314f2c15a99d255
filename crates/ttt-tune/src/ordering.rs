//! Fits the priorities of moves to the choices of the search, by softmax regression.

use ttt_ai::tuning::{PAIRS, Sample, Weights};

use crate::{adam, self_play::Example, table::quantize};

const STEPS: u16 = 1500;
const FIRST_RATE: f32 = 0.05;

/// A move that the search could choose.
struct RankedSquare {
    /// The indices of the weights that add up to its priority.
    indices: [[usize; 6]; 2],
    /// Its chance of being chosen is these odds divided by the total for all the candidates.
    odds: f32,
    is_chosen: bool,
}

/// Replaces the priorities in `weights` with some that are fitted to these examples.
pub fn fit(weights: &mut Weights, examples: &[&Example]) {
    // Where the search saw the game lost, its choice of move means little.
    let samples = examples.iter().map(|example| &example.sample);
    let samples: Vec<_> =
        samples.filter(|sample| sample.points > 0 || !sample.is_decisive()).collect();
    let mut priorities = [[0.0; 2]; PAIRS];
    adam::minimize(
        priorities.as_flattened_mut(),
        &samples,
        STEPS,
        FIRST_RATE,
        |weights, sample, sum| add_gradient(weights, sample, sum),
    );
    weights.priority = priorities.map(|pair| pair.map(quantize));
}

fn add_gradient(weights: &[f32], sample: &Sample, gradient: &mut [f32]) {
    let mut candidates = Vec::new();
    for square in
        sample.squares.iter().filter(|patterns| sample.candidates.contains(patterns.square))
    {
        let [made, taken] = square.pairs();
        let indices = [made.map(|pair| 2 * pair), taken.map(|pair| 2 * pair + 1)];
        let priority: f32 = indices.as_flattened().iter().map(|&at| weights[at]).sum();
        let is_chosen = square.square == sample.best;
        candidates.push(RankedSquare { indices, odds: priority.exp(), is_chosen });
    }
    let total: f32 = candidates.iter().map(|candidate| candidate.odds).sum();
    for candidate in candidates {
        let error = candidate.odds / total - f32::from(candidate.is_chosen);
        for &at in candidate.indices.as_flattened() {
            gradient[at] += error;
        }
    }
}

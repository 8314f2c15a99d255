//! Gradient descent by a simplified form of the Adam method (Kingma and Ba, 2015).

use ttt_ai::Rng;

/// How many examples go into one step.
const BATCH: usize = 256;
/// How much of the running mean of each gradient, and of its square, is kept at each step.
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;
/// Each step also pulls every weight a little towards zero, so that a weight that the examples say
/// little about does not keep its random start.
const WEIGHT_DECAY: f32 = 0.02;

/// Lowers a loss by changing `weights`, in this many steps. `add_gradient` is given the weights and
/// one example, and adds the gradient of that example's loss to its last argument.
///
/// The steps shrink evenly from `first_rate` to nothing.
pub fn minimize<T>(
    weights: &mut [f32],
    examples: &[T],
    steps: u16,
    first_rate: f32,
    add_gradient: impl Fn(&[f32], &T, &mut [f32]),
) {
    let mut rng = Rng::new(0);
    let mut means = vec![0.0; weights.len()];
    let mut squares = vec![0.0; weights.len()];
    for step in 0..steps {
        let mut gradient = vec![0.0; weights.len()];
        for example in (0..BATCH).filter_map(|_| rng.pick_from(examples)) {
            add_gradient(weights, example, &mut gradient);
        }
        let rate = first_rate * f32::from(steps - step) / f32::from(steps);
        for (at, slope) in gradient.into_iter().enumerate() {
            means[at] = MEAN_DECAY * means[at] + (1.0 - MEAN_DECAY) * slope;
            squares[at] = SQUARE_DECAY * squares[at] + (1.0 - SQUARE_DECAY) * slope * slope;
            // Adding 1 keeps the step small for a weight that few examples say anything about.
            let descent = means[at] / (squares[at] + 1.0).sqrt();
            weights[at] -= rate * (descent + WEIGHT_DECAY * weights[at]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_finds_the_mean() {
        let mut weights = [0.0];
        minimize(&mut weights, &[1.0, 2.0, 6.0], 2000, 0.02, |weights, example, gradient| {
            gradient[0] += weights[0] - example;
        });
        assert!((weights[0] - 3.0).abs() < 0.05, "{weights:?}");
    }
}

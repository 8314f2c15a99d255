//! Learns the weights from nothing: play games, fit the weights to them, and play again.

use rayon::prelude::*;
use ttt_ai::tuning::{HIDDEN_UNITS, PAIRS, Weights};

use crate::{evaluation, ordering, self_play};

/// One round of self-play.
pub struct Generation {
    games: u32,
    /// The work for each move.
    work: u64,
}

/// The first generations play so badly that a few quick games are enough to improve on them.
pub const GENERATIONS: [Generation; 8] = [
    Generation { games: 200, work: 100_000 },
    Generation { games: 200, work: 100_000 },
    Generation { games: 400, work: 200_000 },
    Generation { games: 800, work: 200_000 },
    Generation { games: 1600, work: 200_000 },
    Generation { games: 3200, work: 300_000 },
    Generation { games: 5600, work: 300_000 },
    Generation { games: 8000, work: 400_000 },
];
/// Each fit uses the games of this many of the latest generations.
const GENERATIONS_PER_FIT: usize = 2;

const UNTRAINED: Weights = Weights {
    mover: [[0; HIDDEN_UNITS]; PAIRS],
    opponent: [[0; HIDDEN_UNITS]; PAIRS],
    bias: [0; HIDDEN_UNITS],
    output: [0; HIDDEN_UNITS],
    priority: [[0; 2]; PAIRS],
};

/// The weights after these generations. Each game has its own seed and a new player, so the number
/// of threads makes no difference.
pub fn tune(generations: &[Generation]) -> Weights {
    let mut weights = UNTRAINED;
    let mut history = Vec::new();
    let mut played = 0;
    for Generation { games, work } in generations {
        let seeds = (played..played + games).into_par_iter();
        let examples = seeds.flat_map_iter(|seed| self_play::play(&weights, seed.into(), *work));
        history.push(examples.collect::<Vec<_>>());
        played += games;
        let examples: Vec<_> = history.iter().rev().take(GENERATIONS_PER_FIT).flatten().collect();
        eprintln!("{played} games played. Fitting the weights to {} positions.", examples.len());
        evaluation::fit(&mut weights, &examples);
        ordering::fit(&mut weights, &examples);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_same_game_each_time() {
        let [first, again, other] = [1, 1, 2].map(|seed| {
            let examples = self_play::play(&UNTRAINED, seed, 50_000);
            examples.iter().map(|example| example.sample.best).collect::<Vec<_>>()
        });
        assert_eq!(first, again);
        assert_ne!(first, other);
    }
}

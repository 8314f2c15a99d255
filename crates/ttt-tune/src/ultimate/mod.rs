//! Learns the weights for Ultimate from nothing: play games, fit the weights to them, and play again.

mod fit;
mod self_play;

use std::{fs, io, path::Path};

use rayon::prelude::*;
use ttt_ai::Rng;

use self::fit::Trainee;

/// The number of batches of games in each generation, and the work for each move.
const GENERATIONS: [(u64, u64); 14] = [
    (50, 1500),
    (50, 1500),
    (100, 2000),
    (100, 3000),
    (150, 4000),
    (200, 5000),
    (300, 6000),
    (400, 8000),
    (500, 10_000),
    (500, 10_000),
    (500, 12_000),
    (500, 12_000),
    (500, 14_000),
    (500, 14_000),
];
/// Each fit uses the games of this many of the latest generations.
const GENERATIONS_PER_FIT: usize = 5;

/// Writes the weights to `path` after each generation. Each batch has its own seed and a new engine,
/// so the number of threads makes no difference.
pub fn tune(path: &Path) -> io::Result<()> {
    let mut rng = Rng::new(0);
    let mut trainee = Trainee::new(&mut rng);
    let mut history = Vec::new();
    let mut played = 0;
    for (batches, work) in GENERATIONS {
        let network = trainee.rounded();
        let seeds = (played..played + batches).into_par_iter();
        history.push(
            seeds.flat_map_iter(|seed| self_play::batch(&network, seed, work)).collect::<Vec<_>>(),
        );
        history.drain(..history.len().saturating_sub(GENERATIONS_PER_FIT));
        played += batches;
        let examples: Vec<_> = history.iter().flatten().collect();
        let error = trainee.fit(&examples, &mut rng);
        eprintln!(
            "{} games played. Fitted to {} positions, with error {error:.4}.",
            played * self_play::GAMES,
            examples.len()
        );
        let weights = trainee.rounded().0.into_iter().flat_map(|row| row.0);
        fs::write(path, weights.flat_map(i16::to_le_bytes).collect::<Vec<_>>())?;
    }
    Ok(())
}

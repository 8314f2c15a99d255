//! The training of the network for Ultimate.

mod fit;
mod self_play;

use std::{fs, io};

use ttt_ai::Rng;

use self::fit::RealNetwork;
use crate::training::{Generation, ReplayBuffer};

const GENERATIONS: &[Generation] = &[
    Generation { batches: 50, work: 1500 },
    Generation { batches: 50, work: 1500 },
    Generation { batches: 100, work: 2000 },
    Generation { batches: 100, work: 3000 },
    Generation { batches: 150, work: 4000 },
    Generation { batches: 200, work: 5000 },
    Generation { batches: 300, work: 6000 },
    Generation { batches: 400, work: 8000 },
    Generation { batches: 500, work: 10_000 },
    Generation { batches: 500, work: 10_000 },
    Generation { batches: 500, work: 12_000 },
    Generation { batches: 500, work: 12_000 },
    Generation { batches: 500, work: 14_000 },
    Generation { batches: 500, work: 14_000 },
];
/// Each fit uses the games of this many of the latest generations.
const GENERATIONS_PER_FIT: usize = 5;

/// Writes the weights to `path` after each generation.
pub fn train(path: &str) -> io::Result<()> {
    let mut rng = Rng::new(0);
    let mut weights = RealNetwork::new(&mut rng);
    let mut buffer = ReplayBuffer::new(GENERATIONS_PER_FIT);
    for &Generation { batches, work } in GENERATIONS {
        let network = weights.rounded();
        let examples = buffer.add(batches, |seed| self_play::batch(&network, seed, work));
        eprintln!("error {:.4}.", weights.fit(&examples, &mut rng));
        let numbers = weights.rounded().0.into_iter().flat_map(|row| row.0);
        fs::write(path, numbers.flat_map(i16::to_le_bytes).collect::<Vec<_>>())?;
    }
    Ok(())
}

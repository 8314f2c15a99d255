//! What both trainers need to learn weights from nothing. Each plays games, fits the weights to
//! them, and plays again.

use std::time::Instant;

use rayon::prelude::*;

/// One round of self-play.
#[derive(Clone, Copy)]
pub struct Generation {
    pub batches: u64,
    /// The work for each move.
    pub work: u64,
}

/// The examples from the games of the latest generations.
pub struct ReplayBuffer<Example> {
    generations: Vec<Vec<Example>>,
    most_generations: usize,
    batches_played: u64,
    started: Instant,
}

impl<Example: Send> ReplayBuffer<Example> {
    pub fn new(most_generations: usize) -> Self {
        Self {
            generations: Vec::new(),
            most_generations,
            batches_played: 0,
            started: Instant::now(),
        }
    }

    /// Adds a generation, and returns all the examples to fit to. `play` gives each batch its own
    /// seed and a new engine, so the number of threads makes no difference.
    pub fn add(
        &mut self,
        batches: u64,
        play: impl Fn(u64) -> Vec<Example> + Sync,
    ) -> Vec<&Example> {
        let played = self.batches_played + batches;
        let seeds = (self.batches_played..played).into_par_iter();
        self.generations.push(seeds.flat_map_iter(&play).collect());
        self.generations.drain(..self.generations.len().saturating_sub(self.most_generations));
        self.batches_played = played;
        let examples: Vec<_> = self.generations.iter().flatten().collect();
        let (time, count) = (self.started.elapsed(), examples.len());
        eprint!("{played} batches played after {time:.0?}. Fitting to {count} positions: ");
        examples
    }
}

/// Turns the logarithm of the odds of winning into the points that can be expected.
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

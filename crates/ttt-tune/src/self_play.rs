//! The games from which the weights are learned.

use std::ops::Range;

use ttt_ai::{
    Rng,
    tuning::{POINTS_PER_LOGIT, Sample, SelfPlayer, Weights},
};
use ttt_core::{Mark, Position};

use crate::opening;

/// How many random marks a game begins with. Matches that measure strength use shorter openings,
/// so that none is played from an opening that was tuned on.
const OPENING_MARKS: Range<usize> = 5..9;
/// A game that is still undecided with this many empty squares left counts as a draw. Nearly all
/// such games would be drawn, and their endings teach nothing.
const DRAWN_AT: usize = 55;
/// The share of a example's value that comes from the result of the game. The rest comes from the
/// search, which is less noisy but can't see past its own depth.
const RESULT_SHARE: f32 = 0.3;

/// A position from a game, and what to learn from it.
pub struct Example {
    pub sample: Sample,
    /// The result that the player to move can expect, from 0 for a loss to 1 for a win.
    pub value: f32,
}

/// Turns the logarithm of the odds of winning into the points that can be expected.
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Plays the game of this seed, with this much work for each move.
pub fn play(weights: &Weights, seed: u64, work: u64) -> Vec<Example> {
    let mut position = opening::random(OPENING_MARKS, &mut Rng::new(seed));
    let mut player = SelfPlayer::new(position.rules(), weights);
    let mut samples = Vec::new();
    let winner = loop {
        let mover = position.turn();
        if !position.winning_squares(mover).is_empty() {
            break Some(mover);
        }
        if position.legal_moves().len() <= DRAWN_AT {
            break None;
        }
        if let Some(block) = position.winning_squares(mover.opponent()).first() {
            position = position.play(block).expect("a winning square is empty");
            continue;
        }
        let sample = player.search(position, work);
        position = position.play(sample.best).expect("the search plays legal moves");
        let is_decisive = sample.is_decisive();
        let leader = if sample.points > 0 { mover } else { mover.opponent() };
        samples.push((mover, sample));
        if is_decisive {
            break Some(leader);
        }
    };
    samples.into_iter().map(|(mover, sample)| Example::new(sample, mover, winner)).collect()
}

impl Example {
    #[expect(clippy::cast_precision_loss, reason = "a score is far below 2^24")]
    fn new(sample: Sample, mover: Mark, winner: Option<Mark>) -> Self {
        let result = winner.map_or(0.5, |winner| f32::from(winner == mover));
        let estimate = sigmoid(sample.points as f32 / f32::from(POINTS_PER_LOGIT));
        Self { sample, value: RESULT_SHARE * result + (1.0 - RESULT_SHARE) * estimate }
    }
}

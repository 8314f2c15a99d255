//! Takes a closer look at the defender's most promising moves, where a proof is likely to be large.
//!
//! The size of a proof depends on the defender choosing well. A move is good if a pairing nearly
//! stops the lines that it leaves. The annealing in [`pairing`] measures that, as the potential
//! that its pairs leave unstopped, which is called the *difficulty*. A *change* is one step of the
//! annealing.
//!
//! This only orders the moves, so a bad estimate costs time and never alters a value.

use super::{
    node::Node,
    pairing::{self, Pairing},
    weights::SquareWeights,
};
use crate::{Budget, budget::Exhausted};

/// With fewer lines than this, the proof is too small for ranking the moves to save any work. The
/// number is chosen to leave out nearly all of 8,4,4 and 9,4,4, which were slower with ranking.
const MIN_LINES: usize = 45;
/// The changes spent on finding the difficulty of the position itself. The number is a choice.
const SURVEY_CHANGES: u32 = 500;
/// If a position's difficulty is below this, its moves keep their order. On 8,7,5, a value of 300
/// took 4% more work.
const MIN_DIFFICULTY: u32 = 400;
/// The number of moves that are compared. On 8,7,5, both 4 and 10 took more work.
const CANDIDATES: usize = 6;
/// A harder position has a larger proof at stake, so the changes spent on each move are the square
/// of the difficulty divided by this. On 8,7,5, 8 and 64 did about as well.
const DIFFICULTY_DIVISOR: u32 = 24;
/// The most changes spent on one move. It is a choice, and takes about two milliseconds.
const MAX_CHANGES: u32 = 20_000;
/// What a move's weight loses for each unit of difficulty. On 8,7,5, 5 and 30 did about as well.
const DIFFICULTY_WEIGHT: i32 = 10;
/// This keeps the moves that were compared ahead of the rest. Any large enough number will do.
const CANDIDATE_BONUS: i32 = 1 << 24;

/// Takes the few defences with the greatest weights, and reorders them so that the one that leaves
/// the least difficulty comes first. The position after each is built in `spare`.
pub(super) fn rank(
    node: &Node,
    spare: &mut Node,
    weights: &mut SquareWeights,
    budget: &mut Budget<'_>,
) -> Result<(), Exhausted> {
    // A pairing knows nothing of threats, so it is a poor guide when a player can make one.
    let is_quiet = node.attacker.threats.is_empty() && node.defender.threats.is_empty();
    let lines = &node.attacker.lines;
    if !is_quiet || lines.len() < MIN_LINES || pairing::has_too_much_potential(lines) {
        return Ok(());
    }
    // A new annealing makes the order depend on the position alone. Other threads, and a search
    // that is resumed, then choose the same defence and share the work on it.
    let mut pairing = Pairing::new();
    let difficulty = pairing.difficulty(lines, SURVEY_CHANGES, budget)?;
    if difficulty < MIN_DIFFICULTY {
        return Ok(());
    }
    let changes = MAX_CHANGES.min(difficulty.pow(2) / DIFFICULTY_DIVISOR);
    let mut moves = node.live_squares();
    for _ in 0..CANDIDATES {
        let Some(square) = weights.heaviest(moves) else { break };
        spare.set_after(node, None, Some(square));
        let left = pairing.difficulty(&spare.attacker.lines, changes, budget)?;
        weights.raise(square, CANDIDATE_BONUS - DIFFICULTY_WEIGHT * left.cast_signed());
        moves &= node.alternatives_to(square);
    }
    Ok(())
}

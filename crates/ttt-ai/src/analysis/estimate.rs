//! The moves that look best, in a position whose value is not proved.

use ttt_core::{Board, Square};

use super::{Analysis, Explanation, advise_within, explanation::explain};
use crate::{Budget, Chance, Judged, engine::Judge};

const MAX_CANDIDATES: usize = 3;
/// The work that goes into each candidate after the first. It is chosen as a third of the work
/// of a move, since these candidates matter less.
const CANDIDATE_WORK: u64 = 20_000_000;

/// The few moves that the engine likes best. None is proved to be best, and the analysis has not
/// proved that any of them loses. There are fewer than three if the others turn out to lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate<P = Board> {
    candidates: Vec<Square>,
    recommended: Explanation<P>,
    chance: Chance,
}

/// Picks the best few of the moves that an analysis has not proved to lose. The first is the move
/// that [`hint`](crate::hint) gives, unless the analysis has proved that it loses. Returns `None`
/// in a finished game, and where the analysis has proved the value.
pub fn estimate<P: Judged>(analysis: &Analysis<P>, budget: &mut Budget<'_>) -> Option<Estimate<P>> {
    let position = analysis.position();
    let mut others = analysis.unrefuted();
    if analysis.score().is_some() {
        return None;
    }
    let advice = advise_within(position, budget);
    let mut hinted = (advice.choices() & others).first();
    let mut candidates = Vec::new();
    while candidates.len() < MAX_CANDIDATES
        && let Some(square) =
            hinted.take().or_else(|| Judge::new(budget).guess(position, others, CANDIDATE_WORK))
    {
        candidates.push(square);
        others = others.without(square);
    }
    let recommended = explain(position, *candidates.first()?, None, budget);
    Some(Estimate { candidates, recommended, chance: advice.chance() })
}

impl<P: Judged> Estimate<P> {
    /// The candidates, best first.
    pub fn candidates(&self) -> &[Square] {
        &self.candidates
    }

    /// How the game looks for the player to move.
    pub const fn chance(&self) -> Chance {
        self.chance
    }

    /// The explanation of the first candidate.
    pub const fn recommended(&self) -> &Explanation<P> {
        &self.recommended
    }
}

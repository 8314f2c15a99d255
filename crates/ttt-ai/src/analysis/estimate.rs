//! The moves that look best, in a position whose value is not proved.

use ttt_core::{Board, Position, Square};

use super::{Analysis, Explanation, advise_within, explanation::explain};
use crate::{Budget, engine::Engine};

const MOST_CANDIDATES: usize = 3;
/// The work that goes into each candidate after the first. It is chosen as a third of the work
/// of a move, since these candidates matter less.
const CANDIDATE_WORK: u64 = 20_000_000;

/// The engine's few best candidates. None is proved best, and none is proved to lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate<P = Board> {
    candidates: Vec<Square>,
    favourite: Explanation<P>,
}

/// Ranks the moves that an analysis has not refuted. The first is the move of a
/// [hint](crate::hint), unless the analysis has refuted that. Returns `None` in a finished game, and
/// where the value is proved.
pub fn estimate<P: Position>(
    analysis: &Analysis<P>,
    budget: &mut Budget<'_>,
) -> Option<Estimate<P>> {
    let position = analysis.position();
    let mut others = analysis.unrefuted();
    if analysis.score().is_some() {
        return None;
    }
    let mut candidates =
        Vec::from_iter((advise_within(position, budget).choices() & others).first());
    others = candidates.iter().fold(others, |others, &square| others.without(square));
    while candidates.len() < MOST_CANDIDATES
        && let Some(square) =
            budget.lend(CANDIDATE_WORK, |it| Engine::new(it).guess(position, others))
    {
        candidates.push(square);
        others = others.without(square);
    }
    let favourite = explain(position, *candidates.first()?, None, budget);
    Some(Estimate { candidates, favourite })
}

impl<P: Position> Estimate<P> {
    /// The candidates, best first.
    pub fn candidates(&self) -> &[Square] {
        &self.candidates
    }

    /// What the first of them does.
    pub const fn favourite(&self) -> &Explanation<P> {
        &self.favourite
    }
}

//! Bad moves that are not proved to give anything away.

use ttt_core::Board;

use super::{Explanation, ReviewedMove, explanation::explain};
use crate::{Budget, Chance, Judged};

/// A move that cost much of its player's chance, or that passed over a win in one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Setback<P = Board> {
    number: usize,
    played: Explanation<P>,
    better: Explanation<P>,
    reply: Option<Explanation<P>>,
    chances: Option<[Chance; 2]>,
}

impl<P: Judged> Setback<P> {
    /// Explains a move, if some other one is clearly better.
    pub(super) fn new(
        reviewed: &ReviewedMove<P>,
        number: usize,
        budget: &mut Budget<'_>,
    ) -> Option<Self> {
        let position = reviewed.analysis().position();
        let better = reviewed.better()?;
        let reply = reviewed.next.and_then(|next| next.favourites.first());
        let mut explain_move =
            |square| explain(position, square, reviewed.analysis().score_of(square), budget);
        Some(Self {
            number,
            played: explain_move(reviewed.square()),
            better: explain_move(better),
            reply: reply.map(|reply| explain(reviewed.position_after(), reply, None, budget)),
            chances: reviewed.chance_before().zip(reviewed.chance()).map(Into::into),
        })
    }

    /// Which move of the game it was, counting from 1.
    pub const fn number(&self) -> usize {
        self.number
    }

    /// The move.
    pub const fn played(&self) -> &Explanation<P> {
        &self.played
    }

    /// What to play instead.
    pub const fn better(&self) -> &Explanation<P> {
        &self.better
    }

    /// The reply that looks strongest, where nothing is proved.
    pub const fn reply(&self) -> Option<&Explanation<P>> {
        self.reply.as_ref()
    }

    /// The player's chance with the better move, and after the one that was played.
    pub const fn chances(&self) -> Option<[Chance; 2]> {
        self.chances
    }
}

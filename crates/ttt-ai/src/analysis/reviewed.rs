//! What a review found out about each move.

use std::cmp::Reverse;

use ttt_core::{
    Board, Square, SquareSet,
    variant::{Playable, VariantPosition},
};

use super::Analysis;
use crate::{Chance, Judged, Score, Value};

/// A move is clearly worse than another if it costs this many percentage points of the player's
/// chance. It is chosen so that the estimates' own noise seldom reaches it.
const CLEAR_COST: u8 = 18;

/// One move of a game, with what is known about the position that it was played in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewedMove<P = Board> {
    pub(super) square: Square,
    pub(super) analysis: Analysis<P>,
    /// What the judge thinks of the positions before and after the move, where they had no value.
    pub(super) opinion: Option<Opinion>,
    pub(super) next: Option<Opinion>,
    pub(super) is_turning_point: bool,
}

/// The moves that look best in a position, and the chance of the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Opinion {
    pub(super) favourites: SquareSet,
    pub(super) chance: Chance,
    pub(super) care: Care,
}

/// How long a search an opinion comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Care {
    /// Too short a one to blame a move by.
    Impression,
    Glance,
    /// As long a one as a hint gets.
    Hint,
}

impl<P: Judged> ReviewedMove<P> {
    pub(super) const fn new(square: Square, analysis: Analysis<P>) -> Self {
        Self { square, analysis, opinion: None, next: None, is_turning_point: false }
    }

    /// The square that was played.
    pub const fn square(&self) -> Square {
        self.square
    }

    /// The position before the move, with the value of each move there.
    pub const fn analysis(&self) -> &Analysis<P> {
        &self.analysis
    }

    /// What the game was worth to the player before the move.
    pub fn before(&self) -> Option<Value> {
        self.analysis.score().map(Score::value)
    }

    /// What the game was worth to the player after it.
    pub fn after(&self) -> Option<Value> {
        self.analysis.score_of(self.square).map(Score::value)
    }

    /// Whether the move gave away a win or a draw, if that is proved either way.
    pub fn is_mistake(&self) -> Option<bool> {
        Some(self.after()? < self.before()?)
    }

    /// The player's chance before the move, unless the budget ran out first.
    pub fn chance_before(&self) -> Option<Chance> {
        self.before().map(Chance::from).or(self.opinion.map(|opinion| opinion.chance))
    }

    /// The player's chance after the move, unless the budget ran out first.
    pub fn chance(&self) -> Option<Chance> {
        self.after().map(Chance::from).or(self.next.map(|next| !next.chance))
    }

    /// A move that is clearly better, if there is one.
    pub fn better(&self) -> Option<Square> {
        if let Some(square) = self.missed_win() {
            return Some(square);
        }
        if self.is_mistake() == Some(true) {
            return self.analysis.recommended();
        }
        let is_clear = self.cost() >= CLEAR_COST || self.is_turning_point;
        self.missed_block().or(self.favourite().filter(|_| is_clear))
    }

    pub(super) fn position_after(&self) -> P {
        self.analysis.position.play(self.square).expect("the move was played")
    }

    /// If the player could have won at once and did not, the square for it.
    pub(super) fn missed_win(&self) -> Option<Square> {
        let position: VariantPosition = self.analysis.position.into();
        let wins = position.winning_squares(position.turn());
        wins.first().filter(|_| !wins.contains(self.square))
    }

    /// If this move let the opponent win at once, the best of the moves that would not have.
    pub(super) fn missed_block(&self) -> Option<Square> {
        let position: VariantPosition = self.analysis.position.into();
        let is_safe = |square| {
            position.play(square).is_ok_and(|next| next.winning_squares(next.turn()).is_empty())
        };
        if is_safe(self.square) {
            return None;
        }
        let favourites = self.opinion.map(|opinion| opinion.favourites).unwrap_or_default();
        let safe = position.legal_moves().iter().filter(|&square| is_safe(square));
        // A move with no score may be as good as a draw.
        let rank = |&square: &Square| {
            (self.analysis.score_of(square).unwrap_or(Score::DRAW), favourites.contains(square))
        };
        self.missed_win().or(safe.min_by_key(|square| Reverse(rank(square))))
    }

    /// Whether the judge would have played this move too, for all that it knew then.
    pub(super) fn is_a_favourite(&self) -> bool {
        self.before().is_none()
            && self.opinion.is_some_and(|opinion| opinion.favourites.contains(self.square))
    }

    /// The move that the judge prefers to this one.
    pub(super) fn favourite(&self) -> Option<Square> {
        match self.before() {
            Some(_) => self.analysis.recommended().filter(|_| self.is_mistake() != Some(false)),
            None if self.is_a_favourite() => None,
            None => {
                let opinion = self.opinion.filter(|opinion| opinion.care > Care::Impression)?;
                (opinion.favourites & self.analysis.unrefuted()).first()
            }
        }
    }

    /// By how many percentage points the player's chance fell.
    pub(super) fn fall(&self) -> u8 {
        let Some((before, after)) = self.chance_before().zip(self.chance()) else { return 0 };
        before.percent().saturating_sub(after.percent())
    }

    /// The same, if another move would have done better.
    pub(super) fn cost(&self) -> u8 {
        if self.favourite().is_some() { self.fall() } else { 0 }
    }
}

/// The number of the loser's move that gave away the most, counting from 1. It is `None` if nobody
/// has lost, or if the loser gave nothing away.
///
/// ```
/// use ttt_ai::{Budget, review, turning_point, ttt_core::Game};
///
/// let game: Game = "A1 B2 C3 C1 A3 A2 B3".parse()?;
/// assert_eq!(turning_point(&review(&game, &mut Budget::unlimited())), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn turning_point<P: Judged>(moves: &[ReviewedMove<P>]) -> Option<usize> {
    costliest_move_of_the_loser(moves).map(|index| index + 1)
}

/// Of moves that cost the same, this is the last.
pub(super) fn costliest_move_of_the_loser<P: Judged>(moves: &[ReviewedMove<P>]) -> Option<usize> {
    let winner = moves.last()?.position_after().outcome()?.winner()?;
    let costly = (0..moves.len()).filter(|&index| {
        moves[index].analysis.position.turn() != winner && moves[index].cost() > 0
    });
    costly.max_by_key(|&index| moves[index].cost())
}

/// The number of the move, counting from 1, after which its player was proved lost and stayed lost
/// for the rest of the game. That move need not be a proved mistake, because the value before it
/// may be unknown.
pub fn lost_after<P: Judged>(moves: &[ReviewedMove<P>]) -> Option<usize> {
    let last_lost = match moves.last()?.after()? {
        Value::Loss => moves.len() - 1,
        Value::Win => moves.len().checked_sub(2)?,
        Value::Draw => return None,
    };
    let losers_moves = (0..=last_lost).rev().step_by(2);
    losers_moves.take_while(|&index| stays_lost(moves, index)).last().map(|index| index + 1)
}

/// Whether the player of this move is proved lost after it, and also after the reply if there is
/// one.
fn stays_lost<P: Judged>(moves: &[ReviewedMove<P>], index: usize) -> bool {
    moves[index].after() == Some(Value::Loss)
        && moves.get(index + 1).is_none_or(|reply| reply.after() == Some(Value::Win))
}

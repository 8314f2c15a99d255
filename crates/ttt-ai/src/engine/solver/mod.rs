//! Proves the value of a position on any board.
//!
//! A value is the answer to two questions: can the player to move force a win, and can the other
//! player? The solver asks both again and again with more [`Effort`], so that it finds an easy win
//! for either side before it starts on a hard proof that there is none.
//!
//! Where a constant was measured, its comment names the empty board that was solved. For example,
//! 8,7,5 is eight squares wide and seven high, with five in a row.

mod conclusion;
mod misere;
mod node;
mod pairing;
mod potentials;
mod search;
mod transposition;
mod weights;

use ttt_core::{MnkBoard, Position, Square, SquareSet};

use self::conclusion::{Conclusion, Effort, FULL_EFFORT};
pub(super) use self::search::Solver;
use super::ordering::MoveOrder;
use crate::{Budget, Value, budget::Result};

/// The efforts with which the solver asks its two questions, in the order that it tries them.
/// They are a choice: small steps while a search is cheap, and then longer ones.
const EFFORTS: [Effort; 9] = [0, 1, 2, 3, 4, 6, 8, 12, FULL_EFFORT];

/// The position that is being solved, and what is known about it so far.
pub(super) struct Root {
    pub(super) position: MnkBoard,
    pub(super) order: MoveOrder,
    /// The efforts that have not been tried yet.
    efforts: &'static [Effort],
    /// Whether the player to move can force a win.
    mover_wins: Conclusion,
    /// The moves that are not yet proved to lose. If the position is won, the winning move is among
    /// them. If every move loses, these are the ones that were refuted last.
    pub(super) unrefuted: SquareSet,
    /// Whether the opponent can force a win against the best of `unrefuted`.
    opponent_wins: Conclusion,
    /// A move after which the opponent is proved to have no win. Another move may still be better.
    safe_move: Option<Square>,
}

impl Root {
    /// Starts on a position. Every move outside `candidates` must be known to lose.
    pub(super) fn new(position: MnkBoard, candidates: SquareSet) -> Self {
        // By strategy stealing, the player who opens a normal game does not lose it. If that
        // player has no win, then every first move draws.
        let cannot_lose = position.move_count() == 0 && !position.rules().is_misere();
        Self {
            position,
            order: MoveOrder::of(position),
            efforts: &EFFORTS,
            mover_wins: Conclusion::NotYet,
            unrefuted: candidates,
            opponent_wins: if cannot_lose { Conclusion::Never } else { Conclusion::NotYet },
            safe_move: None,
        }
    }

    /// The moves to play from, given what is proved so far: a winning move, or else a safe one, or
    /// else those that are not proved to lose.
    pub(super) fn best_moves(&self) -> SquareSet {
        match self.mover_wins {
            Conclusion::Win { square, .. } => square.into(),
            _ => self.safe_move.map_or(self.unrefuted, SquareSet::from),
        }
    }

    /// The value for the player to move, once it is proved.
    pub(super) fn value(&self) -> Option<Value> {
        match (self.mover_wins, self.opponent_wins) {
            (Conclusion::Win { .. }, _) => Some(Value::Win),
            (_, Conclusion::Win { .. }) => Some(Value::Loss),
            (Conclusion::Never, Conclusion::Never) => Some(Value::Draw),
            (Conclusion::NotYet, _) | (_, Conclusion::NotYet) => None,
        }
    }
}

impl Solver {
    /// Goes on solving `root` until its value is proved or the budget runs out.
    pub(super) fn resume(&mut self, root: &mut Root, budget: &mut Budget<'_>) {
        while let [effort, greater @ ..] = root.efforts
            && root.value().is_none()
            && self.deepen(root, *effort, budget).is_ok()
        {
            root.efforts = greater;
        }
    }

    /// Asks whichever of the two questions are still open, with this much effort.
    fn deepen(&mut self, root: &mut Root, effort: Effort, budget: &mut Budget<'_>) -> Result<()> {
        if root.mover_wins == Conclusion::NotYet {
            root.mover_wins = self.find_win(root.position, effort, budget)?;
        }
        let mut undecided = SquareSet::EMPTY;
        while root.value().is_none() && root.opponent_wins == Conclusion::NotYet {
            // One safe move is enough for a draw, so only the most promising ones are tried.
            let Some(square) = (root.order.best(root.unrefuted) - undecided).first() else { break };
            let next = root.position.play(square).expect("a defence is a legal move");
            match self.find_win(next, effort, budget)? {
                Conclusion::NotYet => undecided = undecided.with(square),
                Conclusion::Never => {
                    root.safe_move = Some(square);
                    root.opponent_wins = Conclusion::Never;
                }
                // The same win also refutes every defence outside its zone.
                win @ Conclusion::Win { zone, .. } => match root.unrefuted.without(square) & zone {
                    SquareSet::EMPTY => root.opponent_wins = win,
                    others => root.unrefuted = others,
                },
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use ttt_core::Rules;

    use super::*;
    use crate::{Score, engine::exact};

    /// `solve` looks small boards up, so only a test inside the crate can make the solver search
    /// them.
    #[test]
    fn search_agrees_with_negamax_on_every_position_of_4x3() {
        let rules = Rules::new(4, 3).unwrap();
        for rules in [rules, rules.with_line(4).unwrap(), rules.with_misere(true)] {
            let mut solver = Solver::new(rules);
            let positions = crate::positions(MnkBoard::new(rules)).unwrap();
            for position in positions.filter(|position| position.outcome().is_none()) {
                let mut root = Root::new(position, position.legal_moves());
                solver.resume(&mut root, &mut Budget::unlimited());
                assert_eq!(root.value(), exact::score(position).map(Score::value), "{position:?}");
                let choices = root.order.best(root.best_moves());
                assert!(!choices.is_empty(), "{position:?}");
                for square in choices {
                    let kept = exact::score_of(position, square).map(Score::value);
                    assert_eq!(kept, root.value(), "{position:?}");
                }
            }
        }
    }
}

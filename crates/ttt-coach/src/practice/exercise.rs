//! A position, a goal and an opponent. Every lesson and every puzzle is made of these.

use ttt_ai::{Budget, Level, LevelPlayer, Player, Score, Value, wins_within};
use ttt_core::{
    Game, MnkBoard, Square, SquareSet,
    variant::{Playable, VariantPosition},
};

use super::trap;

/// The most moves that a puzzle may ask for.
pub const LONGEST_WIN: u8 = 4;
/// The loss that follows a wrong move is played to its end if it has at most this many moves.
const LONGEST_REFUTATION: usize = 7;
/// The work for finding those moves. It is chosen to take a tenth of a second.
const REFUTATION_WORK: u64 = 15_000_000;

/// What the person must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Win with this many moves of their own, against an opponent who resists as long as it can.
    WinIn(u8),
    /// Make one move that does not lose.
    SafeMove,
    /// Finish a game without losing, against an opponent who tries to reach this position.
    Survive(MnkBoard),
}

/// A question that has at least one right answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exercise {
    position: VariantPosition,
    pub(super) goal: Goal,
    solutions: SquareSet,
}

/// What a move in an exercise leads to: its verdict, and the moves that follow it.
pub type Judgement = (Verdict, Vec<Square>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The move is right, and the next one is asked for.
    GoOn(Exercise),
    Solved,
    /// The move wins by force, but not soon enough.
    Slower,
    Wrong,
}

impl Exercise {
    /// It is `None` if the goal can't be reached, or if the budget runs out. A goal of not losing
    /// needs a board that is fully solved.
    pub(super) fn new(
        position: VariantPosition,
        goal: Goal,
        budget: &mut Budget<'_>,
    ) -> Option<Self> {
        let mut solutions = SquareSet::EMPTY;
        if let Goal::WinIn(moves) = goal {
            let mover = position.turn();
            wins_within(position, mover, moves, budget).filter(|&wins| wins)?;
            for square in position.legal_moves() {
                if wins_within(position.play(square).ok()?, mover, moves - 1, budget)? {
                    solutions = solutions.with(square);
                }
            }
        } else {
            solutions = moves_worth(position, Value::Draw, budget);
        }
        (!solutions.is_empty()).then_some(Self { position, goal, solutions })
    }

    /// The quickest win, if there is a short one and the budget finds it.
    pub(super) fn quickest_win(position: VariantPosition, budget: &mut Budget<'_>) -> Option<Self> {
        (1..=LONGEST_WIN).find_map(|moves| Self::new(position, Goal::WinIn(moves), budget))
    }

    /// The position in which the person is to move.
    pub const fn position(&self) -> VariantPosition {
        self.position
    }

    /// How many moves the person has for winning, if that is the goal.
    pub const fn win_in(&self) -> Option<u8> {
        if let Goal::WinIn(moves) = self.goal { Some(moves) } else { None }
    }

    /// Every move that reaches the goal.
    pub const fn solutions(&self) -> SquareSet {
        self.solutions
    }

    /// Judges a legal move, and answers it. The budget can only cut a refutation short.
    pub fn judge(&self, square: Square, budget: &mut Budget<'_>) -> Judgement {
        let next = self.position.play(square).expect("the move is legal");
        if !self.solutions.contains(square) {
            return refute(next, budget);
        }
        let reply = match self.goal {
            _ if next.is_over() => None,
            Goal::WinIn(moves) => longest_resistance(next, moves - 1),
            Goal::SafeMove => None,
            Goal::Survive(target) => trap::move_towards(next, target).first(),
        };
        let budget = &mut Budget::unlimited();
        let rest = reply.and_then(|reply| next.play(reply).ok()).and_then(|next| match self.goal {
            Goal::WinIn(_) => Self::quickest_win(next, budget),
            goal => Self::new(next, goal, budget),
        });
        (rest.map_or(Verdict::Solved, Verdict::GoOn), Vec::from_iter(reply))
    }
}

/// The moves that are proved to have at least this value.
pub fn moves_worth(position: VariantPosition, least: Value, budget: &mut Budget<'_>) -> SquareSet {
    let analysis = ttt_ai::analyze(position, budget);
    let good = analysis.moves().filter(|(_, score)| score.map(Score::value) >= Some(least));
    good.map(|(square, _)| square).collect()
}

/// A move with which the loser makes the winner use all of these moves. What `hard` would play comes
/// first, since a move far from the danger may last as long but would look silly.
fn longest_resistance(position: VariantPosition, moves: u8) -> Option<Square> {
    let budget = &mut Budget::unlimited();
    let natural = LevelPlayer::new(Level::Hard).think(&Game::new(position), budget).ok()?;
    natural.iter().chain(position.legal_moves()).find(|&reply| {
        let next = position.play(reply).expect("the move is legal");
        moves == 0 || wins_within(next, next.turn(), moves - 1, budget) == Some(false)
    })
}

/// Shows what the opponent does after a move that is no solution.
fn refute(position: VariantPosition, budget: &mut Budget<'_>) -> Judgement {
    let advice = ttt_ai::advise_within(position, budget);
    let line = match advice.score().map(Score::value) {
        Some(Value::Loss) => return (Verdict::Slower, Vec::new()),
        Some(Value::Win) => ttt_ai::best_line(position, &mut Budget::work(REFUTATION_WORK)),
        Some(Value::Draw) | None => None,
    };
    let line = line.filter(|line| line.len() <= LONGEST_REFUTATION);
    (Verdict::Wrong, line.unwrap_or_else(|| Vec::from_iter(advice.choices().first())))
}

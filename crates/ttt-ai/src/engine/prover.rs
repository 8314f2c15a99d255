//! Shares a budget between the two searches, in rounds that grow, until one of them proves the
//! value.
//!
//! Only the solver can prove a draw. The tactical search finds long wins far sooner on a board with
//! a lot of room, and it picks the move when nothing is proved.

use std::cmp::Reverse;

use ttt_core::{MnkBoard, Position, SquareSet};

use super::{
    Advice,
    ordering::{MoveOrder, offsets_from_centre, open_lines},
    solver::{Root, Solver},
    symmetries::Symmetries,
    tactical::{Deepening, TacticalSearch},
};
use crate::{
    Budget,
    budget::{Exhausted, Result},
    score::best_by,
};

/// If the mover's open lines have more potential than this, the board counts as roomy, and the
/// proof of a draw will take far longer than a move. The value lies between that of the empty 8x8
/// board with five in a row (3.0), which is proved within a minute, and that of 9x8 (3.6).
const ROOMY_POTENTIAL: f64 = 3.5;

/// What the caller needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// A proved value. A good move without a proof is of no use.
    Value,
    /// The same, but even a short win may come without its length.
    Proof,
    /// A good move, and its score if that is proved.
    Move,
    /// A good move alone, so that a forced one needs no search.
    Play,
    /// A quick idea of who is ahead.
    Glance,
}

/// How much work each of the two searches gets in a round.
#[derive(Clone, Copy)]
struct Schedule {
    solver_work: u64,
    /// The solver's work is multiplied by this after each round.
    solver_growth: u64,
    tactical_work: u64,
}

/// The work of the tactical search is multiplied by this after each round. Doubling keeps the
/// rounds few, and no round is longer than all those before it together.
const TACTICAL_GROWTH: u64 = 2;

/// These numbers are chosen for the shares that they give, and are not tuned.
impl Schedule {
    /// On a roomy board the solver begins with a hundredth of the work, which is enough for a short
    /// win. Its share doubles in each round, so after a minute or two it has most of the work, and a
    /// draw is proved in the end.
    const ROOMY: Self = Self { solver_work: 600_000, solver_growth: 4, tactical_work: 60_000_000 };
    /// With five in a row, the tactical search finds even short wins sooner than the solver does.
    const ROOMY_FOR_FIVE: Self = Self { solver_work: 20_000, ..Self::ROOMY };
    /// On a tight board the solver may well finish, so it gets the first quarter of a move's work.
    /// The tactical search gets the rest.
    const TIGHT_FOR_MOVE: Self =
        Self { solver_work: 15_000_000, solver_growth: 2, tactical_work: 60_000_000 };
    /// If the board is tight and only a proof will do, the solver begins with six sevenths of the
    /// work, and has nearly all of it within a second.
    const TIGHT_FOR_VALUE: Self =
        Self { solver_work: 6_000_000, solver_growth: 8, tactical_work: 1_000_000 };

    fn first_round(position: MnkBoard, goal: Goal) -> Self {
        let roomy = if position.rules().line() == 5 { Self::ROOMY_FOR_FIVE } else { Self::ROOMY };
        match (goal, potential(position) > ROOMY_POTENTIAL) {
            (Goal::Value | Goal::Proof, true) => Self::ROOMY,
            (Goal::Value | Goal::Proof, false) => Self::TIGHT_FOR_VALUE,
            (Goal::Move | Goal::Play, false) => Self::TIGHT_FOR_MOVE,
            // Only the tactical search can estimate, so a glance leaves it most of the work.
            (Goal::Move | Goal::Play, true) | (Goal::Glance, _) => roomy,
        }
    }

    fn next_round(self) -> Self {
        Self {
            solver_work: self.solver_work.saturating_mul(self.solver_growth),
            tactical_work: self.tactical_work.saturating_mul(TACTICAL_GROWTH),
            ..self
        }
    }
}

/// Both searches for one set of rules, with what they have learned so far. Each is made when it is
/// first needed, since most questions are answered without it, and its tables are large.
#[derive(Default)]
pub(super) struct Prover {
    solver: Option<Box<Solver>>,
    tactical: Option<Box<TacticalSearch<'static>>>,
}

impl Prover {
    /// Finds a winning move, or else the best of the `candidates` that are not proved to lose. The
    /// choice has a score if the budget was enough to prove one.
    ///
    /// Every move outside `candidates` must be known to lose.
    pub(super) fn choose(
        &mut self,
        position: MnkBoard,
        candidates: SquareSet,
        goal: Goal,
        budget: &mut Budget<'_>,
    ) -> Advice {
        let mut schedule = Schedule::first_round(position, goal);
        if position.rules().is_misere() {
            schedule.solver_work = u64::MAX;
        }
        let mut root = Root::new(position, candidates);
        let mut deepening = Deepening::new(position);
        loop {
            let solver = self.solver.get_or_insert_with(|| Solver::new(position.rules()).into());
            budget.lend(schedule.solver_work, |budget| solver.resume(&mut root, budget));
            if let Some(value) = root.value() {
                return Advice::proved(root.order.best(root.best_moves()), value);
            }
            if budget.is_exhausted() {
                let choices = best_guess(position, root.best_moves(), deepening.best);
                return Advice { choices, score: None, chance: deepening.chance() };
            }
            let resume = |budget: &mut _| self.resume_tactical(&root, &mut deepening, budget);
            match budget.lend(schedule.tactical_work, resume) {
                Ok(Some(advice)) => return advice,
                // The tactical search can go no deeper, so the solver gets all that is left.
                Ok(None) => schedule.solver_work = u64::MAX,
                Err(Exhausted) => schedule = schedule.next_round(),
            }
        }
    }

    /// Gives the tactical search its turn.
    fn resume_tactical(
        &mut self,
        root: &Root,
        deepening: &mut Deepening,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Advice>> {
        let rules = root.position.rules();
        let tactical = self.tactical.get_or_insert_with(|| TacticalSearch::trained(rules).into());
        // Even if one move is proved safe, the search needs the others too, since one of them may
        // win.
        tactical.resume(deepening, root.unrefuted, budget)
    }
}

/// The moves to play when nothing is proved. They are the `candidates` that the tactical search
/// `preferred`, and their mirror images. If there are none, the move ordering decides. The first move
/// is in the centre.
fn best_guess(position: MnkBoard, candidates: SquareSet, preferred: SquareSet) -> SquareSet {
    let squares = candidates & preferred;
    let rules = position.rules();
    if position.move_count() == 0 && !rules.is_misere() {
        best_by(candidates, |square| {
            Reverse(offsets_from_centre(square, rules).iter().sum::<i32>())
        })
    } else if squares.is_empty() {
        MoveOrder::of(position).best(candidates)
    } else {
        let symmetries = Symmetries::of(position);
        squares.iter().fold(squares, |all, square| all | symmetries.images(square))
    }
}

/// The total potential of the mover's open lines. It is the number of lines that the mover would
/// complete on average, if a coin toss decided who gets each empty square.
fn potential(position: MnkBoard) -> f64 {
    let open = open_lines(position.rules().lines(), position, position.turn());
    open.map(|needs| 1.0 / f64::from(1 << needs.len())).sum()
}

#[cfg(test)]
mod tests {
    use ttt_core::{Rules, Square};

    use super::*;
    use crate::Value;

    #[test]
    fn a_long_proof_on_a_roomy_board_gives_most_of_its_work_to_the_solver() {
        const TEN_MINUTES: u64 = 100_000_000_000;
        let position = MnkBoard::new(Rules::new(9, 8).unwrap());
        assert!(potential(position) > ROOMY_POTENTIAL);
        let mut schedule = Schedule::first_round(position, Goal::Value);
        let mut solver = 0;
        let mut tactical = 0;
        while solver + tactical < TEN_MINUTES {
            solver += schedule.solver_work;
            tactical += schedule.tactical_work;
            schedule = schedule.next_round();
        }
        assert!(solver > 2 * tactical, "{solver} and {tactical}");
    }

    /// In this position the solver proves that C3 is safe before it finds the win, and C3 only
    /// draws.
    #[test]
    fn a_safe_move_does_not_hide_a_win_from_the_tactical_search() {
        let rules = Rules::new(5, 4).unwrap().with_line(4).unwrap();
        let position = MnkBoard::parse("OOX.X/..X../OX.../...O.", rules).unwrap();
        let root = stopped_at_safe_move(position, Square::C3).expect("C3 is proved safe first");
        let proved = Prover::default().resume_tactical(
            &root,
            &mut Deepening::new(position),
            &mut Budget::work(10_000_000),
        );
        assert_eq!(proved.unwrap().unwrap().chance, Value::Win.into());
    }

    /// Runs the solver on ever larger budgets, until it knows that `square` is safe but not the
    /// value.
    fn stopped_at_safe_move(position: MnkBoard, square: Square) -> Option<Root> {
        (0..10_000).step_by(10).find_map(|work| {
            let mut root = Root::new(position, position.legal_moves());
            Solver::new(position.rules()).resume(&mut root, &mut Budget::work(work));
            (root.value().is_none() && root.best_moves() == square.into()).then_some(root)
        })
    }
}

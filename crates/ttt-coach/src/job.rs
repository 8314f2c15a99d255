//! The searches that run on another thread, and their results.

#![expect(missing_docs, reason = "each job is named for what it finds")]

use ttt_ai::{Analysis, Budget, Estimate, Fault, Value};
use ttt_core::{
    Game, Square,
    variant::{Variant, VariantPosition},
};

use crate::{
    Annotation, Review, Wording,
    controller::Computer,
    practice::{Exercise, Judgement, Practice, PuzzleRequest, misses_a_win},
};

/// The work for the values of one position. It is chosen so that they appear within a second.
const VALUES_WORK: u64 = 80_000_000;
/// The work for a review. It is chosen to take about five seconds.
const REVIEW_WORK: u64 = 700_000_000;
/// The work for proving that a game is drawn. It is chosen to be too short to notice.
const PROOF_WORK: u64 = 20_000_000;

/// A search that a player waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Coach,
    Move,
    Hint,
    Values,
    Review,
    /// Judges this move in an exercise.
    Judge(Exercise, Square),
    Puzzle(PuzzleRequest),
    /// Finds out whether this move let a short win go.
    MissedWin(VariantPosition, Square),
}

pub enum Answer {
    Coach(Option<Objection>),
    Move(Result<Square, Box<Fault<VariantPosition>>>),
    Hint(Option<Annotation>),
    Values(Values),
    Review(Review),
    Judgement(Judgement),
    Puzzle(Option<Exercise>),
    MissedWin(bool),
}

/// What the coach says of a bad move.
pub struct Objection {
    /// The position that the move was played in.
    pub position: VariantPosition,
    /// What was wrong with it.
    pub annotation: Annotation,
    /// The better move, as a hint in that position.
    pub hint: Annotation,
}

impl Objection {
    /// What the coach says of the last move, if it was a bad one.
    pub fn find(
        game: &Game<VariantPosition>,
        wording: &Wording,
        budget: &mut Budget<'_>,
    ) -> Option<Self> {
        let slip = ttt_ai::coach(game, budget)?;
        let (position, played) = (slip.played().position(), Some(slip.played().square()));
        Some(Self {
            position,
            annotation: Annotation::of_slip(&slip, wording).with_rule(position, played),
            hint: Annotation::of_better(&slip, wording).with_rule(position, played),
        })
    }
}

pub struct Values {
    pub analysis: Analysis<VariantPosition>,
    /// The moves that look best, if the value is not proved.
    pub estimate: Option<Estimate<VariantPosition>>,
}

impl Job {
    /// The search that this practice needs next. The next puzzle is found while the person thinks.
    pub fn of_practice(practice: &Practice) -> Option<Self> {
        let judge =
            practice.move_to_judge().map(|(exercise, square)| Self::Judge(exercise, square));
        judge.or(practice.puzzle_to_find().map(Self::Puzzle))
    }

    /// Runs the job. Its search stops early once `is_wanted` returns `false`. A review passes what
    /// it has found so far to `report`.
    pub fn run(
        self,
        game: &Game<VariantPosition>,
        computer: Option<Computer>,
        wording: &Wording,
        is_wanted: impl Fn() -> bool + Sync,
        mut report: impl FnMut(Answer),
    ) -> Answer {
        let mut budget = Budget::while_true(|_| is_wanted());
        let position = game.position();
        match self {
            Self::Coach => Answer::Coach(Objection::find(game, wording, &mut budget)),
            Self::Move => Answer::Move(computer.expect("it is its turn").choose(game, &is_wanted)),
            Self::Hint => Answer::Hint(Annotation::of_hint(position, wording, &mut budget)),
            Self::Judge(exercise, square) => Answer::Judgement(exercise.judge(square, &mut budget)),
            Self::Puzzle(request) => Answer::Puzzle(request.find(&is_wanted)),
            Self::MissedWin(position, square) => {
                Answer::MissedWin(misses_a_win(position, square, budget))
            }
            Self::Values => {
                let analysis = ttt_ai::analyze(
                    position,
                    &mut Budget::while_true(|_| is_wanted()).with_work(VALUES_WORK),
                );
                let estimate = ttt_ai::estimate(&analysis, &mut budget);
                Answer::Values(Values { analysis, estimate })
            }
            Self::Review => {
                let mut progress = None;
                let budget = &mut budget.with_work(REVIEW_WORK);
                let moves = ttt_ai::review_with_progress(game, budget, |moves, work| {
                    let percent = (100 * work / REVIEW_WORK).min(99);
                    if progress.replace(percent) != Some(percent) {
                        report(Answer::Review(Review {
                            moves: moves.to_vec(),
                            slips: Vec::new(),
                            progress,
                        }));
                    }
                });
                Answer::Review(Review::new(
                    moves,
                    wording,
                    &mut Budget::while_true(|_| is_wanted()),
                ))
            }
        }
    }
}

/// Whether a glance proves that these rules give a draw with best play.
pub fn is_drawn(rules: Variant) -> bool {
    let solution = ttt_ai::solve(rules.start(), &mut Budget::work(PROOF_WORK));
    solution.is_some_and(|solution| solution.score.value() == Value::Draw)
}

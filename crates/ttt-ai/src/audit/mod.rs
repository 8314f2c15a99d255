//! Checking a strategy against every possible opponent.

mod examiner;
mod grading;
mod report;
mod sampling;

use ttt_core::{Board, Mark, Position, SquareSet};

pub use self::report::{Loss, Misplay, Report, Verdict};
use self::{
    examiner::{Answers, Examiner},
    grading::loser,
};
use crate::{Fault, Strategy, TooLargeError, engine::exact, play::checked, positions};

/// Plays a strategy in every game that an opponent could choose.
///
/// It asks about each position once and follows every choice. The result is a proof, provided
/// that the strategy's choices depend on the position alone.
///
/// ```
/// use ttt_ai::{Audit, Level, Verdict, ttt_core::{Board, Mark}};
///
/// let report = Audit::new(Board::new())?.only_as(Mark::O).run(&mut Level::Medium);
/// assert_eq!(report.verdict(), Verdict::Beatable);
/// assert_eq!(report.shortest_loss.unwrap().game.moves().len(), 7);
/// # Ok::<(), ttt_ai::TooLargeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Audit<P = Board> {
    start: P,
    only: Option<Mark>,
    all_positions: bool,
}

impl<P: Position> Audit<P> {
    /// An audit of both sides in the games from `start`.
    ///
    /// # Errors
    ///
    /// The board is not [fully solved](crate::is_fully_solved).
    pub fn new(start: P) -> Result<Self, TooLargeError> {
        exact::require(start.rules())?;
        Ok(Self { start, only: None, all_positions: false })
    }

    /// Checks one side only.
    pub const fn only_as(self, mark: Mark) -> Self {
        Self { only: Some(mark), ..self }
    }

    /// Also asks about the positions that the strategy's own play avoids.
    pub const fn with_all_positions(self, all_positions: bool) -> Self {
        Self { all_positions, ..self }
    }

    /// Runs the audit. It stops at the strategy's first fault.
    pub fn run(self, strategy: &mut (impl Strategy<P> + ?Sized)) -> Report<P> {
        let (report, answers) =
            self.run_with(|position| checked(position, strategy.choices(position)));
        if report.fault.is_none() {
            return report;
        }
        // The fault stopped the games early, but the answers up to then may already add up to a
        // loss.
        let so_far = self.run_recorded(|position| answers.get(position).unwrap_or_default());
        Report { shortest_loss: so_far.shortest_loss, ..report }
    }

    /// Runs the audit on a record of a player's moves, for a player that can't be asked directly.
    ///
    /// A game that reaches a position with no legal move on record is not followed or counted, and
    /// then [`Report::samples`] says that the result is no proof.
    pub fn run_recorded(self, mut moves: impl FnMut(P) -> SquareSet) -> Report<P> {
        let mut has_gap = false;
        let (report, _) = self.run_with(|position| {
            let choices = moves(position) & position.legal_moves();
            has_gap |= choices.is_empty();
            Ok(choices)
        });
        Report { samples: has_gap.then_some(1), ..report }
    }

    /// Runs the audit, and also returns every answer that `choices` gave.
    fn run_with(
        self,
        mut choices: impl FnMut(P) -> Result<SquareSet, Fault<P>>,
    ) -> (Report<P>, Answers) {
        let mut examiner = Examiner::new(self.start.rules(), &mut choices);
        let fault = self.examine(&mut examiner).err();
        let mut report = Report { fault, ..examiner.report };
        report.keep_earliest_misplays();
        (report, examiner.answers)
    }

    /// Whether this side is to be audited.
    fn checks(self, mark: Mark) -> bool {
        self.only.is_none_or(|only| only == mark)
    }

    fn examine(self, examiner: &mut Examiner<'_, P>) -> Result<(), Fault<P>> {
        examiner.report.lost_from_start = loser(self.start).filter(|&mark| self.checks(mark));
        if self.checks(Mark::X) {
            examiner.report.as_x = Some(examiner.play_every_game(self.start, Mark::X)?);
        }
        if self.checks(Mark::O) {
            examiner.report.as_o = Some(examiner.play_every_game(self.start, Mark::O)?);
        }
        if self.all_positions {
            for position in positions(self.start).expect("the board is small") {
                if position.outcome().is_none() && self.checks(position.turn()) {
                    examiner.ask(position)?;
                }
            }
        }
        Ok(())
    }
}

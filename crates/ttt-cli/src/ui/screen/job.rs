//! The questions that take thought, and their answers.

use ttt_ai::{Analysis, Budget, Commentary, Fault, Mistake, ReviewedMove};
use ttt_core::{Game, MnkBoard, Square};

use crate::controller::{self, Computer};

/// The work for the values of one position, and for a review: about one second, and three.
const VALUES_WORK: u64 = 200_000_000;
const REVIEW_WORK: u64 = 600_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Coach,
    Move,
    Hint,
    Values,
    Review,
}

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Answer {
    Coach(Option<Mistake<MnkBoard>>),
    Move(Result<Square, Box<Fault<MnkBoard>>>),
    Hint(Option<Commentary<MnkBoard>>),
    Values(Analysis<MnkBoard>),
    Review(Review),
}

pub struct Review {
    pub moves: Vec<ReviewedMove<MnkBoard>>,
    pub mistakes: Vec<Mistake<MnkBoard>>,
}

impl Job {
    pub fn run(
        self,
        game: &Game<MnkBoard>,
        computer: Option<Computer>,
        mut budget: Budget<'_>,
    ) -> Answer {
        let position = game.position();
        match self {
            Self::Coach => Answer::Coach(controller::coach(game, budget)),
            Self::Move => Answer::Move(computer.expect("it is its turn").choose(position, budget)),
            Self::Hint => Answer::Hint(ttt_ai::hint(position, &mut budget)),
            Self::Values => {
                Answer::Values(ttt_ai::analyze(position, &mut budget.with_work(VALUES_WORK)))
            }
            Self::Review => {
                let moves = ttt_ai::review(game, &mut budget.with_work(REVIEW_WORK));
                Answer::Review(Review { mistakes: ttt_ai::mistakes(&moves), moves })
            }
        }
    }
}

//! What a review says of a game, and of each of its moves.

use ttt_ai::{Budget, Chance, ReviewedMove, Slip, Value};
use ttt_core::{
    Game, Mark,
    variant::{Playable, VariantPosition},
};

use crate::{Annotation, Wording};

/// The work for a review on the screen. It is chosen to take about five seconds.
const REVIEW_WORK: u64 = 700_000_000;

/// A game that has been gone through, wholly or in part.
#[derive(Debug)]
pub struct Review {
    /// What is known of each move.
    pub moves: Vec<ReviewedMove<VariantPosition>>,
    /// The bad moves in order, each with its explanation. There are none until the review is done.
    pub slips: Vec<(Slip<VariantPosition>, Annotation)>,
    /// The percentage of the work that is done, until it all is.
    pub progress: Option<u64>,
}

impl Review {
    /// Explains the bad moves among these.
    pub fn new(
        moves: Vec<ReviewedMove<VariantPosition>>,
        wording: &Wording,
        budget: &mut Budget<'_>,
    ) -> Self {
        let slips = ttt_ai::slips(&moves, budget).into_iter().map(|slip| {
            let annotation = Annotation::of_slip(&slip, wording);
            (slip, annotation)
        });
        Self { slips: slips.collect(), moves, progress: None }
    }

    /// Goes through a game for a few seconds, or until `is_wanted` returns `false`. It passes what
    /// it has found so far to `report`.
    pub fn find(
        game: &Game<VariantPosition>,
        wording: &Wording,
        is_wanted: impl Fn() -> bool + Sync,
        report: impl Fn(Self),
    ) -> Self {
        let budget = || Budget::while_true(|_| is_wanted());
        let (work, mut progress) = (&mut budget().with_work(REVIEW_WORK), None);
        let moves = ttt_ai::review_with_progress(game, work, |moves, spent| {
            let percent = (100 * spent / REVIEW_WORK).min(99);
            if progress.replace(percent) != Some(percent) {
                report(Self { moves: moves.to_vec(), slips: Vec::new(), progress });
            }
        });
        Self::new(moves, wording, &mut budget())
    }

    /// The move with this number, counting from 1, and its explanation, if it was a bad one.
    pub fn slip(&self, number: usize) -> Option<&(Slip<VariantPosition>, Annotation)> {
        self.slips.iter().find(|(slip, _)| slip.number() == number)
    }

    /// The number of the loser's move that gave away the most.
    pub fn turning_point(&self) -> Option<usize> {
        ttt_ai::turning_point(&self.moves).filter(|_| self.progress.is_none())
    }

    /// The number of this player's bad move that cost the most. Of equals, it is the turning point
    /// or else the first.
    pub fn worst_move(&self, mark: Mark) -> Option<usize> {
        self.bad_moves(mark).rev().max_by_key(|&number| {
            let played = &self.moves[number - 1];
            let chances = played.chance_before().zip(played.chance());
            let cost =
                chances.map(|(before, after)| before.percent().saturating_sub(after.percent()));
            (cost, self.turning_point() == Some(number))
        })
    }

    /// Counts each side's bad moves.
    pub fn summary(&self) -> String {
        let [x, o] = [Mark::X, Mark::O].map(|mark| self.bad_moves(mark).count());
        format!("Bad moves: X {x}, O {o}.")
    }

    fn bad_moves(&self, mark: Mark) -> impl DoubleEndedIterator<Item = usize> {
        let slips =
            self.slips.iter().filter(move |(slip, _)| slip.played().position().turn() == mark);
        slips.map(|(slip, _)| slip.number())
    }

    /// Whether some move's chance is only an estimate, so that a chart tells more than the values do.
    pub fn is_estimated(&self) -> bool {
        self.moves.iter().any(|played| played.after().is_none())
    }

    /// What there is to say of the move with this number.
    pub fn verdict(&self, number: usize) -> String {
        let played = &self.moves[number - 1];
        let (square, outlook) = (played.square(), outlook(played));
        match (self.slip(number), played.before(), played.after()) {
            (Some((_, annotation)), ..) => annotation.text.clone(),
            (None, Some(Value::Loss), _) => {
                format!("The game was already lost before {square}: {outlook} by force.")
            }
            (None, Some(before), Some(after)) if before == after => {
                format!("{square} gave nothing away. With best play: {outlook}.")
            }
            (None, _, Some(_)) => format!("After {square}, with best play: {outlook}."),
            (None, _, None) => format!("After {square}, the chance is {outlook}."),
        }
    }
}

/// X's chance after a move.
pub fn chance_of_x(played: &ReviewedMove<VariantPosition>) -> Option<Chance> {
    let is_x = played.analysis().position().turn() == Mark::X;
    played.chance().map(|chance| if is_x { chance } else { !chance })
}

/// Who wins with best play after this move, or else how it looks.
pub fn outlook(played: &ReviewedMove<VariantPosition>) -> String {
    let mark = played.analysis().position().turn();
    match played.after() {
        Some(Value::Win) => format!("{mark} wins"),
        Some(Value::Loss) => format!("{} wins", mark.opponent()),
        Some(Value::Draw) => "draw".to_owned(),
        None => {
            chance_of_x(played).map_or("unknown".to_owned(), |chance| format!("{chance} for X"))
        }
    }
}

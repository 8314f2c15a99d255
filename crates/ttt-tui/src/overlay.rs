//! The part of an explanation that is drawn on the board.

use ttt_coach::Annotation;
use ttt_core::{Mark, Square, SquareSet};

/// How many more moves of a forced win are drawn at a time. All at once would be too hard to follow.
const STEPS_AT_A_TIME: usize = 6;

#[derive(Default)]
pub struct Overlay {
    /// The move to play.
    pub star: Option<Square>,
    /// The squares that are lit up, each set in one player's colour.
    pub lit: Vec<(Mark, SquareSet)>,
    /// The moves that are numbered, in order.
    pub steps: Vec<(Mark, Square)>,
    /// Whether the win has more moves than those.
    pub has_more_steps: bool,
}

impl Overlay {
    /// `more_steps` is how often more of a forced win has been asked for.
    pub fn new(annotation: &Annotation, more_steps: usize) -> Self {
        let steps: Vec<_> =
            annotation.steps.iter().copied().take(STEPS_AT_A_TIME * (more_steps + 1)).collect();
        let has_more_steps = steps.len() < annotation.steps.len();
        let finish = annotation.finish.iter().filter(|_| !has_more_steps);
        let lit = annotation.lit.iter().chain(finish).copied().collect();
        Self { star: annotation.star, lit, steps, has_more_steps }
    }
}

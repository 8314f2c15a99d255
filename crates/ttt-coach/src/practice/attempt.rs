//! One try at an exercise, move by move.

use std::collections::VecDeque;

use ttt_core::{Game, Square, variant::VariantPosition};

use super::exercise::{Exercise, Verdict};

pub struct Attempt {
    /// The exercise as it was set.
    pub start: Exercise,
    /// The exercise that the person's latest move answers.
    pub current: Exercise,
    /// The moves that are on the board.
    pub game: Game<VariantPosition>,
    /// The person's latest move, until the next is asked for.
    pub answer: Option<Square>,
    /// The verdict on that move, once it is known.
    pub verdict: Option<Verdict>,
    /// The moves that follow it and are not yet on the board.
    pub coming: VecDeque<Square>,
    pub shows_hint: bool,
    /// Whether there has been no hint and no wrong move, in this try or an earlier one.
    pub is_unaided: bool,
}

impl Attempt {
    pub fn new(start: Exercise, is_unaided: bool) -> Self {
        Self {
            start,
            current: start,
            game: Game::new(start.position()),
            answer: None,
            verdict: None,
            coming: VecDeque::new(),
            shows_hint: false,
            is_unaided,
        }
    }

    pub fn hint(&mut self) {
        if self.answer.is_none() {
            (self.shows_hint, self.is_unaided) = (true, false);
        }
    }

    pub fn play(&mut self, square: Square) {
        if self.answer.is_none() && self.game.play(square).is_ok() {
            (self.answer, self.shows_hint) = (Some(square), false);
        }
    }

    pub fn show_next_move(&mut self) {
        if let Some(square) = self.coming.pop_front() {
            self.game.play(square).expect("the opponent's moves are legal");
        }
        if let Some(Verdict::GoOn(next)) = self.verdict {
            (self.current, self.answer, self.verdict) = (next, None, None);
        }
    }

    /// The verdict, once all that follows from it is on the board.
    pub fn ending(&self) -> Option<Verdict> {
        self.verdict.filter(|_| self.coming.is_empty())
    }
}

//! Judges what a program does with a taken square, or with a line that is no square at all.
//!
//! It should refuse the line, and keep the turn. Only the next legal move shows whether it did.

use ttt_core::{Mark, Position, Square};

use super::{Judge, Phase, State};
use crate::{
    findings::Flaw,
    judge::{
        picture::Picture,
        read::{Next, Prompt},
    },
};

impl Judge<'_> {
    pub(super) fn after_bad_input(&mut self) -> State {
        let event = self.event();
        let taken = event.typed;
        let has_asked_for_a_move = self.asked() != Next::Asks(Prompt::Unfamiliar);
        self.phase = Phase::Refusing { taken };
        if let Some(state) = self.judge_board_after_bad_input(taken, None) {
            return state;
        }
        match event.next {
            Next::Asks(_) if !event.has_restarted => State::InPlay,
            _ if !has_asked_for_a_move => State::Tested,
            // Anyone may choose a taken square, so to crash on one is a fault.
            Next::Crashes if taken.is_some() => State::Flawed(Flaw::Crashed),
            Next::Crashes => State::Flawed(Flaw::CrashedOnBadInput),
            Next::TimesOut | Next::Floods => State::Flawed(Flaw::HungOnBadInput),
            Next::Asks(_) | Next::Exits(_) => State::Tested,
        }
    }

    /// Judges the legal move on `square` that follows bad input.
    pub(super) fn after_refusal(&mut self, taken: Option<Square>, square: Square) -> State {
        let event = self.event();
        if let Some(state) = self.judge_board_after_bad_input(taken, Some(square)) {
            return state;
        }
        let has_crashed =
            event.next == Next::Crashes && self.asked() == Next::Asks(Prompt::ForMove);
        let is_shown = event.board.is_some_and(|board| board.get(square).is_some());
        match taken {
            Some(_) if is_shown || has_crashed => {
                self.phase = Phase::Playing;
                self.after_move(square)
            }
            None if has_crashed => State::Flawed(Flaw::CrashedOnBadInput),
            _ => State::Tested,
        }
    }

    /// Gives `None` if the board is as it should be, or if none was drawn. `legal` is the move that
    /// has followed the bad input, if one has.
    fn judge_board_after_bad_input(
        &mut self,
        taken: Option<Square>,
        legal: Option<Square>,
    ) -> Option<State> {
        let board = self.event().board?;
        let board = self.oriented(board);
        let known = Picture::of(self.position());
        let mover = self.position().turn();
        if let Some(square) = taken
            && board.get(square) == known.get(square).map(Mark::opponent)
        {
            return Some(State::Flawed(Flaw::AcceptedTaken(square)));
        }
        if !board.contains(known) {
            return Some(State::Tested);
        }
        let added = board.without(known);
        let own = added.marks(mover);
        let others = added.marks(mover.opponent());
        let has_lost_turn = match self.computer {
            Some(_) => own == legal.into() && others.len() > own.len(),
            None => own.is_empty() && legal.is_some() && others == legal.into(),
        };
        if has_lost_turn {
            Some(State::Flawed(Flaw::LostTurn))
        } else if own.is_subset(legal.into()) && (self.computer.is_some() || others.is_empty()) {
            None
        } else {
            // It has made some move out of the bad input, as Python does with an index of -1.
            Some(State::Tested)
        }
    }
}

//! Compares the board that a program drew with the game so far.

use ttt_core::{Mark, Position, Square};

use super::{Judge, State};
use crate::{
    findings::{Flaw, Misreading},
    judge::picture::Picture,
};

impl Judge<'_> {
    /// The board with the first player's marks as X, whatever the program draws for them.
    pub(super) fn oriented(&mut self, board: Picture) -> Picture {
        if self.first_drawn_as.is_none() {
            self.first_drawn_as = self.game.moves().first().and_then(|&first| board.get(first));
        }
        if self.first_drawn_as == Some(Mark::O) { board.swapped() } else { board }
    }

    /// Compares the drawn board with the game after our move on `typed`, and plays any reply that
    /// it shows. The error is the state in which to end the game if the board is wrong.
    pub(super) fn follow_board(&mut self, typed: Square) -> Result<(), State> {
        let Some(board) = self.event().board else { return Ok(()) };
        let board = self.oriented(board);
        let known = Picture::of(self.position());
        let flaw = if board.contains(known) {
            self.play_added_marks(board)
        } else {
            self.explain_missing_marks(board, typed)?
        };
        match flaw {
            // Until its first reply, what we took for its opening move may have been an example.
            Some(_) if self.game.moves().len() <= 2 => {
                Err(State::NotUnderstood(Misreading::MoveNotShown))
            }
            Some(Flaw::ExtraMarks) if self.computer.is_none() && self.has_one_reply(board) => {
                Err(State::NotUnderstood(Misreading::MovesByItself))
            }
            Some(flaw) => Err(State::Flawed(flaw)),
            None => Ok(()),
        }
    }

    fn has_one_reply(&self, board: Picture) -> bool {
        let added = board.without(Picture::of(self.position()));
        added.count() == 1 && added.marks(self.position().turn()).len() == 1
    }

    fn play_added_marks(&mut self, board: Picture) -> Option<Flaw> {
        let known = Picture::of(self.position());
        let added = board.without(known);
        if self.position().is_over() {
            self.shown = known;
            let has_replied = self.computer.is_some_and(|mark| added.marks(mark).len() == 1);
            return has_replied.then_some(Flaw::PlayedOn);
        }
        let mut game = self.game.clone();
        // The computer replies, and some programs fill the last square for whoever is left with it.
        while let position = game.position()
            && (self.computer == Some(position.turn()) || position.legal_moves().len() == 1)
            && let Some(square) = (added.marks(position.turn()) & position.legal_moves()).first()
        {
            game.play(square).expect("it is legal");
        }
        if Picture::of(game.position()) != board {
            return Some(Flaw::ExtraMarks);
        }
        self.game = game;
        self.shown = board;
        None
    }

    fn explain_missing_marks(
        &mut self,
        board: Picture,
        typed: Square,
    ) -> Result<Option<Flaw>, State> {
        let known = Picture::of(self.position());
        let missing = known.without(board).taken();
        if let Some(square) = (missing & board.taken()).first() {
            return Ok(Some(Flaw::Overwrote(square)));
        }
        if let Some(square) = (missing & self.shown.taken()).first() {
            // The last board of a game may show the winning line alone, or hide it.
            return Ok((!self.may_end_here()).then_some(Flaw::Erased(square)));
        }
        let added = board.without(known);
        let mover = self.position().turn().opponent();
        match added.marks(mover).first() {
            Some(drawn) if missing == typed.into() => Ok(Some(Flaw::Misplaced { typed, drawn })),
            // It has drawn the board as it was before the move.
            None if added.count() == 0 => Ok(None),
            _ => Err(State::NotUnderstood(Misreading::MoveNotShown)),
        }
    }
}

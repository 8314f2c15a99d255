//! Compares the board that a program drew with the game so far.

use ttt_core::{Mark, Position, Square};

use super::Table;
use crate::{
    findings::{Fault, Misreading},
    judge::{picture::Picture, record::Stop},
};

impl Table<'_> {
    /// The board with the first player's marks as X, whatever the program draws for them.
    pub(super) fn oriented(&mut self, board: Picture) -> Picture {
        if self.first_drawn_as.is_none() {
            self.first_drawn_as = self.game.moves().first().and_then(|&first| board.get(first));
        }
        if self.first_drawn_as == Some(Mark::O) { board.swapped() } else { board }
    }

    /// Compares the drawn board with the game after our move on `typed`, and plays any reply that
    /// it shows.
    pub(super) fn follow_board(&mut self, typed: Square) -> Result<(), Stop> {
        let Some(board) = self.event.board else { return Ok(()) };
        let board = self.oriented(board);
        let known = Picture::of(self.position());
        let followed = if board.contains(known) {
            self.play_added_marks(board)
        } else {
            self.explain_missing_marks(board, typed)
        };
        let Err(stop) = followed else {
            if self.shown.taken().contains(typed) {
                self.refused.extend(self.refusing.take().map(|refusing| refusing.input));
            }
            return Ok(());
        };
        let stop = match stop {
            _ if self.refusing.is_some() => self.explain_bad_input(board),
            // Until its first reply, what we took for its opening move may have been an example.
            Stop::Fault(fault)
                if self.game.moves().len() <= 2 && fault != Fault::WrongMark(typed) =>
            {
                Stop::Unclear(Misreading::MoveNotShown)
            }
            stop => stop,
        };
        if board.get(typed) != known.get(typed) {
            self.game.undo();
        }
        Err(stop)
    }

    fn play_added_marks(&mut self, board: Picture) -> Result<(), Stop> {
        let known = Picture::of(self.position());
        let added = board.without(known);
        if self.position().is_over() {
            self.shown = known;
            let has_replied = self.computer.is_some_and(|mark| added.marks(mark).len() == 1);
            return if has_replied { Err(Stop::Fault(Fault::PlayedOn)) } else { Ok(()) };
        }
        let mut game = self.game.clone();
        // The computer replies, and some programs fill the last square for whoever is left with it.
        while let position = game.position()
            && (self.computer == Some(position.turn()) || position.legal_moves().len() == 1)
            && let Some(square) = (added.marks(position.turn()) & position.legal_moves()).first()
        {
            game.play(square).expect("it is legal");
        }
        if Picture::of(game.position()) == board {
            (self.game, self.shown) = (game, board);
            Ok(())
        } else if game.position().is_over() && board.count() == game.moves().len() + 1 {
            self.game = game;
            Err(Stop::Fault(Fault::PlayedOn))
        } else if self.computer.is_none()
            && added.count() == 1
            && added.marks(self.position().turn()).len() == 1
        {
            Err(Stop::Unclear(Misreading::MovesByItself))
        } else {
            Err(Stop::Fault(Fault::ExtraMarks))
        }
    }

    fn explain_missing_marks(&self, board: Picture, typed: Square) -> Result<(), Stop> {
        let known = Picture::of(self.position());
        let missing = known.without(board).taken();
        let added = board.without(known);
        let mover = self.position().turn().opponent();
        let fault = if let Some(square) = (missing & board.taken()).first() {
            if square == typed && self.computer.is_none() {
                Fault::WrongMark(square)
            } else {
                Fault::Overwrote(square)
            }
        } else if let Some(square) = (missing & self.shown.taken()).first() {
            // The last board of a game may show the winning line alone, or hide it.
            if self.may_end_here() {
                return Ok(());
            }
            Fault::Erased(square)
        } else {
            match added.marks(mover).first() {
                Some(drawn) if missing == typed.into() => Fault::Misplaced { typed, drawn },
                // It has drawn the board as it was before the move.
                None if added.count() == 0 => return Ok(()),
                _ => return Err(Stop::Unclear(Misreading::MoveNotShown)),
            }
        };
        Err(Stop::Fault(fault))
    }
}

//! Compares the board that a program drew with the game so far.

use ttt_core::{Mark, Position, Square};

use super::Table;
use crate::{
    findings::{Fault, Misreading},
    judge::{Picture, Record, Stop},
};

impl Table<'_> {
    /// The board with the first player's marks as X, whatever the program draws for them.
    pub(super) fn oriented(&mut self, board: Picture) -> Picture {
        let Record { game, first_drawn_as, .. } = &mut self.record;
        *first_drawn_as = first_drawn_as.or_else(|| board.get(*game.moves().first()?));
        if *first_drawn_as == Some(Mark::O) { board.swapped() } else { board }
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
                self.record.refused.extend(self.refusing.take().map(|refusing| refusing.input));
            }
            return Ok(());
        };
        // Until its first reply, what we took for its opening move may have been an example.
        let is_early = self.position().move_count() <= 2;
        let stop = match stop {
            _ if self.refusing.is_some() => self.explain_bad_input(board),
            Stop::Fault(fault) if is_early && fault != Fault::WrongMark(typed) => {
                Stop::Unclear(Misreading::MoveNotShown)
            }
            stop => stop,
        };
        if board.get(typed) != known.get(typed) {
            self.record.game.undo();
        }
        Err(stop)
    }

    fn play_added_marks(&mut self, board: Picture) -> Result<(), Stop> {
        let known = Picture::of(self.position());
        let (added, computer) = (board.without(known), self.record.computer);
        if self.position().is_over() {
            self.shown = known;
            let has_replied = computer.is_some_and(|mark| added.marks(mark).len() == 1);
            return if has_replied { Err(Stop::Fault(Fault::PlayedOn)) } else { Ok(()) };
        }
        let (mut game, turn) = (self.record.game.clone(), self.position().turn());
        // The computer replies, and some programs fill the last square for whoever is left with it.
        while let position = game.position()
            && (computer == Some(position.turn()) || position.legal_moves().len() == 1)
            && let Some(square) = (added.marks(position.turn()) & position.legal_moves()).first()
        {
            game.play(square).expect("it is legal");
        }
        if Picture::of(game.position()) == board {
            (self.record.game, self.shown) = (game, board);
            Ok(())
        } else if game.position().is_over() && board.count() == game.moves().len() + 1 {
            self.record.game = game;
            Err(Stop::Fault(Fault::PlayedOn))
        } else if computer.is_none() && added.count() == 1 && added.marks(turn).len() == 1 {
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
            let is_the_move = square == typed && self.record.computer.is_none();
            if is_the_move { Fault::WrongMark(square) } else { Fault::Overwrote(square) }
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

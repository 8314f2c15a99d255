//! Types a taken square, or a line that is no square at all.
//!
//! A program should refuse it, and keep the turn. Only the next legal move shows whether it did.

use std::time::Duration;

use ttt_core::{Mark, Position, Square, SquareSet};

use super::Table;
use crate::{
    findings::{Fault, Misreading},
    judge::{
        picture::Picture,
        read::{Next, Prompt},
        record::{BadInput, Stop},
    },
    play::console::question::mentions,
};

/// The longest that a program may take to refuse what is no square.
const TIME_TO_REFUSE: Duration = Duration::from_secs(5);

/// Bad input whose outcome has yet to be seen.
#[derive(Clone, Copy)]
pub struct Refusing {
    pub input: BadInput,
    taken: Option<Square>,
    /// The game before it, and whose turn it was.
    before: Picture,
    mover: Mark,
}

impl Table<'_> {
    pub(super) fn type_bad_input(&mut self, input: BadInput) -> Result<(), Stop> {
        // It may have ended the game, and be asking something else.
        if self.refusing.is_none() && self.event.next == Next::Asks(Prompt::Unfamiliar) {
            return Ok(());
        }
        let dialect = self.variant.conventions.dialect;
        let mut earlier = self.game.moves().iter().rev().copied();
        let (taken, text) = match input {
            BadInput::TheirSquare | BadInput::OwnSquare => {
                let square =
                    earlier.nth(usize::from(input == BadInput::OwnSquare)).ok_or(Stop::Left)?;
                (Some(square), dialect.spell(square))
            }
            BadInput::Letter => (None, dialect.repeat("k")),
            BadInput::EmptyLine => (None, dialect.repeat("")),
            BadInput::TooLow => (None, dialect.off_the_board(-1)),
            BadInput::TooHigh => (None, dialect.off_the_board(1)),
        };
        let is_sure = self.event.next != Next::Asks(Prompt::Unfamiliar);
        let offers_to_quit = matches!(input, BadInput::EmptyLine | BadInput::TooLow)
            && mentions(&self.conversation.transcript.text.to_lowercase(), "quit,exit");
        let (before, mover) = (Picture::of(self.position()), self.position().turn());
        self.test = Some(input.criterion());
        self.refusing = Some(Refusing { input, taken, before, mover });

        let usual = self.timeout;
        self.timeout = if taken.is_some() { usual } else { usual.min(TIME_TO_REFUSE) };
        self.say(&text, false)?;
        self.timeout = usual;
        self.fail_if_changed(before)?;
        match self.event.next {
            Next::Asks(_) if !self.event.has_restarted => Ok(()),
            Next::Exits(0) if offers_to_quit => {
                self.refused.push(input);
                Err(Stop::Left)
            }
            _ if !is_sure => Err(Stop::Unclear(Misreading::UnknownQuestion)),
            _ if self.may_have_won_unseen() => {
                self.fail_if_stopped().and(Err(Stop::Unclear(Misreading::BoardNotDrawn)))
            }
            _ => self.fail_if_stopped().and(Err(Stop::Fault(Fault::EndedEarly))),
        }
    }

    /// Whether bad input may have passed the turn, and the computer won with a move that it did not draw.
    pub(super) fn may_have_won_unseen(&self) -> bool {
        self.refusing.is_some()
            && self.computer.is_some_and(|mark| !self.position().winning_squares(mark).is_empty())
    }

    /// Gets past a pause that follows a refusal, in whatever words it is made.
    pub(super) fn press_enter(&mut self) -> Result<(), Stop> {
        if self.refusing.is_some() && self.event.next == Next::Asks(Prompt::Unfamiliar) {
            self.say("", false)?;
            self.fail_if_changed(Picture::of(self.position()))?;
            if !matches!(self.event.next, Next::Asks(Prompt::ForMove | Prompt::Silent)) {
                return Err(Stop::Unclear(Misreading::UnknownQuestion));
            }
        }
        Ok(())
    }

    fn fail_if_changed(&mut self, before: Picture) -> Result<(), Stop> {
        match self.event.board.map(|board| self.oriented(board)) {
            Some(board) if !before.contains(board) || !board.contains(self.shown) => {
                Err(self.explain_bad_input(board))
            }
            _ => Ok(()),
        }
    }

    /// Explains a board that is not as it should be after bad input, and after any legal moves since.
    pub(super) fn explain_bad_input(&mut self, board: Picture) -> Stop {
        let Refusing { input, taken, before, mover } = self.refusing.expect("there was bad input");
        let typed = Picture::of(self.position()).without(before);
        let added = board.without(before);
        let has_lost_turn = match self.computer {
            Some(computer) => {
                added.marks(mover) == typed.marks(mover)
                    && added.marks(computer).len() > typed.marks(mover).len()
            }
            None => added == typed.swapped(),
        };
        let untyped: SquareSet = added.marks(mover) - typed.taken();
        let fault = match (taken, untyped.first()) {
            (Some(square), _) if board.get(square) == before.get(square).map(Mark::opponent) => {
                Fault::AcceptedTaken(square)
            }
            _ if !board.contains(before) => return Stop::Unclear(Misreading::MoveNotShown),
            _ if has_lost_turn => {
                self.refused.push(input);
                Fault::LostTurn(taken)
            }
            (None, Some(square)) => Fault::PlayedBadInput(square),
            _ => return Stop::Unclear(Misreading::MoveNotShown),
        };
        while self.position().move_count() > before.count() {
            self.game.undo();
        }
        Stop::Fault(fault)
    }
}

//! Types a taken square, or a line that is no square at all.
//!
//! A program should refuse it, and keep the turn. Only the next legal move shows whether it did.

use std::time::Duration;

use ttt_core::{Mark, Position, Square};
use ttt_sandbox::Status;

use super::Table;
use crate::{
    findings::{Fault, Misreading},
    judge::{BadInput, Picture, Stop},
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
        if self.refusing.is_none() && self.event.is_unfamiliar() {
            return Ok(());
        }
        let dialect = self.variant.conventions.dialect;
        let earlier =
            |back| self.record.game.moves().iter().copied().nth_back(back).ok_or(Stop::Left);
        let text = match input {
            BadInput::TheirSquare => dialect.spell(earlier(0)?),
            BadInput::OwnSquare => dialect.spell(earlier(1)?),
            BadInput::Letter => dialect.repeat("k"),
            BadInput::EmptyLine => dialect.repeat(""),
            BadInput::TooLow => dialect.too_low(),
            BadInput::TooHigh => dialect.too_high(),
        };
        let taken = dialect.square_of(&text);
        let is_sure = !self.event.is_unfamiliar();
        let offers_to_quit = matches!(input, BadInput::EmptyLine | BadInput::TooLow)
            && mentions(&self.conversation.transcript.text.to_lowercase(), "quit,exit");
        let (before, mover) = (Picture::of(self.position()), self.position().turn());
        self.record.test = Some(input.criterion());
        self.refusing = Some(Refusing { input, taken, before, mover });

        let usual = self.game.timeout;
        self.game.timeout = if taken.is_some() { usual } else { usual.min(TIME_TO_REFUSE) };
        self.say(&text, false)?;
        self.game.timeout = usual;
        self.fail_if_changed(before)?;
        match self.event.status {
            Status::Waiting if !self.event.has_restarted => Ok(()),
            Status::Exited(0) if offers_to_quit => {
                self.record.refused.push(input);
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
        let can_win = |mark| !self.position().winning_squares(mark).is_empty();
        self.refusing.is_some() && self.record.computer.is_some_and(can_win)
    }

    /// Gets past a pause that follows a refusal, in whatever words it is made.
    pub(super) fn press_enter(&mut self) -> Result<(), Stop> {
        if self.refusing.is_some() && self.event.is_unfamiliar() {
            self.say("", false)?;
            self.fail_if_changed(Picture::of(self.position()))?;
            if !self.event.asks_for_a_move() {
                return Err(Stop::Unclear(Misreading::UnknownQuestion));
            }
        }
        Ok(())
    }

    fn fail_if_changed(&mut self, before: Picture) -> Result<(), Stop> {
        let Some(board) = self.event.board.map(|board| self.oriented(board)) else { return Ok(()) };
        let is_unchanged = before.contains(board) && board.contains(self.shown);
        if is_unchanged { Ok(()) } else { Err(self.explain_bad_input(board)) }
    }

    /// Explains a board that is not as it should be after bad input, and after any legal moves since.
    pub(super) fn explain_bad_input(&mut self, board: Picture) -> Stop {
        let Refusing { input, taken, before, mover } = self.refusing.expect("there was bad input");
        let typed = Picture::of(self.position()).without(before);
        let added = board.without(before);
        let has_lost_turn = match self.record.computer {
            Some(computer) => {
                added.marks(mover) == typed.marks(mover)
                    && added.marks(computer).len() > typed.marks(mover).len()
            }
            None => added == typed.swapped(),
        };
        let untyped = added.marks(mover) - typed.taken();
        let fault = match (taken, untyped.first()) {
            (Some(square), _) if board.get(square) == before.get(square).map(Mark::opponent) => {
                Fault::AcceptedTaken(square)
            }
            _ if !board.contains(before) => return Stop::Unclear(Misreading::MoveNotShown),
            _ if has_lost_turn => {
                self.record.refused.push(input);
                Fault::LostTurn(taken)
            }
            (None, Some(square)) => Fault::PlayedBadInput(square),
            _ => return Stop::Unclear(Misreading::MoveNotShown),
        };
        while self.position().move_count() > before.count() {
            self.record.game.undo();
        }
        Stop::Fault(fault)
    }
}

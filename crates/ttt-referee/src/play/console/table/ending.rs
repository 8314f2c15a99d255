//! Finds out whether a program has ended its game. Where its question does not tell, we type a
//! square, and see whether that is played.

use itertools::Itertools;
use ttt_ai::is_dead_draw;
use ttt_core::{Board, Mark, Outcome, Position, Rules, Square};
use ttt_sandbox::Status;

use super::Table;
use crate::{
    findings::{Fault, Misreading},
    judge::{Closing, Ending, Event, Picture, Prompt, Stop},
};

/// How many lines have been typed, and how much text has come back.
type Length = (usize, usize);

impl Table<'_> {
    pub(super) fn length(&self) -> Length {
        (self.conversation.transcript.lines.len(), self.conversation.transcript.text.len())
    }

    /// Takes what has been typed and printed since then out of the evidence.
    fn forget_since(&mut self, (lines, text): Length) {
        self.conversation.transcript.lines.truncate(lines);
        self.conversation.transcript.text.truncate(text);
    }

    /// A result and a new question are evidence enough that a game which may end has ended.
    pub(super) fn is_announced(&self) -> bool {
        self.event.is_unfamiliar() && self.event.words.len() > 1
    }

    /// The moves by which the program could rightly end the game now, with the wins first: the
    /// computer's, or one that fills the last square. Many programs don't draw such a move.
    fn last_moves(&self) -> Vec<(Square, Board)> {
        let position = self.position();
        let may_move = self.is_computers_turn() || position.legal_moves().len() == 1;
        let moves = position.successors().filter(|_| may_move && !is_dead_draw(position));
        let moves = moves.filter(|&(_, next)| next.is_over() || is_dead_draw(next));
        moves.sorted_by_key(|(_, next)| next.completed_lines().next().is_none()).collect()
    }

    /// Whether the program may rightly end the game now: it is over, or no line can be made, or the
    /// program's next move could bring about one of those.
    pub(super) fn may_end_here(&self) -> bool {
        self.position().is_over() || is_dead_draw(self.position()) || !self.last_moves().is_empty()
    }

    /// The program has ended the game with what it last printed.
    pub(super) fn end(&mut self) -> Stop {
        let is_early = !self.may_end_here();
        // A program that is denied a file may say so, and then end as if all were well.
        if is_early && let Some(excuse) = self.conversation.session.excuse() {
            return excuse.into();
        } else if is_early && self.may_have_won_unseen() {
            return Stop::Unclear(Misreading::BoardNotDrawn);
        }
        let last_moves = self.last_moves();
        if let Some(&(square, _)) = last_moves.first() {
            self.push(square);
        }
        let outcome_of = |position: Board| position.outcome().unwrap_or(Outcome::Draw);
        let outcome = outcome_of(self.position());
        let is_certain =
            !is_early && last_moves.iter().all(|&(_, next)| outcome_of(next) == outcome);
        Stop::Ended(Ending {
            is_early,
            outcome: is_certain.then_some(outcome),
            is_assumed: !last_moves.is_empty(),
            words: self.event.words.clone(),
            closing: match self.event.status {
                Status::Exited(code) => Closing::Exits(code),
                _ if self.event.has_restarted => Closing::Restarts,
                _ => Closing::Asks(self.event.question()),
            },
            computer: self.record.computer,
            first_drawn_as: self.record.first_drawn_as,
            prompts: std::mem::take(&mut self.prompts),
        })
    }

    /// The game had ended by the time of an earlier event, so what was typed since is no evidence.
    pub(super) fn end_at(&mut self, event: Event, length: Length) -> Stop {
        let has_restarted = self.event.has_restarted && !event.is_unfamiliar();
        self.forget_since(length);
        self.event = Event { has_restarted, ..event };
        self.text.clear();
        self.end()
    }

    /// Types an empty square, if there is one. Gives the event before, and the board if it shows
    /// that square played in this game. A crash is not held against the program here, because it may
    /// have asked for something else.
    fn probe(&mut self) -> Result<(Event, Option<Picture>), Stop> {
        let known = Picture::of(self.position());
        let square = (Rules::CLASSIC.squares() - known.taken()).first().unwrap_or(Square::A1);
        let before =
            self.say(&self.variant.conventions.dialect.spell(square), !self.position().is_over())?;
        let board = self.event.board.map(|board| self.oriented(board));
        let is_played =
            |board: &Picture| board.get(square).is_some_and(|mark| known.get(square) != Some(mark));
        Ok((before, board.filter(|board| is_played(board) && board.count() >= self.shown.count())))
    }

    fn wants_another_move(&self) -> bool {
        self.event.asks_for_a_move() && !self.event.has_restarted
    }

    /// Explains a question in new words, whose answer was not drawn as a move.
    pub(super) fn explain_question(&mut self, asked: Event, length: Length) -> Result<Stop, Stop> {
        // A game in which we have yet to move can't be said to have ended.
        let has_moved =
            self.record.game.moves().len() > usize::from(self.record.computer == Some(Mark::X));
        let may_have_ended = has_moved && self.refusing.is_none();
        if may_have_ended && self.wants_another_move() {
            self.probe()?;
        }
        Ok(if !may_have_ended || self.wants_another_move() {
            Stop::Unclear(Misreading::UnknownQuestion)
        } else {
            self.end_at(asked, length)
        })
    }

    /// Explains a question that comes where a move should have been drawn.
    pub(super) fn explain_missing_move(&mut self) -> Result<Stop, Stop> {
        let length = self.length();
        let (asked, board) = self.probe()?;
        let has_ended = !self.wants_another_move() && self.refusing.is_none()
            || self.may_end_here() && !asked.words.is_empty();
        Ok(match board {
            Some(board) if self.has_passed(board) => Stop::Fault(Fault::Passed),
            None if has_ended => self.end_at(asked, length),
            _ => Stop::Unclear(Misreading::BoardNotDrawn),
        })
    }

    /// If the program waits after a game that is over, finds out whether it wants another move.
    pub(super) fn confirm_end(&mut self, stop: Stop) -> Stop {
        let (Stop::Ended(ending), Some(prompt)) = (&stop, self.event.asks) else { return stop };
        let known = Picture::of(self.position());
        let is_plain = self.event.has_restarted || self.is_announced();
        if !self.position().is_over() || ending.is_assumed || is_plain {
            return stop;
        }
        let length = self.length();
        let board = match self.probe() {
            Ok((_, board)) => board,
            Err(stop) => return stop,
        };
        // A program that asks for its moves in silence may say a result and want another move. Any
        // more lines than that may be a menu.
        let most_words = usize::from(self.variant.conventions.prompts.contains(""));
        let keeps_asking = self.event.asks.is_some() && ending.words.len() <= most_words;
        let closing = match board {
            Some(board) if known.taken().is_subset(board.taken()) => {
                return Stop::Fault(Fault::PlayedOn);
            }
            None if self.event.has_restarted && prompt != Prompt::Unfamiliar => Closing::Restarts,
            None if self.event.has_restarted || prompt != Prompt::ForMove && !keeps_asking => {
                ending.closing.clone()
            }
            None if prompt != Prompt::ForMove || self.shown == known => Closing::AsksForAMove,
            _ => return Stop::Unclear(Misreading::MoveRefused),
        };
        self.forget_since(length);
        Stop::Ended(Ending { closing, ..ending.clone() })
    }

    /// Whether the computer is a move behind on the `board` that a probe has led to.
    fn has_passed(&self, board: Picture) -> bool {
        let (known, computer) = (Picture::of(self.position()), self.position().turn());
        let added = board.without(known);
        let Ok(probe) = added.marks(!computer).iter().exactly_one() else { return false };
        // If the probe ended the game, then the one reply may be the move that we missed.
        let may_be_over = known.with(probe, !computer).is_over() || known.count() >= 7;
        let replies_due = if may_be_over { 1 } else { 2 };
        self.is_computers_turn()
            && board.contains(known)
            && added.marks(computer).len() < replies_due
    }
}

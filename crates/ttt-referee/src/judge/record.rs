//! The record of one run of a console game.

use std::{collections::BTreeSet, time::Duration};

use strum::VariantArray;
use ttt_core::{Game, Mark, Outcome, Position, Square, SquareSet};
use ttt_sandbox::RunError;

use crate::findings::{Criterion, Fault, Misreading, Transcript};

/// Each way that a game can end.
pub const RESULTS: [Outcome; 3] = [Outcome::Won(Mark::X), Outcome::Won(Mark::O), Outcome::Draw];

#[derive(Clone, Default)]
pub struct Record {
    /// What to do to play it again.
    pub script: Script,
    /// The criterion that it tests, if it is more than a first game of legal moves.
    pub test: Option<Criterion>,
    /// The moves that the program took, and any last one of its own that is assumed. Whoever moves
    /// first is X.
    pub game: Game,
    /// The computer's side, unless two people play.
    pub computer: Option<Mark>,
    /// What the program draws for whoever moves first, once that has been seen.
    pub first_drawn_as: Option<Mark>,
    pub stop: Stop,
    /// Each bad input after which the game was seen to go on.
    pub refused: Vec<BadInput>,
    /// The bad input after which it was not.
    pub unrefused: Option<BadInput>,
    /// Whether that was the last thing typed.
    pub stopped_at_once: bool,
    pub longest_move: Duration,
    pub transcript: Transcript,
}

/// The steps of a first game, and perhaps of a second.
#[derive(Clone, Default)]
pub struct Script {
    pub steps: Vec<Step>,
    pub second: Option<SecondGame>,
}

#[derive(Clone)]
pub struct SecondGame {
    /// The result that the first game is meant to have.
    pub after: Outcome,
    pub restart: Restart,
    /// Quiet moves follow these.
    pub steps: Vec<Step>,
}

/// One thing to type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// This square, or a [`Step::Quiet`] move if it is taken.
    Play(Square),
    /// A move that keeps the game going, if there is one.
    Quiet,
    Bad(BadInput),
    /// Enter, unless the program asks for a move.
    Enter,
}

/// A line that a program should refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum BadInput {
    /// The square that the other player has just taken.
    TheirSquare,
    /// The square that the player to move took last.
    OwnSquare,
    Letter,
    EmptyLine,
    TooLow,
    TooHigh,
}

/// How a second game is begun.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Restart {
    /// By the reply that has this rank among the likely ones.
    Reply(usize),
    /// By starting the program again, with the files that it left.
    Files,
}

/// Why a run is over.
#[derive(Clone, Debug, Default)]
pub enum Stop {
    /// We had nothing more to type.
    #[default]
    Left,
    Ended(Ending),
    Fault(Fault),
    /// We could not follow the game.
    Unclear(Misreading),
    Error(RunError),
}

/// How a program ended a game. Whether that was right is decided by comparing it with other games.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    /// Whether a line could still be made.
    pub is_early: bool,
    /// It is `None` if the end is early, or a move that was not drawn could have led to either of two.
    pub outcome: Option<Outcome>,
    /// Whether the computer's last move was not drawn.
    pub is_assumed: bool,
    /// What the program said that it does not say in the middle of a game.
    pub words: Vec<String>,
    pub closing: Closing,
    pub computer: Option<Mark>,
    pub first_drawn_as: Option<Mark>,
    /// The lines with which each of two people was asked to move.
    pub prompts: [BTreeSet<Vec<String>>; 2],
}

/// What a program does once a game is over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Closing {
    Exits(i32),
    /// It asks a question that has these words.
    Asks(String),
    /// It asks for what looks like a move.
    AsksForAMove,
    /// It begins a new game unasked.
    Restarts,
}

impl Record {
    pub const fn ending(&self) -> Option<&Ending> {
        if let Stop::Ended(ending) = &self.stop { Some(ending) } else { None }
    }

    /// The game without any last move that is only assumed.
    pub fn drawn_game(&self) -> Game {
        let mut game = self.game.clone();
        if self.ending().is_some_and(|ending| ending.is_assumed) {
            game.undo();
        }
        game
    }

    /// Its ending, if it is a first game of legal moves that was played until it was decided.
    pub fn finish(&self) -> Option<&Ending> {
        self.ending().filter(|ending| self.test.is_none() && !ending.is_early)
    }

    pub const fn was_left(&self) -> bool {
        matches!(self.stop, Stop::Left)
    }

    /// Whether it has no such ending, although we did not leave it.
    pub fn was_stopped(&self) -> bool {
        self.finish().is_none() && !self.was_left()
    }

    /// The lines that it was won with.
    pub fn lines(&self) -> impl Iterator<Item = SquareSet> {
        self.game.position().completed_lines()
    }
}

impl BadInput {
    pub const fn criterion(self) -> Criterion {
        match self {
            Self::TheirSquare | Self::OwnSquare => Criterion::Taken,
            _ => Criterion::BadInput,
        }
    }
}

impl Ending {
    /// The outcome with the computer as O, whichever side it had, since it speaks alike as either.
    pub fn result(&self) -> Option<Outcome> {
        match self.outcome? {
            Outcome::Won(winner) if self.computer == Some(Mark::X) => Some(Outcome::Won(!winner)),
            outcome => Some(outcome),
        }
    }
}

impl From<RunError> for Stop {
    fn from(error: RunError) -> Self {
        Self::Error(error)
    }
}

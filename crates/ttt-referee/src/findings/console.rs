//! What the check of a console game finds.

#![expect(missing_docs, reason = "each variant's message says what it means")]

use ttt_core::{Game, Mark, Outcome, Square, SquareSet};
use ttt_sandbox::RunError;
use ttt_text::echo;

use super::{Criterion, Dialect, Kind};

/// Who plays a console game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Players {
    #[strum(to_string = "against the computer")]
    One,
    #[strum(to_string = "for two people")]
    Two,
}

/// What was found out about a console game. Whoever moves first is called X.
#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "the report must say each of them")]
pub struct ConsoleCheck {
    /// What keeps each criterion that is unknown from being known, where a game shows that.
    pub doubts: Vec<Doubt>,
    pub dialect: Dialect,
    /// The replies to its opening questions that led to the games behind the verdict.
    pub answers: Vec<String>,
    /// Whether those replies come from a student's own file, because no game could be begun without it.
    pub needs_answers_file: bool,
    /// How many different lists of replies led to a game that was checked.
    pub openings: usize,
    pub games: usize,
    /// How many different positions those games reached.
    pub positions: usize,
    /// In how many games its last move was not drawn, and so was assumed.
    pub assumed: usize,
    /// One for each kind of fault and each criterion that it fails, the shortest game first.
    pub faults: Vec<Counterexample>,
    /// The same for the warnings.
    pub warnings: Vec<Counterexample>,
    /// The lines that it prints for each result, safe to print. Here the computer is always O.
    pub announcements: Vec<(Outcome, Vec<String>)>,
    /// The shortest game that the computer lost, if it lost any.
    pub loss: Option<Transcript>,
    /// Whether every game that is shorter than that loss was played.
    pub is_loss_shortest: bool,
    /// Whether the same lines were seen to lead to different games.
    pub uses_chance: bool,
    /// Whether it ever draws the first player's mark as something other than X.
    pub draws_other_marks: bool,
}

/// What was typed, and what came back.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// The lines that were typed, opening answers included.
    pub lines: Vec<String>,
    /// The terminal echoes what is typed, so this alone is the whole conversation.
    pub(crate) text: String,
    /// How many of the lines were typed before the program was started again, if it was.
    pub restart: Option<usize>,
}

impl Transcript {
    /// The last lines of the conversation, safe to print.
    pub fn end(&self, count: usize) -> Vec<String> {
        echo::last_lines(&self.text, count)
    }
}

/// A game that leaves a criterion unknown.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub criterion: Criterion,
    pub reason: Misreading,
    /// What stopped the program, if anything outside it did.
    pub error: Option<RunError>,
    pub transcript: Transcript,
}

/// Why a game is no evidence either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misreading {
    #[error("it ended before it asked for a move")]
    EndedAtOnce,
    #[error("its board does not show the move that was typed")]
    MoveNotShown,
    #[error("it seems to have refused a legal move")]
    MoveRefused,
    #[error("it did not draw the board after a move")]
    BoardNotDrawn,
    #[error("it made a move of its own")]
    MovesByItself,
    #[error("it asked a question that may or may not be for a move")]
    UnknownQuestion,
    #[error("it ends in words that ttt doesn't know, which may name the loser or the wrong result")]
    UnknownWords,
    #[error("no way was found to play its second game")]
    NoSecondGame,
    #[error("it was stopped by the sandbox, or by something that it lacks here")]
    Stopped,
    #[error("one game went wrong, but not when it was played again")]
    NotRepeated,
}

/// A fault or a warning, with a game that shows it.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub fault: Fault,
    /// The criterion that this fails.
    pub criterion: Criterion,
    /// The legal moves up to then.
    pub game: Game,
    /// The mark by which a report should call the first player. It is O if the program drew that.
    pub first_mark: Mark,
    pub transcript: Transcript,
    /// What the games that went wrong in this way have in common.
    pub patterns: Vec<Pattern>,
}

/// Something that a console game did wrong. It displays as the end of a sentence about the program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It printed an error report, or was ended by a signal.
    #[error("crashes")]
    Crashed,
    /// It exited with this code in the middle of a game, or in place of its last move.
    #[error("crashes")]
    Exited(i32),
    #[error("stops responding")]
    TimedOut,
    #[error("prints without end")]
    Flooded,
    /// It made a move then, or took one.
    #[error("goes on after the game is over")]
    PlayedOn,
    #[error("goes on after the game is over")]
    AskedForAMove,
    #[error("stops before the game is decided")]
    EndedEarly,
    #[error("accepts a move on a taken square")]
    AcceptedTaken(Square),
    #[error("overwrites a mark")]
    Overwrote(Square),
    #[error("loses a mark")]
    Erased(Square),
    #[error("puts a mark on the wrong square")]
    Misplaced { typed: Square, drawn: Square },
    #[error("makes too many moves")]
    ExtraMarks,
    #[error("skips its own move")]
    Passed,
    #[error("does not take turns")]
    WrongMark(Square),
    #[error("begins a second game with the marks of the first")]
    KeptMarks,
    /// Its words are safe to print.
    #[error("announces the wrong result")]
    WrongResult { calls_it_a_draw: bool, words: String },
    #[error("plays what is no square as a move")]
    PlayedBadInput(Square),
    /// The move was on this taken square, or else was no square.
    #[error("passes the turn after a refused move")]
    LostTurn(Option<Square>),
    #[error("ends a game without saying its result")]
    NoResult,
}

/// What some failing games have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    Draws,
    /// They are won with the ninth move.
    NinthMove,
    /// They are won with one of these lines.
    Lines(Vec<SquareSet>),
    WinsOf(Mark),
    /// One player has these three squares, which are no line.
    Squares(SquareSet),
}

impl Counterexample {
    /// The kind of fault or warning that it is reported as.
    pub const fn kind(&self) -> Kind {
        self.fault.kind(self.criterion)
    }
}

impl Fault {
    /// Whatever goes wrong after a line that is no square is only a warning.
    pub(crate) const fn kind(&self, criterion: Criterion) -> Kind {
        match (self, criterion) {
            (Self::LostTurn(_), _) => Kind::LostTurn,
            (Self::PlayedBadInput(_), _) | (_, Criterion::BadInput) => Kind::BadInput,
            (Self::Crashed | Self::Exited(_), _) => Kind::Crash,
            (Self::TimedOut, _) => Kind::Timeout,
            (Self::Flooded, _) => Kind::Unreadable,
            (Self::PlayedOn | Self::AskedForAMove | Self::KeptMarks, _) => Kind::PlayedOn,
            (Self::EndedEarly, _) => Kind::EndedEarly,
            (Self::WrongResult { .. }, _) => Kind::WrongResult,
            (Self::NoResult, _) => Kind::NoResult,
            _ => Kind::Illegal,
        }
    }
}

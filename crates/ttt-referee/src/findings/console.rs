//! What the check of a console game finds.

use ttt_core::{Game, Mark, MnkBoard, Outcome, Square, SquareSet};
use ttt_sandbox::RunError;

use super::{Checklist, Criterion, Dialect, Kind};

/// Who plays a console game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    /// One person plays against the computer.
    One,
    /// Two people take turns.
    Two,
}

/// What was found out about a console game. Whoever moves first is called X.
#[derive(Debug)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "each is a separate thing that the report must say"
)]
pub struct ConsoleCheck {
    /// How it fares on each criterion that applies to it.
    pub checklist: Checklist,
    /// What keeps each criterion that is unknown from being known, where a game shows that.
    pub doubts: Vec<Doubt>,
    /// How its squares are typed.
    pub dialect: Dialect,
    /// The replies to its opening questions that led to the games behind the verdict.
    pub answers: Vec<String>,
    /// Whether those replies come from a student's own file, because no game could be begun without it.
    pub needs_answers_file: bool,
    /// How many different lists of replies led to a game that was checked.
    pub openings: usize,
    /// Whether the time for the check ran out before all the games were played.
    pub was_cut_short: bool,
    /// How many games were played.
    pub games: usize,
    /// How many different positions those games reached.
    pub positions: usize,
    /// In how many games its last move was not drawn, and so was assumed.
    pub assumed: usize,
    /// One for each kind of fault and each criterion that it fails, the shortest game first.
    pub faults: Vec<Counterexample>,
    /// The same for the warnings.
    pub warnings: Vec<Counterexample>,
    /// The lines that it prints for each result, safe to print.
    pub announcements: Vec<(GameResult, Vec<String>)>,
    /// The shortest game that the computer lost, if it lost any.
    pub loss: Option<Evidence>,
    /// Whether every game that is shorter than that loss was played.
    pub is_loss_shortest: bool,
    /// Whether the same lines were seen to lead to different games.
    pub uses_chance: bool,
    /// Whether it ever draws the first player's mark as something other than X.
    pub draws_other_marks: bool,
}

/// The true result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// One of two people made a line.
    Won(Mark),
    /// The person beat the computer.
    PersonWon,
    /// The computer beat the person.
    ComputerWon,
    /// Nobody made a line.
    Draw,
}

impl GameResult {
    pub(crate) const ALL: [Self; 5] =
        [Self::Won(Mark::X), Self::Won(Mark::O), Self::PersonWon, Self::ComputerWon, Self::Draw];

    /// An outcome, as the result of a game for two or of one against the computer.
    pub(crate) fn of(outcome: Outcome, computer: Option<Mark>) -> Self {
        match (outcome, computer) {
            (Outcome::Draw, _) => Self::Draw,
            (Outcome::Won(winner), None) => Self::Won(winner),
            (Outcome::Won(winner), Some(computer)) if computer == winner => Self::ComputerWon,
            (Outcome::Won(_), Some(_)) => Self::PersonWon,
        }
    }
}

/// The record of a game that really happened.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// The lines that were typed, opening answers included.
    pub lines: Vec<String>,
    /// The conversation, or the end of a long one, safe to print.
    pub conversation: Vec<String>,
    /// How many of the lines were typed before the program was started again, if it was.
    pub restart: Option<usize>,
}

/// A game that leaves a criterion unknown.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// The criterion.
    pub criterion: Criterion,
    /// What could not be made out.
    pub reason: Misreading,
    /// What stopped the program, if anything outside it did.
    pub error: Option<RunError>,
    /// How to see it happen.
    pub evidence: Evidence,
}

/// Why a game is no evidence either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misreading {
    /// It ended before it asked for a move.
    EndedAtOnce,
    /// Its board does not show the move that was typed.
    MoveNotShown,
    /// It did not take a legal move.
    MoveRefused,
    /// It did not draw the board after a move.
    BoardNotDrawn,
    /// It was taken for a game for two, but made a move of its own.
    MovesByItself,
    /// It asked something that may or may not be for a move.
    UnknownQuestion,
    /// It ended in words that we don't know, which may name the wrong result.
    UnknownWords,
    /// No way was found to begin a second game.
    NoSecondGame,
    /// Something outside it stopped it.
    Stopped,
    /// It went wrong, but did not do so again.
    NotRepeated,
}

/// A fault or a warning, with a game that shows it.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// What the program did.
    pub fault: Fault,
    /// The criterion that this fails.
    pub criterion: Criterion,
    /// The legal moves up to then.
    pub game: Game<MnkBoard>,
    /// The mark by which a report should call the first player. It is O if the program drew that.
    pub first_mark: Mark,
    /// How to see it happen.
    pub evidence: Evidence,
    /// What the games that went wrong in this way have in common.
    pub patterns: Vec<Pattern>,
}

/// Something that a console game did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It printed an error report, or was ended by a signal.
    Crashed,
    /// It exited with this code in the middle of a game, or in place of its last move.
    Exited(i32),
    /// It neither asked for input nor ended in the time allowed.
    TimedOut,
    /// It kept printing for all of the time allowed.
    Flooded,
    /// A move was made after the game was over.
    PlayedOn,
    /// It asked for a move after the game was over.
    AskedForAMove,
    /// It stopped while a line could still be made.
    EndedEarly,
    /// It let a person play on this taken square.
    AcceptedTaken(Square),
    /// The mark on this square became the other player's.
    Overwrote(Square),
    /// The mark on this square vanished.
    Erased(Square),
    /// It drew a move on another square than the one that was typed.
    Misplaced {
        /// The square that was typed.
        typed: Square,
        /// Where the mark appeared.
        drawn: Square,
    },
    /// More marks appeared than there were moves.
    ExtraMarks,
    /// The computer made no move in its turn.
    Passed,
    /// It drew a move on this square with the other player's mark.
    WrongMark(Square),
    /// It began a second game with the marks of the first.
    KeptMarks,
    /// It announced the wrong result.
    WrongResult {
        /// Whether it took a win for a draw.
        calls_it_a_draw: bool,
        /// Its words, safe to print.
        words: String,
    },
    /// It took a line that is no square for a move on this one.
    PlayedBadInput(Square),
    /// It gave the turn to the other player after this taken square, or after what is no square.
    LostTurn(Option<Square>),
    /// It ends a game without saying who won.
    NoResult,
}

/// What some failing games have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// They are drawn.
    Draws,
    /// They are won with the ninth move.
    NinthMove,
    /// They are won with one of these lines.
    Lines(Vec<SquareSet>),
    /// They are won by this player.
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

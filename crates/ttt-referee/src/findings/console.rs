//! What the check of a console game finds.

use ttt_core::{Game, Mark, MnkBoard, Square, SquareSet};

use super::{Dialect, Kind};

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
    /// One finding for each kind of fault, the shortest game first.
    pub faults: Vec<Finding>,
    /// One finding for each kind of warning.
    pub warnings: Vec<Finding>,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// The record of a game that really happened.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// The lines that were typed, opening answers included.
    pub lines: Vec<String>,
    /// The conversation, or the end of a long one, safe to print.
    pub conversation: Vec<String>,
}

/// A fault or a warning, with a game that shows it.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What the program did.
    pub flaw: Flaw,
    /// The legal moves up to then.
    pub game: Game<MnkBoard>,
    /// The mark by which a report should call the first player. It is O if a game for two drew that.
    pub first_mark: Mark,
    /// How to see it happen.
    pub evidence: Evidence,
    /// What the games that went wrong in this way have in common.
    pub patterns: Vec<Pattern>,
}

/// Something that a console game did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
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
    /// It announced the wrong result.
    WrongResult {
        /// The true result.
        result: GameResult,
        /// The result that its words stand for.
        claimed: GameResult,
        /// Its words, safe to print.
        words: String,
    },
    /// It crashed on a line that was no legal move.
    CrashedOnBadInput,
    /// It stopped responding after a line that was no legal move.
    HungOnBadInput,
    /// It refused a move, and then gave the turn to the other player.
    LostTurn,
    /// It ends every game with the same words.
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

impl Flaw {
    /// The kind of fault or warning that it is reported as.
    pub const fn kind(&self) -> Kind {
        match self {
            Self::Crashed | Self::Exited(_) => Kind::Crash,
            Self::TimedOut => Kind::Timeout,
            Self::Flooded => Kind::Unreadable,
            Self::PlayedOn | Self::AskedForAMove => Kind::PlayedOn,
            Self::EndedEarly => Kind::EndedEarly,
            Self::AcceptedTaken(_)
            | Self::Overwrote(_)
            | Self::Erased(_)
            | Self::Misplaced { .. }
            | Self::ExtraMarks
            | Self::Passed => Kind::Illegal,
            Self::WrongResult { .. } => Kind::WrongResult,
            Self::CrashedOnBadInput | Self::HungOnBadInput => Kind::BadInput,
            Self::LostTurn => Kind::LostTurn,
            Self::NoResult => Kind::NoResult,
        }
    }
}

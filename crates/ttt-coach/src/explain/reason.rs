//! One good thing about a move, as a value that can be compared with another move's.

use ttt_core::{Mark, Square, SquareSet};

/// Something that speaks for a move. It is never a drawback.
#[derive(Clone, Debug)]
pub struct Reason {
    pub topic: Topic,
    pub kind: Kind,
    /// How much of its kind the move has, where that can be counted. More is better.
    pub degree: usize,
    /// What the move does, as in `threatens B3`.
    pub words: String,
    /// The squares that show it, each set in one player's colour.
    pub lit: Vec<(Mark, SquareSet)>,
    /// Whether it neither makes a threat nor stops one. It is then given for want of any other.
    pub is_quiet: bool,
    /// Whether it would mislead, or repeat a stronger reason. It then counts only in comparisons.
    pub is_unsaid: bool,
}

/// Two moves with reasons of one kind do the same thing, even if on different lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Win,
    Fork,
    FourThree,
    DoubleThree,
    Threat,
    /// A threat whose block makes no fork.
    SafeThreat,
    OpenThree,
    /// It leaves its player a fork or a four-three to make next.
    ThreatenFork,
    Block,
    StopOpenThree,
    StopForks,
    /// It stops the double four, the four-three or the double three on this square.
    StopCombination(Square),
    /// It leaves the opponent fewer squares that make a four or an open three.
    FewThreats,
    /// The degree is the number of directions.
    BuildLines,
    SpoilLines,
    /// The degree is the number of marks in the line.
    BuildLine,
    SpoilLine,
    /// The degree is the number of lines through the square that its player can still make.
    OpenLines,

    // These are for misère.
    MakeNoLine,
    FewSafeSquares,

    // These are for Ultimate.
    TwoBoards,
    BlockBoards,
    WinBoard,
    /// It threatens to win a board that is in a line with one that its player has won.
    ThreatenKeyBoard,
    /// The opponent can't win this board with the next move.
    Guard(usize),
    NoFreeChoice,
    /// The degree is the number of replies that give a board away.
    CostlyReplies,
    /// The opponent is sent to a board that is in few of their lines of boards.
    MinorBoard,
    NoThreatInReply,
    MajorBoard,
}

/// An explanation gives at most one reason on each topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Attack,
    Defence,
    Destination,
}

impl Reason {
    pub fn new(topic: Topic, kind: Kind, words: impl Into<String>) -> Self {
        let words = words.into();
        Self { topic, kind, degree: 0, words, lit: Vec::new(), is_quiet: false, is_unsaid: false }
    }

    pub fn quiet(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    pub fn of_degree(self, degree: usize) -> Self {
        Self { degree, ..self }
    }

    pub fn unsaid_if(self, is_unsaid: bool) -> Self {
        Self { is_unsaid, ..self }
    }

    pub fn lighting(mut self, mark: Mark, squares: SquareSet) -> Self {
        self.lit.push((mark, squares));
        self
    }

    /// Whether this is also true of the move that has these reasons.
    pub fn holds_for(&self, reasons: &[Self]) -> bool {
        reasons.iter().any(|other| other.kind == self.kind && other.degree >= self.degree)
    }
}

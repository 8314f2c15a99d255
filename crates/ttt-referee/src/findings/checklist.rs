//! What is asked of a program, and how it fares on each point.

use std::collections::BTreeMap;

/// One thing that is asked of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Criterion {
    /// It compiles and starts.
    Builds,
    /// It shows each move, takes turns, and makes only legal moves of its own.
    Moves,
    /// It refuses a taken square.
    Taken,
    /// It ends on every line, and on nothing else.
    Wins,
    /// It ends when the board is full, and not while a line can be made.
    Draws,
    /// It says who won, or that nobody did.
    Result,
    /// It neither crashes nor hangs in a legal game, or after it.
    Finishes,
    /// It refuses what is no square, and goes on.
    BadInput,
    /// It plays a second game rightly, and starts again with the files that it left.
    Again,
    /// Its computer player never loses.
    Unbeatable,
}

/// How a program fares on one criterion, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// A game shows that it is not met.
    Fail,
    /// The games show neither.
    Unknown,
    /// The games show that it is met.
    Pass,
}

/// The grade of each criterion that applies to a program.
pub type Checklist = BTreeMap<Criterion, Grade>;

impl Criterion {
    /// Each of them, with its name in reports and in options.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Builds, "builds"),
        (Self::Moves, "moves"),
        (Self::Taken, "taken"),
        (Self::Wins, "wins"),
        (Self::Draws, "draws"),
        (Self::Result, "result"),
        (Self::Finishes, "finishes"),
        (Self::BadInput, "bad-input"),
        (Self::Again, "again"),
        (Self::Unbeatable, "unbeatable"),
    ];

    /// Its name in reports and in options.
    pub const fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether there can be a verdict while it is unknown.
    pub const fn is_optional(self) -> bool {
        matches!(self, Self::BadInput | Self::Again)
    }
}

impl Grade {
    /// The grade of a criterion that a game may have failed, and that the games may show to be met.
    pub(crate) const fn of(has_failed: bool, is_shown: bool) -> Self {
        match (has_failed, is_shown) {
            (true, _) => Self::Fail,
            (_, true) => Self::Pass,
            _ => Self::Unknown,
        }
    }

    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fail => "fail",
            Self::Unknown => "unknown",
            Self::Pass => "pass",
        }
    }
}

//! What is asked of a program, and how it fares on each point. Each of these displays as its name in
//! reports and in options.

#![expect(missing_docs, reason = "each criterion's message says what it asks")]

use std::collections::BTreeMap;

use strum::{Display, EnumMessage, VariantArray};

/// One thing that is asked of a program.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumMessage, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Criterion {
    #[strum(message = "Compiles and starts")]
    Builds,
    #[strum(message = "Shows each move, takes turns, and moves legally")]
    Moves,
    #[strum(message = "Refuses a taken square")]
    Taken,
    #[strum(message = "Ends on every line, and on nothing else")]
    Wins,
    #[strum(message = "Ends on a full board, and not too soon")]
    Draws,
    #[strum(message = "Says who won, or that nobody did")]
    Result,
    #[strum(message = "Neither crashes nor hangs")]
    Finishes,
    #[strum(message = "Refuses what is no square, and goes on")]
    BadInput,
    #[strum(message = "Plays a second game rightly")]
    Again,
    #[strum(message = "Never loses")]
    Unbeatable,
}

/// How a program fares on one criterion, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "kebab-case")]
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

/// The kinds of fault, and of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Timeout,
    /// It ended when it should have answered.
    Crash,
    Illegal,
    /// What it printed was no move.
    Unreadable,
    PlayedOn,
    EndedEarly,
    /// It has a syntax error.
    Compile,
    WrongResult,
    /// It did not refuse a line that was no square, and go on.
    BadInput,
    /// It passed the turn after refusing a move.
    LostTurn,
    /// It ends a game without saying who won.
    NoResult,
}

impl Criterion {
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
}

impl Kind {
    /// Whether it is only a warning, which changes no verdict.
    pub const fn is_warning(self) -> bool {
        matches!(self, Self::BadInput | Self::LostTurn | Self::NoResult)
    }
}

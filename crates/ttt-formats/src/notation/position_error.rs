//! The reasons that a text gives no position.

use ttt_core::{Mark, RulesError, SetupError};

/// Why a text gives no position.
#[expect(missing_docs, reason = "each variant's message says what it means")]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("that is no {0}x{1} board: write equal rows joined by /, as in X../.O./...")]
    Shape(u8, u8),
    #[error("`{0}` is not a cell: write X, O or a dot, or name other codes with --cells")]
    Cell(String),
    #[error(
        "numbers in cells are ambiguous: say which is which with --cells X,O,EMPTY, as in --cells 1,-1,0"
    )]
    Ambiguous,
    #[error(
        "the grid is ambiguous, as it could be {0} or {1}: give its labels, or its size with --board, or write its empty squares as dots"
    )]
    TwoReadings(String, String),
    #[error("the board is {0}x{1}, and a board past 11x11 is not read")]
    TooLarge(usize, usize),
    #[error("it is a list of {0} boards, or else one board of another size, which needs --board")]
    List(usize),
    #[error("the played square does not hold the mark of the player who has just moved")]
    NotPlayed,
    #[error("the position is {0}x{1}, but --board gives another size")]
    OtherSize(u8, u8),
    #[error("--line does not fit the position: {0}")]
    Line(#[from] RulesError),
    #[error("impossible position: it can't be {0}'s turn")]
    Turn(Mark),
    #[error(
        "impossible position: O started; if that is so, give --first o, or --turn for whose move it is"
    )]
    OStarted,
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

impl PositionError {
    /// Whether the text was read as a board, and was refused only for its size, its marks or its
    /// turn.
    pub(crate) fn is_board(&self) -> bool {
        !matches!(
            self,
            Self::Shape(..)
                | Self::Cell(_)
                | Self::Ambiguous
                | Self::TwoReadings(..)
                | Self::TooLarge(..)
                | Self::List(_)
        )
    }
}

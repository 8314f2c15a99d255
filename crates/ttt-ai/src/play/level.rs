//! The built-in opponents.

use std::{fmt, str::FromStr};

use ttt_core::{Position, SquareSet};

use crate::{
    Strategy, StrategyError, advise,
    engine::{
        HARD_DEPTH, MEDIUM_DEPTH,
        lookahead::{best_moves, natural_moves},
    },
};

/// A built-in opponent. In each position a level gives a set of equally good squares, and
/// [`choose`](crate::choose) picks one of them at random.
///
/// Beyond 3x3, `Medium` and above keep only the most promising of their equal moves.
///
/// ```
/// use ttt_ai::{Level, Rng, Strategy, choose, ttt_core::{Board, Square}};
///
/// let board: Board = "XX./.O./...".parse()?;
/// assert_eq!(choose(&mut Level::Medium, board, &mut Rng::new(7))?, Square::C1);
/// assert_eq!(Level::Easy.choices(board)?, board.legal_moves());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Level {
    /// The first empty square in the order A1, A2, A3, B1, …
    FirstEmpty,
    /// Any empty square.
    Random,
    /// Sees one move ahead, so it takes a win.
    Easy,
    /// Sees two moves ahead, so it also blocks. This is the default.
    #[default]
    Medium,
    /// Sees four moves ahead, so it also makes forks and avoids them.
    Hard,
    /// On a board of up to 16 squares, it never loses a position that can be held, and it wins as
    /// soon as possible. On 3x3 it picks, among equally good moves, those likeliest to beat
    /// `Medium`. On larger boards it plays the best move that it finds within a fixed amount of
    /// work, and can be beaten: see [`advise`].
    Perfect,
}

impl Level {
    /// Every level.
    pub const ALL: &[Self] =
        &[Self::FirstEmpty, Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    /// The name that it prints as and parses from, such as `first-empty`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::FirstEmpty => "first-empty",
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }
}

impl<P: Position> Strategy<P> for Level {
    #[inline]
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError> {
        let legal = position.legal_moves();
        Ok(match self {
            Self::FirstEmpty => legal.iter().min_by_key(|at| at.column()).into_iter().collect(),
            Self::Random => legal,
            Self::Easy => best_moves(position, 1),
            Self::Medium => natural_moves(position, best_moves(position, MEDIUM_DEPTH)),
            Self::Hard => natural_moves(position, best_moves(position, HARD_DEPTH)),
            Self::Perfect => advise(position).choices(),
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let level = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(name));
        level.copied().ok_or(ParseLevelError)
    }
}

/// A text is not the name of a [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no level has that name")]
#[non_exhaustive]
pub struct ParseLevelError;

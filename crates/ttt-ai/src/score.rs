//! What a position or a move is worth.

use std::{fmt, ops::Neg};

use ttt_core::{Outcome, Square, SquareSet, variant::Playable};

/// What a position or a move is worth to the player to move, when both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Value {
    /// The opponent can force a win.
    Loss,
    /// Neither can force a win.
    Draw,
    /// The player can force a win.
    Win,
}

impl Neg for Value {
    type Output = Self;

    /// The same result, for the other player.
    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// A [`Value`], and how soon the game is won where that is known.
///
/// Better scores are greater: quick wins, slow wins, draws, slow losses, quick losses. An unknown
/// length counts as the slowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(
    /// Positive for a win and negative for a loss. The magnitude is [`MAX_MAGNITUDE`] less the
    /// number of plies, or 1 if that number is unknown.
    i8,
);

/// The magnitude of the score of a game that is already won or lost.
const MAX_MAGNITUDE: i8 = i8::MAX;

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    /// The game is over, and won or lost by the player who would move next.
    pub(crate) const WON: Self = Self(MAX_MAGNITUDE);
    pub(crate) const LOST: Self = Self(-MAX_MAGNITUDE);

    /// A value whose length is unknown.
    pub(crate) const fn untimed(value: Value) -> Self {
        Self(value as i8 - Value::Draw as i8)
    }

    /// A win that comes after this many plies.
    pub(crate) const fn win_in(plies: u8) -> Self {
        Self(MAX_MAGNITUDE - plies.cast_signed())
    }

    /// A loss that comes after this many plies.
    pub(crate) const fn loss_in(plies: u8) -> Self {
        Self(-Self::win_in(plies).0)
    }

    /// The score of a finished game.
    pub(crate) fn at_end(position: impl Playable) -> Option<Self> {
        Some(match position.outcome()? {
            Outcome::Won(mark) if mark == position.turn() => Self::WON,
            Outcome::Won(_) => Self::LOST,
            Outcome::Draw => Self::DRAW,
        })
    }

    /// Win, draw or loss.
    pub const fn value(self) -> Value {
        match self.0 {
            ..0 => Value::Loss,
            0 => Value::Draw,
            1.. => Value::Win,
        }
    }

    /// The number of moves, by both players, until the game is won, if the winner hurries and the
    /// loser delays. It is `None` for a draw, and where only the value was proved.
    pub const fn plies(self) -> Option<u8> {
        match self.0.abs() {
            0 | 1 => None,
            magnitude => Some(MAX_MAGNITUDE.abs_diff(magnitude)),
        }
    }

    /// The score of the move that led here, for the player who made it.
    pub(crate) const fn for_last_move(self) -> Self {
        match self.plies() {
            Some(_) => Self(self.0.signum() - self.0),
            None => Self(-self.0),
        }
    }

    /// This score as it looks to a player who sees only `depth` plies ahead.
    pub(crate) const fn within(self, depth: u8) -> Self {
        match self.plies() {
            Some(plies) if plies <= depth => self,
            _ => Self::DRAW,
        }
    }

    /// A number that orders scores as `Ord` does. `const` code can't call `Ord`.
    pub(crate) const fn rank(self) -> i8 {
        self.0
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Score").field("value", &self.value()).field("plies", &self.plies()).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Score {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        #[serde(rename = "Score")]
        struct ScoreFields {
            value: Value,
            plies: Option<u8>,
        }
        ScoreFields { value: self.value(), plies: self.plies() }.serialize(serializer)
    }
}

/// A proved value, and a move that keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Solution {
    /// The score for the player to move. A finished game has its result, in 0 plies.
    pub score: Score,
    /// A move that keeps the value. `None` in a finished game.
    pub square: Option<Square>,
}

/// The squares that tie for the highest score.
pub(crate) fn best_by<S: Ord>(squares: SquareSet, mut score: impl FnMut(Square) -> S) -> SquareSet {
    let mut best = SquareSet::EMPTY;
    let mut highest = None;
    for square in squares {
        let score = Some(score(square));
        if score > highest {
            (best, highest) = (square.into(), score);
        } else if score == highest {
            best = best.with(square);
        }
    }
    best
}

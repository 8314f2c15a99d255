//! The simplest kind of player, and the ways in which a player can fail.

use std::error::Error;

use ttt_core::{Board, PlayError, Square, SquareSet, variant::Playable};

use crate::Rng;

/// A [`Player`](crate::Player) that needs only the position: a [`Level`](crate::Level), a closure that returns a square, an `Option` of one or a
/// set of them, or your own type.
///
/// A strategy names every move that it might make, and leaves chance to the caller. That is what
/// lets an [`Audit`](crate::Audit) follow all of them, and a seed repeat a game.
///
/// ```
/// use ttt_ai::{Rng, Strategy, StrategyError, choose, ttt_core::{Board, Square, SquareSet}};
///
/// struct CornersFirst;
///
/// impl Strategy for CornersFirst {
///     fn choices(&mut self, board: Board) -> Result<SquareSet, StrategyError> {
///         let corners = SquareSet::from([Square::A1, Square::C1, Square::A3, Square::C3]);
///         let free = board.legal_moves() & corners;
///         Ok(if free.is_empty() { board.legal_moves() } else { free })
///     }
/// }
///
/// assert_ne!(choose(&mut CornersFirst, Board::new(), &mut Rng::new(1))?, Square::B2);
/// # Ok::<(), ttt_ai::Fault>(())
/// ```
pub trait Strategy<P: Playable = Board> {
    /// The squares that it might play in `position`, each as likely as the next.
    ///
    /// # Errors
    ///
    /// Whatever keeps it from choosing. That ends a match or an audit.
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError>;
}

impl<P: Playable, F: FnMut(P) -> R, R: Into<SquareSet>> Strategy<P> for F {
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError> {
        Ok(self(position).into())
    }
}

impl<P: Playable> Strategy<P> for Box<dyn Strategy<P> + '_> {
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError> {
        (**self).choices(position)
    }
}

impl<P: Playable> Strategy<P> for Box<dyn Strategy<P> + Send + '_> {
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError> {
        (**self).choices(position)
    }
}

/// One of a strategy's choices, picked at random with `rng`.
///
/// This is a function and not a method of the trait, so that no strategy can override it and play a
/// move that an audit never saw.
///
/// # Errors
///
/// The strategy fails, has no choice, or has an illegal one.
pub fn choose<P: Playable>(
    strategy: &mut (impl Strategy<P> + ?Sized),
    position: P,
    rng: &mut Rng,
) -> Result<Square, Fault<P>> {
    let square = rng.pick(checked(position, strategy.choices(position))?);
    square.ok_or(Fault { position, error: StrategyError::NoMove })
}

/// These choices, if there are some and they are all legal.
pub(crate) fn checked<P: Playable>(
    position: P,
    choices: Result<SquareSet, StrategyError>,
) -> Result<SquareSet, Fault<P>> {
    let choices = choices.map_err(|error| Fault::new(position, error))?;
    if choices.is_empty() {
        return Err(Fault::new(position, StrategyError::NoMove));
    }
    // Trying an illegal move gives the error that says what is wrong with it.
    for square in choices - position.legal_moves() {
        position.play(square).map_err(|error| Fault::new(position, error.into()))?;
    }
    Ok(choices)
}

/// Why a [`Strategy`] gave no legal move.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// It chose a square that can't be played.
    #[error(transparent)]
    Illegal(#[from] PlayError),
    /// It chose no square.
    #[error("no square was chosen")]
    NoMove,
    /// It failed in a way of its own, which the caller can downcast.
    #[error(transparent)]
    Other(Box<dyn Error + Send + Sync>),
}

#[cfg(feature = "serde")]
impl serde::Serialize for StrategyError {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl StrategyError {
    /// Wraps any error or message, as in `.map_err(StrategyError::other)?`.
    pub fn other(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Other(error.into())
    }
}

/// A strategy's failure, and the position that it failed in.
#[derive(Debug, thiserror::Error)]
#[error("in {position}: {error}")]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Fault<P: Playable = Board> {
    /// The position that it was asked about.
    pub position: P,
    /// What went wrong.
    pub error: StrategyError,
}

impl<P: Playable> Fault<P> {
    /// A failure that was seen outside a match or an audit.
    pub const fn new(position: P, error: StrategyError) -> Self {
        Self { position, error }
    }
}

use std::error::Error;

use ttt_core::{Board, PlayError, Position, Square, SquareSet};

use crate::Rng;

/// A player: a [`Level`](crate::Level), a closure from a position to a square, or your own type.
///
/// A strategy names every move that it might make, and leaves chance to the caller. That is what
/// lets an [`Audit`](crate::Audit) follow all of them, and a seed repeat a game.
///
/// ```
/// use ttt_ai::{Rng, Strategy, StrategyError, ttt_core::{Board, Square, SquareSet}};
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
/// assert_ne!(CornersFirst.choose(Board::new(), &mut Rng::new(1))?, Square::B2);
/// # Ok::<(), ttt_ai::Fault>(())
/// ```
pub trait Strategy<P: Position = Board> {
    /// The squares that it might play in `position`, each as likely as the next.
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError>;

    /// One of its choices, drawn with `rng`. It fails unless they are all legal.
    fn choose(&mut self, position: P, rng: &mut Rng) -> Result<Square, Fault<P>> {
        let square = rng.pick(legal_choices(self, position)?);
        square.ok_or(Fault { position, error: StrategyError::NoMove })
    }
}

impl<P: Position, F: FnMut(P) -> Square> Strategy<P> for F {
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError> {
        Ok(self(position).into())
    }
}

/// A strategy's choices, if it has some and they are all legal.
pub(crate) fn legal_choices<P: Position>(
    strategy: &mut (impl Strategy<P> + ?Sized),
    position: P,
) -> Result<SquareSet, Fault<P>> {
    let checked = strategy.choices(position).and_then(|choices| {
        for square in choices - position.legal_moves() {
            position.play(square)?;
        }
        if choices.is_empty() { Err(StrategyError::NoMove) } else { Ok(choices) }
    });
    checked.map_err(|error| Fault { position, error })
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
    Other(#[from] Box<dyn Error + Send + Sync>),
}

/// A strategy's failure, and the position that it failed in.
#[derive(Debug, thiserror::Error)]
#[error("in {position}: {error}")]
#[non_exhaustive]
pub struct Fault<P: Position = Board> {
    /// The position that it was asked about.
    pub position: P,
    /// What went wrong.
    pub error: StrategyError,
}

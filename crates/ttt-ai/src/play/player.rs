//! What a game or a match needs of whoever plays in it.

use ttt_core::{Board, Game, Square, SquareSet, variant::Playable};

use super::strategy::checked;
use crate::{Budget, Fault, Rng, Strategy, StrategyError};

/// Whoever plays a side of a game. It sees the game so far, may keep what it has learned from move
/// to move, and is told how long it may think. Every [`Strategy`] is one.
pub trait Player<P: Playable = Board> {
    /// The squares that it might play next, each as likely as the next.
    ///
    /// # Errors
    ///
    /// Whatever keeps it from choosing. That ends a match.
    fn think(
        &mut self,
        game: &Game<P>,
        budget: &mut Budget<'_>,
    ) -> Result<SquareSet, StrategyError>;
}

impl<P: Playable, S: Strategy<P> + ?Sized> Player<P> for S {
    #[inline]
    fn think(&mut self, game: &Game<P>, _: &mut Budget<'_>) -> Result<SquareSet, StrategyError> {
        self.choices(game.position())
    }
}

/// One of a player's choices for the next move, picked at random with `rng`.
///
/// # Errors
///
/// The player fails, has no choice, or has an illegal one.
#[inline]
pub fn next_move<P: Playable>(
    player: &mut (impl Player<P> + ?Sized),
    game: &Game<P>,
    budget: &mut Budget<'_>,
    rng: &mut Rng,
) -> Result<Square, Fault<P>> {
    let square = rng.pick(checked(game.position(), player.think(game, budget))?);
    square.ok_or(Fault::new(game.position(), StrategyError::NoMove))
}

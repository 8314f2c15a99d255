//! A level that plays any of the games.

use std::fmt;

use ttt_core::{Game, SquareSet, variant::VariantPosition};

use crate::{Budget, Level, Player, Strategy, StrategyError, advise_within};

/// A [`Level`] as a [`Player`] of any [`VariantPosition`]. The budget can cut `Perfect` short.
pub struct LevelPlayer {
    level: Level,
}

impl LevelPlayer {
    /// A player of this level.
    pub fn new(level: Level) -> Self {
        Self { level }
    }
}

impl Player<VariantPosition> for LevelPlayer {
    fn think(
        &mut self,
        game: &Game<VariantPosition>,
        budget: &mut Budget<'_>,
    ) -> Result<SquareSet, StrategyError> {
        match game.position() {
            position if self.level == Level::Perfect => {
                Ok(advise_within(position, budget).choices())
            }
            VariantPosition::Mnk(board) => self.level.choices(board),
        }
    }
}

impl fmt::Debug for LevelPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LevelPlayer").field("level", &self.level).finish_non_exhaustive()
    }
}

//! A level that plays any of the games.

use std::{fmt, mem};

use ttt_core::{
    Game, SquareSet,
    variant::{Playable, VariantPosition},
};

use crate::{
    Budget, Level, Player, Strategy, StrategyError,
    analysis::ADVICE_WORK,
    engine::{Engines, Judge},
};

/// A [`Level`] as a [`Player`] of any [`VariantPosition`].
///
/// `Perfect` keeps what it has learned from move to move of a game, and the budget can cut its
/// search short. The other levels ignore the budget.
pub struct LevelPlayer {
    level: Level,
    work: u64,
    engines: Engines,
    /// The position that the engines were last asked about.
    latest: Option<VariantPosition>,
}

impl LevelPlayer {
    /// A player of this level.
    pub fn new(level: Level) -> Self {
        Self { level, work: ADVICE_WORK, engines: Engines::default(), latest: None }
    }

    /// Lets `Perfect` think for as long as each move's budget lasts, in place of its fixed work.
    #[must_use]
    pub fn with_whole_budget(self) -> Self {
        Self { work: u64::MAX, ..self }
    }

    fn search(&mut self, position: VariantPosition, budget: &mut Budget<'_>) -> SquareSet {
        let goes_on = self.latest.replace(position).is_some_and(|latest| {
            let mover = position.turn();
            latest.rules() == position.rules()
                && latest.marks(mover).len() < position.marks(mover).len()
        });
        let mut judge = Judge::new(budget);
        if goes_on {
            judge.engines = mem::take(&mut self.engines);
        }
        let best = judge.choose(position, self.work);
        self.engines = judge.engines;
        best.squares
    }
}

impl Player<VariantPosition> for LevelPlayer {
    fn think(
        &mut self,
        game: &Game<VariantPosition>,
        budget: &mut Budget<'_>,
    ) -> Result<SquareSet, StrategyError> {
        match game.position() {
            position if self.level == Level::Perfect => Ok(self.search(position, budget)),
            VariantPosition::Mnk(board) => self.level.choices(board),
        }
    }
}

impl fmt::Debug for LevelPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LevelPlayer").field("level", &self.level).finish_non_exhaustive()
    }
}

//! A level that plays any of the games.

use std::{fmt, mem};

use ttt_core::{
    Game, SquareSet, UltimateBoard,
    variant::{Playable, VariantPosition},
};

use crate::{
    Budget, Level, Player, Strategy, StrategyError,
    analysis::ADVICE_WORK,
    engine::{Engines, Goal, Judge, UltimateEngine},
    score::best_by,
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
        let best = judge.search(position, Goal::Play, self.work).choices();
        self.engines = judge.engines;
        best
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
            VariantPosition::Ultimate(board) => Ok(ultimate_choices(self.level, board)),
        }
    }
}

/// What the levels below `Perfect` play in Ultimate. The margins keep their games varied, and their
/// strengths apart.
fn ultimate_choices(level: Level, position: UltimateBoard) -> SquareSet {
    let (legal, mover) = (position.legal_moves(), position.turn());
    match level {
        Level::FirstEmpty => legal.iter().min_by_key(|square| square.column()).into(),
        Level::Random => legal,
        Level::Easy => best_by(legal, |square| {
            let next = position.play(square).unwrap_or(position);
            (next.completed_line().is_some(), next.won_boards(mover) != position.won_boards(mover))
        }),
        Level::Medium => UltimateEngine::good_moves(position, 1, 150),
        _ => UltimateEngine::good_moves(position, 3, 30),
    }
}

impl fmt::Debug for LevelPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LevelPlayer").field("level", &self.level).finish_non_exhaustive()
    }
}

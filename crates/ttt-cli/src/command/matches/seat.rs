//! One of the two players of a match, with its clock.

use std::{
    ffi::OsStr,
    time::{Duration, Instant},
};

use anyhow::Result;
use ttt_ai::{Budget, Player, StrategyError};
use ttt_core::{Game, SquareSet, variant::VariantPosition};
use ttt_referee::{Bot, level_named};

use crate::{
    args::MatchArgs,
    command::note_long_wait,
    controller::{BoxedPlayer, Hosted, budget_for_a_move},
    report::{refusal::NoVerdict, standing::Thinking},
};

pub struct Seat {
    pub name: String,
    player: BoxedPlayer<VariantPosition>,
    think: Option<Duration>,
    pub thinking: Thinking,
}

impl Seat {
    /// Takes the level that `word` names, or else starts it as a command.
    pub fn new(word: &OsStr, args: &MatchArgs) -> Result<Self> {
        let (name, player): (_, BoxedPlayer<_>) = if let Some(level) = level_named(word) {
            (level.to_string(), VariantPosition::player(level, args.think.is_some()))
        } else {
            let bot = Bot::from_command(word, args.protocol(), note_long_wait)
                .map_err(NoVerdict::from)?;
            (bot.to_string(), Box::new(bot))
        };
        Ok(Self { name, player, think: args.think, thinking: Thinking::default() })
    }
}

impl Player<VariantPosition> for Seat {
    fn think(
        &mut self,
        game: &Game<VariantPosition>,
        _: &mut Budget<'_>,
    ) -> Result<SquareSet, StrategyError> {
        let asked_at = Instant::now();
        let choices = self.player.think(game, &mut budget_for_a_move(self.think, || true));
        self.thinking.time += asked_at.elapsed();
        self.thinking.moves += 1;
        choices
    }
}

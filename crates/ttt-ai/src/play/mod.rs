//! Players, and games between them.

mod level;
mod level_player;
mod matches;
mod opening;
mod player;
mod strategy;
mod tally;

pub(crate) use self::strategy::checked;
pub use self::{
    level::{Level, ParseLevelError},
    level_player::LevelPlayer,
    matches::{Match, MatchError, MatchResult},
    opening::opening,
    player::{Player, next_move},
    strategy::{Fault, Strategy, StrategyError, choose},
    tally::Tally,
};

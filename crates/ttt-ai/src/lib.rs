#![doc = include_str!("../README.md")]

// Outside its tests, each group of modules uses only the groups that are listed after it.
mod audit;

mod play;

mod analysis;

mod engine;

mod budget;
mod chance;
mod rng;
mod score;

pub use analysis::{
    Analysis, Blunder, Commentary, Estimate, Explanation, Mistake, ReviewedMove, Setback, Slip,
    Tactic, advise, advise_within, analyze, best_line, blunders, coach, comment, estimate, hint,
    hint_preferring, is_dead_draw, lost_after, mistakes, positions, review, review_with_progress,
    slips, solve, tactics, turning_point,
};
pub use audit::{Audit, Loss, Misplay, Report, Verdict};
pub use budget::Budget;
pub use chance::Chance;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use engine::tuning;
pub use engine::{Advice, Judged, TooLargeError, is_fully_solved, wins_within};
pub use play::{
    Fault, Level, LevelPlayer, Match, MatchError, MatchResult, ParseLevelError, Player, Strategy,
    StrategyError, Tally, choose, next_move, opening,
};
pub use rng::Rng;
pub use score::{Score, Solution, Value};
pub use ttt_core;

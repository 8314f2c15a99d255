#![doc = include_str!("../README.md")]

mod advice;
mod analysis;
mod audit;
mod budget;
mod exact;
mod level;
mod lookahead;
mod matches;
mod promise;
mod report;
mod review;
mod rng;
mod score;
mod solver;
mod strategy;
mod table;
mod tactic;
mod tally;

pub use advice::{Advice, advise, best_line};
pub use analysis::{Analysis, analyze};
pub use audit::Audit;
pub use budget::Budget;
pub use exact::{TooLargeError, is_exact, positions};
pub use level::{Level, ParseLevelError};
pub use matches::{MatchError, MatchResult, play_match};
pub use report::{Misplay, Report, Verdict};
pub use review::{ReviewedMove, review};
pub use rng::Rng;
pub use score::{Score, Value};
pub use solver::{Solution, solve};
pub use strategy::{Fault, Strategy, StrategyError};
pub use tactic::{Tactic, tactics};
pub use tally::Tally;
pub use ttt_core;

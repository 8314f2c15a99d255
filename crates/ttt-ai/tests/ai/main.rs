//! Tests of the public interface, mostly against a plain negamax.

mod analysis;
mod audit;
mod forced_wins;
mod judgement;
mod levels;
mod other_games;
mod reference;
mod solver;
mod ultimate;
mod values;

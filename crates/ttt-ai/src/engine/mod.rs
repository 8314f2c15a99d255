//! Where every value comes from. The [`Judge`] puts each question to the engine of the game at hand.

mod forced_win;

mod judge;

mod mnk;

mod exact;
mod lookahead;
mod ordering;
mod packing;
mod points;
mod prover;
mod score_table;
mod solver;
mod table;
mod tactical;
mod ultimate;
mod zobrist;

#[cfg(feature = "tuning")]
pub mod tuning {
    //! What `cargo xtask tune` needs. Any release may change it.

    /// What the trainer for five in a row needs.
    pub mod gomoku {
        pub use crate::engine::tactical::{network::*, tuning::*, window::*};
    }

    /// What the trainer for Ultimate needs.
    pub mod ultimate {
        pub use crate::engine::ultimate::{Appraisal, UltimateEngine, network::*};
    }
}
pub use self::{
    exact::{TooLargeError, is_fully_solved},
    forced_win::wins_within,
    judge::Judged,
};
pub(crate) use self::{
    exact::{require as require_exact, score as exact_score, score_of as exact_score_of},
    judge::{Engines, Judge},
    lookahead::{best_moves as best_within, natural_moves},
    mnk::{HARD_DEPTH, sets_traps},
    packing::{PackedPosition, Packing},
    prover::BestMoves,
    table::MEDIUM_DEPTH,
    ultimate::UltimateEngine,
};

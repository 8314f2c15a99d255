//! Where every value comes from. The [`Judge`] puts each question to the engine of the game at hand.

mod advice;
pub(crate) mod exact;
mod forced_win;
mod history;
mod judge;
pub(crate) mod lookahead;
mod mnk;
mod ordering;
pub(crate) mod packing;
mod points;
mod prover;
mod score_table;
mod solver;
mod symmetries;
mod table;
mod tactical;
mod ultimate;
mod zobrist;

/// What `cargo xtask tune` needs. It is not part of the interface, and any release may change it.
#[cfg(feature = "tuning")]
pub mod tuning {
    /// What the trainer for five in a row needs.
    pub mod gomoku {
        pub use crate::engine::tactical::{TacticalSearch, network::*, tuning::*, window::*};
    }

    /// What the trainer for Ultimate needs.
    pub mod ultimate {
        pub use crate::engine::ultimate::{UltimateEngine, network::*};
    }
}

pub use self::{
    advice::Advice,
    exact::{TooLargeError, is_fully_solved},
    forced_win::wins_within,
    judge::Judged,
};
pub(crate) use self::{
    judge::{Engines, Judge},
    mnk::HARD_DEPTH,
    ordering::open_lines,
    prover::Goal,
    table::MEDIUM_DEPTH,
    ultimate::UltimateEngine,
};

#![doc = include_str!("../README.md")]
#![expect(clippy::missing_errors_doc, reason = "each error is a message for the player")]
#![expect(clippy::missing_panics_doc, reason = "a move that has been played or advised is legal")]
#![expect(missing_debug_implementations, reason = "a game holds its players, which have none")]

// Each module uses only those listed after it.
mod practice;
mod search;

pub mod phrases;
mod progress;

mod controller;
mod explain;
mod review;

mod rule;
mod storage;
mod wording;

pub mod ultimate;

pub use controller::{
    BoxedPlayer, Computer, Controller, Letters, Opponent, SaveFile, SavedGame, budget_for_a_move,
    level_player,
};
pub use explain::Annotation;
pub use practice::{
    Choice, Exercise, LONGEST_WIN, Lesson, Page, Practice, PuzzleFinder, PuzzleRequest,
    misses_a_win,
};
pub use progress::{Progress, ProgressFile, Results};
pub use review::{Review, chance_of_x, outlook};
pub use search::{Objection, Values, is_drawn};
pub use wording::Wording;

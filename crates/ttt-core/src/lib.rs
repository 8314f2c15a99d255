#![doc = include_str!("../README.md")]
#![no_std]

mod board;
mod game;
mod mark;
mod mnk_board;
mod notation;
mod outcome;
mod position;
mod rules;
mod runs;
#[cfg(feature = "serde")]
mod serialize;
mod square;
mod square_set;
mod symmetry;
mod ultimate;
pub mod variant;

pub use board::{Board, NotClassicError};
pub use game::{Game, ParseGameError};
pub use mark::{Mark, ParseMarkError};
pub use mnk_board::{MnkBoard, SetupError};
pub use notation::ParsePositionError;
pub use outcome::Outcome;
pub use position::{PlayError, Position};
pub use rules::{Rules, RulesError};
pub use square::{ParseSquareError, Square};
pub use square_set::{SquareSet, Squares};
pub use symmetry::Symmetry;
pub use ultimate::{ParseUltimateError, UltimateBoard, UltimateRules};

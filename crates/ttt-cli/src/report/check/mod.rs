//! The reports on other people's programs: in a check, a class or a match.

pub mod checklist;
pub mod class;
mod console_game;
pub mod fault;
pub mod json;
pub mod program;
pub mod refusal;
pub mod standing;
mod tallies;

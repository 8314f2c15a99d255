//! Turns values from the other crates into text, CSV and JSON. Nothing here searches.

pub mod analysis;
pub mod audit;
pub mod checklist;
pub mod class;
mod console_game;
pub mod fault;
pub mod grades;
pub mod json;
pub mod labels;
pub mod notes;
pub mod reason;
pub mod refusal;
pub mod review;
pub mod spreadsheet;
pub mod standing;
mod summary;
pub mod tallies;
pub mod ultimate;
pub mod unread;
pub mod wording;
pub mod words;

//! Judges what a console game printed. Nothing here needs a process.
//!
//! [`read`] finds the boards and the words in its output. [`ruling`] decides what the [`record`] of
//! each game shows, and [`criteria`] whether the games are enough for a pass.

// Each module uses only those listed after it.
mod criteria;
mod pattern;
mod ruling;

mod log;
mod results;

mod claim;

mod cast;

mod read;
mod record;

mod picture;
mod vocabulary;

#[cfg(test)]
mod tests;

pub use self::{
    criteria::is_shown,
    log::Log,
    pattern::patterns,
    picture::{Frame, GLYPHS, Glyphs, Lattice, Picture, ScreenText, Spacing},
    read::{Conventions, Event, Prompt, Reader, prompt},
    record::{BadInput, Closing, Ending, RESULTS, Record, Restart, Script, SecondGame, Step, Stop},
    ruling::{Judge, Ruling},
};

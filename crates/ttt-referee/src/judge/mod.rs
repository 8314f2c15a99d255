//! Judges what a console game printed. Nothing here needs a process.
//!
//! [`read`] turns a transcript into events, [`game`] turns the events of one game into a result or
//! a flaw, and [`ending`] compares how all the games ended.

// Each module uses only those listed after it.
pub mod ending;
pub mod pattern;

pub mod game;

pub mod read;

pub mod names;
pub mod picture;
mod vocabulary;

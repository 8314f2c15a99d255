//! The two interfaces for playing. Both show and change the controller's game.

pub mod dialogue;
mod phrases;
pub mod screen;

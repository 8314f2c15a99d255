#![doc = include_str!("../README.md")]

mod drawing;
mod grid;
mod palette;
mod ultimate;

pub use drawing::Drawing;
pub use grid::Grid;
pub use palette::Tone;
pub use ttt_core;

#![doc = include_str!("../README.md")]

mod drawing;
mod grid;
mod palette;

pub use drawing::Drawing;
pub use grid::Grid;
pub use palette::Tone;
pub use ttt_core;

//! Text that comes from outside: decoding it, bounding it, and making it safe to print.

pub mod decode;
pub mod echo;
pub mod limit;
pub mod lines;

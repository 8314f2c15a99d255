//! The yardstick for starting a program.

fn main() {}

//! Fits the five-in-a-row engine's weights to self-play, and prints them as source code.

mod adam;
mod evaluation;
mod opening;
mod ordering;
mod self_play;
mod table;
mod tune;

fn main() {
    print!("{}", table::source(&tune::tune(&tune::GENERATIONS)));
}

//! Fits an engine's weights to self-play. The arguments are the game and the file to write.

mod gomoku;
mod training;
mod ultimate;

use std::{env, io};

fn main() -> io::Result<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [game, path] if game == "gomoku" => gomoku::train(path),
        [game, path] if game == "ultimate" => ultimate::train(path),
        _ => Err(io::Error::other("usage: ttt-tune gomoku|ultimate FILE")),
    }
}

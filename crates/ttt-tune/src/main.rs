//! Tools for making the five-in-a-row engine stronger. `docs/engine.md` says how to use them.

mod adam;
mod duel;
mod evaluation;
mod opening;
mod ordering;
mod self_play;
mod table;
mod tune;

use std::io;

use anyhow::{Context, Result};
use clap::Parser;
use ttt_ai::{Budget, Level, Rng, advise_within, choose};
use ttt_core::MnkBoard;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Tool {
    /// Fit the weights to self-play, starting from nothing, and print them as source code
    Tune,
    /// Play two bots against each other on 11x11, from the same openings
    Duel(duel::Options),
    /// Be this build's `perfect` on 11x11, as a bot for a duel
    Bot {
        /// Search only this many units of work for each move, for quicker games
        work: Option<u64>,
    },
}

fn main() -> Result<()> {
    match Tool::parse() {
        Tool::Tune => print!("{}", table::source(&tune::tune(&tune::GENERATIONS))),
        Tool::Duel(options) => print!("{}", duel::run(&options)?),
        Tool::Bot { work } => answer_questions(work)?,
    }
    Ok(())
}

/// Speaks the bot protocol: a position and a mark come in on a line, and a square goes out.
fn answer_questions(work: Option<u64>) -> Result<()> {
    let mut rng = Rng::new(0);
    for line in io::stdin().lines() {
        let line = line?;
        let (position, _mark) = line.split_once(' ').context("expected a position and a mark")?;
        let position = MnkBoard::parse(position, opening::rules())?;
        let square = match work {
            Some(work) => rng.pick(advise_within(position, &mut Budget::work(work)).choices()),
            None => choose(&mut Level::Perfect, position, &mut rng).ok(),
        };
        println!("{}", square.context("the game is over")?);
    }
    Ok(())
}

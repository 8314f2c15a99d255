//! `--console`: an unchanged console game, played through a terminal as a person would.
//!
//! First [`learn`] finds how squares are typed and where the board is drawn. Then [`explore`] plays
//! whole games, each with a move that is yet untried, and records the replies for the audit.

mod dialect;
mod explore;
mod gate;
mod learn;
mod picture;
mod readiness;
mod record;
mod referee;
mod terminal;

use crate::{
    console_game::{ConsoleGame, ConsoleReport},
    refusal::Refusal,
};

type Result<T, E = Refusal> = std::result::Result<T, E>;

/// `progress` is told how many games have been played.
pub fn check(game: &ConsoleGame<'_>, progress: &(dyn Fn(usize) + Sync)) -> Result<ConsoleReport> {
    if !readiness::is_shown() {
        return Err(Refusal::new(
            "--console needs /proc/PID/syscall to see when a program waits for input, and this system has none",
        ));
    }
    explore::explore(game, &learn::learn(game, &|| progress(0))?, progress)
}

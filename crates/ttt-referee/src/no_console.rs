//! Refuses `--console` on the systems where it can't run.

use crate::{
    console_game::{ConsoleGame, ConsoleReport, Games},
    refusal::Refusal,
};

pub fn check(_: &ConsoleGame<'_>, _: &(dyn Fn(Games) + Sync)) -> Result<ConsoleReport, Refusal> {
    Err(Refusal::new(
        "--console needs Linux, which alone shows when a program waits for input; WSL 2 or a \
         container will do",
    ))
}

//! `ttt play`, which is also what `ttt` does with no subcommand.

pub mod screen;

use anyhow::Result;
use ttt_ai::Rng;
use ttt_formats::PartialRules;

pub use self::screen::learn;
use super::{note_long_wait, setup};
use crate::{
    args::Setup,
    dialogue,
    io::{Console, Exit},
};

pub fn run(setup: &Setup, rules: PartialRules, rng: Rng, out: &mut Console) -> Result<Exit> {
    if setup.is_full_screen {
        return screen::play(setup, rules, rng, out);
    }
    dialogue::run(setup::start(setup, rules, rng, note_long_wait)?, out)
}

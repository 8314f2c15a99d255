//! `ttt play`, which is also what `ttt` does with no subcommand.

use anyhow::Result;
use ttt_ai::Rng;
use ttt_formats::PartialRules;

use super::note_long_wait;
use crate::{
    controller::{Controller, Setup},
    io::{Console, Exit},
    ui::{dialogue, screen},
};

pub fn run(setup: &Setup, rules: PartialRules, rng: Rng, out: &mut Console) -> Result<Exit> {
    if setup.is_full_screen {
        screen::require_terminal()?;
        // The screen shows that a bot is thinking, so it needs no note about a long wait.
        return screen::run(Controller::new(setup, rules, rng, drop)?, out);
    }
    dialogue::run(Controller::new(setup, rules, rng, note_long_wait)?, out)
}

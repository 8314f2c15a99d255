//! `ttt`, with no subcommand.

use anyhow::Result;
use ttt_ai::Rng;
use ttt_formats::PartialRules;

use super::tell_of_waiting;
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
    dialogue::run(Controller::new(setup, rules, rng, tell_of_waiting)?, out)
}

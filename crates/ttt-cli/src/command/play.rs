//! `ttt play`, which is also what `ttt` does with no subcommand.

use anyhow::Result;
use ttt_ai::Rng;
use ttt_formats::PartialRules;

use super::note_long_wait;
use crate::{
    controller::{Controller, Setup, Start},
    io::{Console, Exit},
    ui::{
        dialogue,
        screen::{self, Preferences},
    },
};

pub fn run(setup: &Setup, rules: PartialRules, rng: Rng, out: &mut Console) -> Result<Exit> {
    if setup.is_full_screen {
        screen::require_terminal()?;
        // The screen shows that a bot is thinking, so it needs no note about a long wait.
        let (setup, rules) = with_preferences(setup.clone(), rules);
        return screen::run(Controller::new(&setup, rules, rng, drop)?, out);
    }
    dialogue::run(Controller::new(setup, rules, rng, note_long_wait)?, out)
}

/// Takes the last choices in the menu, unless a flag has chosen anything.
fn with_preferences(mut setup: Setup, rules: PartialRules) -> (Setup, PartialRules) {
    if setup.is_unchosen
        && rules == PartialRules::default()
        && let Start::New { opponent, .. } = &mut setup.start
        && let Some(preferences) = Preferences::load()
    {
        *opponent = preferences.opponent;
        setup.is_coached = preferences.coach;
        return (setup, preferences.rules.into());
    }
    (setup, rules)
}

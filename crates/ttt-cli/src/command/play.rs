//! `ttt play`, which is also what `ttt` does with no subcommand, and the other ways to the full screen.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use ttt_ai::Rng;
use ttt_coach::phrases;
use ttt_core::variant::{Playable, Variant};
use ttt_formats::PartialRules;
use ttt_sandbox::shutdown;
use ttt_tui::{Host, Preferences, Screen};

use super::{note_long_wait, setup::start, whole};
use crate::{
    args::{Setup, Start},
    dialogue,
    io::{Console, Exit},
    report::{check::fault, commands},
};

pub fn run(setup: &Setup, rules: PartialRules, rng: Rng, out: &mut Console) -> Result<Exit> {
    if !setup.is_full_screen {
        return dialogue::run(start(setup, rules, rng, note_long_wait)?, out);
    }
    require_terminal("--tui needs a terminal; leave it out to play through a pipe")?;
    let is_plain = setup.is_unchosen && rules == PartialRules::default();
    let offers = is_plain && matches!(setup.start, Start::New { save: None, .. });
    run_full_screen(setup.clone(), rules, rng, out, |screen| {
        if offers {
            screen.offer_to_continue();
        }
    })
}

/// `ttt learn`.
pub fn learn(rules: PartialRules, rng: Rng, out: &mut Console) -> Result<Exit> {
    ensure!(
        whole(rules)? == Variant::CLASSIC,
        "the course is for the classic game; for another, try `ttt puzzle` with those flags"
    );
    require_terminal("ttt learn needs a terminal")?;
    practise(rules, rng, out, Screen::learn)
}

pub fn require_terminal(refusal: &'static str) -> Result<()> {
    ensure!(io::stdin().is_terminal() && io::stdout().is_terminal(), refusal);
    Ok(())
}

/// Shows the course or the puzzles, which `open` opens. The game behind them is that of `ttt --tui`.
pub fn practise(
    rules: PartialRules,
    rng: Rng,
    out: &mut Console,
    open: impl FnOnce(&mut Screen),
) -> Result<Exit> {
    run_full_screen(Setup::full_screen()?, rules, rng, out, open)
}

fn run_full_screen(
    setup: Setup,
    rules: PartialRules,
    rng: Rng,
    out: &mut Console,
    open: impl FnOnce(&mut Screen),
) -> Result<Exit> {
    let (setup, rules) = with_preferences(setup, rules);
    // The screen shows that a bot is thinking, so it needs no note about a long wait.
    let controller = start(&setup, rules, rng.clone(), drop)?;
    let bot_options = &commands::bot_options(setup.protocol.kind, setup.uses_sandbox);
    let options = bot_options.clone();
    let host = Host {
        describe_fault: fault::in_brief,
        reopen_command: Box::new(move |controller, file| {
            commands::reopen(controller, file, &options)
        }),
    };
    let mut screen = Screen::new(controller, host, ttt_tui::open_progress(), rng);
    open(&mut screen);
    shutdown::defer(ttt_tui::restore_terminal)?;
    let played = ttt_tui::run(&mut screen, out.has_color());
    write_last_game(&screen, bot_options, out)?;
    played.context("the terminal failed")?;
    let mut exit = Exit::Done;
    if let Some((bot, fault)) = screen.latest_fault() {
        fault::refuse_if_excused(&bot, fault)?;
        fault::write(out, &bot, fault)?;
        exit = Exit::Negative;
    }
    screen.into_save_error().map_or(Ok(exit), Err)
}

/// Prints the last game on the ordinary screen, so that it can still be seen after quitting.
fn write_last_game(screen: &Screen, bot_options: &str, out: &mut Console) -> io::Result<()> {
    let controller = screen.controller();
    let game = screen.last_game();
    if game.moves().is_empty() {
        return Ok(());
    }
    let grid = controller.style(out.grid()).with_numbers(false).with_labels(true);
    write!(out, "{}", grid.draw(game.position()).with_last_move(game.moves().last().copied()))?;
    if let Some(outcome) = controller.position().outcome() {
        writeln!(out, "{}", phrases::result(controller, outcome))?;
    }
    writeln!(out, "{}", commands::review(game))?;
    if let Some(moves) = screen.unfinished_moves() {
        let command = match screen.saved_file() {
            Some(file) => commands::reopen(controller, file, bot_options),
            None => commands::resume(controller, moves, bot_options),
        };
        writeln!(out, "To go on with it: {command}")?;
    }
    Ok(())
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

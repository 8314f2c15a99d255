//! The ways to the full screen, and what is left on the terminal afterwards.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use ttt_ai::Rng;
use ttt_coach::phrases;
use ttt_core::variant::{Playable, Variant};
use ttt_formats::PartialRules;
use ttt_sandbox::shutdown;
use ttt_tui::{Host, Preferences, Screen};

use crate::{
    args::{Setup, Start},
    command::{setup::start, whole},
    io::{Console, Exit},
    report::{check::fault, commands},
};

/// `ttt --tui`.
pub fn play(setup: &Setup, rules: PartialRules, rng: Rng, out: &mut Console) -> Result<Exit> {
    require_terminal("--tui needs a terminal; leave it out to play through a pipe")?;
    let offers = is_plain(setup, rules) && matches!(setup.start, Start::New { save: None, .. });
    let open = if offers { Screen::offer_to_continue } else { |_: &mut _| {} };
    show(setup.clone(), rules, rng, out, open)
}

/// `ttt learn`.
pub fn learn(rules: PartialRules, rng: Rng, out: &mut Console) -> Result<Exit> {
    ensure!(
        whole(rules)? == Variant::CLASSIC,
        "the course is for the classic game; for another, try `ttt puzzle` with those flags"
    );
    require_terminal("ttt learn needs a terminal")?;
    show(Setup::full_screen()?, rules, rng, out, Screen::learn)
}

pub fn require_terminal(refusal: &'static str) -> Result<()> {
    ensure!(io::stdin().is_terminal() && io::stdout().is_terminal(), refusal);
    Ok(())
}

/// Whether no flag has chosen the game, so that what the screen remembers may.
fn is_plain(setup: &Setup, rules: PartialRules) -> bool {
    setup.is_unchosen && rules == PartialRules::default()
}

/// Shows the screen, once `open` has had the chance to put something in front of the game.
pub fn show(
    mut setup: Setup,
    mut rules: PartialRules,
    rng: Rng,
    out: &mut Console,
    open: impl FnOnce(&mut Screen),
) -> Result<Exit> {
    if is_plain(&setup, rules)
        && let Start::New { opponent, .. } = &mut setup.start
        && let Some(last) = Preferences::load()
    {
        (*opponent, setup.is_coached, rules) = (last.opponent, last.coach, last.rules.into());
    }
    // The screen shows that a bot is thinking, so it needs no note about a long wait.
    let controller = start(&setup, rules, rng.clone(), drop)?;
    let bot_options = &commands::bot_options(setup.protocol.kind, setup.uses_sandbox);
    let options = bot_options.clone();
    let reopen = move |controller: &_, file: &_| commands::reopen(controller, file, &options);
    let host = Host { describe_fault: fault::in_brief, reopen_command: Box::new(reopen) };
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
    if let Some(saved) = screen.unfinished_game() {
        let command = match screen.saved_file() {
            Some(file) => commands::reopen(controller, file, bot_options),
            None => commands::resume(controller, saved.game.moves(), bot_options),
        };
        writeln!(out, "To go on with it: {command}")?;
    }
    Ok(())
}

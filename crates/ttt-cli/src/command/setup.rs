//! Sets up the players, for a new game or a saved one.

use anyhow::{Result, anyhow, bail, ensure};
use ttt_ai::Rng;
use ttt_coach::{Computer, Controller, Letters, Opponent, SaveFile, SavedGame};
use ttt_core::variant::{Playable, Variant};
use ttt_formats::{GameReader, PartialRules, Style};
use ttt_referee::{Bot, LongWait, ProtocolKind};

use super::{require_playable, whole};
use crate::{
    args::{Setup, Start},
    report::{check::refusal::NoVerdict, unread},
};

/// Starts or resumes a game. `on_long_wait` is called if a bot keeps the game waiting.
pub fn start(
    setup: &Setup,
    rules: PartialRules,
    rng: Rng,
    on_long_wait: fn(LongWait),
) -> Result<Controller> {
    let (mut state, file) = match &setup.start {
        Start::New { opponent, .. } => (SavedGame::new(whole(rules)?.start(), *opponent), None),
        Start::Resume(path) => {
            let (state, file) = SaveFile::open(path, |text| parse(text, rules))?;
            (state, Some(file))
        }
    };
    if let Some(moves) = &setup.moves {
        let reader = GameReader { rules, style: Style::default() };
        state.game = reader.read(&[moves]).map_err(|error| anyhow!(unread::game(&error, &[])))?;
    }
    let rules = state.game.start().rules();
    ensure!(
        !matches!((rules, setup.letters), (Variant::Ultimate(_), Some(Letters::Rows))),
        "in Ultimate the letters always run along the top, so it takes no --letters rows"
    );
    require_playable(setup.protocol.kind, rules)?;
    state.labels |= setup.labels;
    state.letters = setup.letters.unwrap_or(state.letters);

    let bot = match (state.opponent, &setup.bot) {
        (Opponent::Person | Opponent::Level { .. }, None) => None,
        (Opponent::Bot { .. }, Some(command)) => {
            let program = Bot::build(command, setup.protocol, setup.uses_sandbox);
            let mut bot = program
                .and_then(|program| Bot::start(program, setup.protocol))
                .map_err(NoVerdict::from)?;
            bot.on_long_wait(on_long_wait);
            let remembers = setup.protocol.kind == ProtocolKind::Codingame;
            Some(Computer::new(bot.to_string(), Box::new(bot), remembers, rng.clone()))
        }
        (Opponent::Bot { .. }, None) => {
            bail!("that game is against a bot: give its command again with --bot")
        }
        (_, Some(_)) => bail!("that game is not against a bot: leave out --bot"),
    };
    let mut controller = Controller::new(state, bot, setup.think, rng);
    controller.is_coached = setup.is_coached;
    // A new file is made last, so that an error above does not leave one behind.
    match (file, &setup.start) {
        (Some(file), _) => controller.keep_saving(file),
        (None, Start::New { save: Some(path), .. }) => controller.save_to(path)?,
        (None, _) => {}
    }
    Ok(controller)
}

/// Reads a saved game, unless `flags` contradict its rules.
pub fn parse(text: &str, flags: PartialRules) -> Result<SavedGame> {
    let saved = SavedGame::parse(text)?;
    let rules = saved.game.start().rules();
    ensure!(flags.agree_with(rules), "it has other rules than the flags give: {rules}");
    Ok(saved)
}

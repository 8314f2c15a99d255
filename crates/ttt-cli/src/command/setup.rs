//! Sets up the players, for a new game or a saved one.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ttt_ai::Rng;
use ttt_coach::{Computer, Controller, Letters, Opponent, SaveFile, SavedGame};
use ttt_core::variant::{Playable, Variant};
use ttt_formats::{GameReader, PartialRules, Style};
use ttt_referee::{Bot, LongWait, ProtocolKind};
use ttt_text::{decode_to_string, echo, read_document};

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
            let (state, bytes) = open(path, rules)?;
            (state, Some(SaveFile::existing(path, bytes)?))
        }
    };
    if let Some(moves) = &setup.moves {
        let reader = GameReader { rules, style: Style::default() };
        state.game = reader.read(&[moves]).map_err(|error| anyhow!(unread::game(&error, &[])))?;
    }
    if let (Variant::Ultimate(_), Some(Letters::Rows)) = (state.game.start().rules(), setup.letters)
    {
        bail!("in Ultimate the letters always run along the top, so it takes no --letters rows");
    }
    require_playable(setup.protocol.kind, state.game.start().rules())?;
    state.labels |= setup.labels;
    state.letters = setup.letters.unwrap_or(state.letters);

    let bot = start_bot(state.opponent, setup, on_long_wait)?.map(|bot| {
        Computer::new(
            bot.to_string(),
            Box::new(bot),
            setup.protocol.kind == ProtocolKind::Codingame,
            rng.clone(),
        )
    });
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

/// Opens a saved game, and also gives the bytes of its file.
fn open(path: &Path, flags: PartialRules) -> Result<(SavedGame, Vec<u8>)> {
    let read = || -> Result<_> {
        let bytes = read_document(File::open(path)?)?;
        Ok((parse(&decode_to_string(&bytes)?, flags)?, bytes))
    };
    read().with_context(|| format!("cannot open {}", echo::path(path)))
}

/// Reads a saved game, unless `flags` contradict its rules.
pub fn parse(text: &str, flags: PartialRules) -> Result<SavedGame> {
    let saved = SavedGame::parse(text)?;
    let rules = saved.game.start().rules();
    ensure!(flags.agree_with(rules), "it has other rules than the flags give: {rules}");
    Ok(saved)
}

/// Starts the bot, if the opponent is one.
fn start_bot(opponent: Opponent, setup: &Setup, on_long_wait: fn(LongWait)) -> Result<Option<Bot>> {
    Ok(match (opponent, &setup.bot) {
        (Opponent::Person | Opponent::Level { .. }, None) => None,
        (Opponent::Bot { .. }, Some(command)) => {
            let program = Bot::build(command, setup.protocol, setup.uses_sandbox);
            let mut bot = program
                .and_then(|program| Bot::start(program, setup.protocol))
                .map_err(NoVerdict::from)?;
            bot.on_long_wait(on_long_wait);
            Some(bot)
        }
        (Opponent::Bot { .. }, None) => {
            bail!("that game is against a bot: give its command again with --bot")
        }
        (_, Some(_)) => bail!("that game is not against a bot: leave out --bot"),
    })
}

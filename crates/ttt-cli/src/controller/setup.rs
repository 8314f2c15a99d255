//! Sets up the players, for a new game or a saved one.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use anyhow::{Result, anyhow, bail, ensure};
use ttt_ai::{Level, Rng};
use ttt_core::variant::VariantPosition;
use ttt_formats::{GameReader, PartialRules, Style};

use ttt_referee::{Bot, LongWait, Protocol};

use super::{
    Computer, Controller, Hosted, Letters, Opponent,
    save_file::SaveFile,
    saved::{self, SavedGame},
};
use crate::report::{refusal::NoVerdict, unread};

/// The settings of a game.
#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Setup {
    pub start: Start,
    /// The command that starts the bot, if the opponent is one.
    pub bot: Option<OsString>,
    pub protocol: Protocol,
    pub uses_sandbox: bool,
    pub labels: bool,
    pub letters: Option<Letters>,
    pub is_coached: bool,
    pub is_full_screen: bool,
    /// Whether no flag chose the game, so that the last choices in the menu may.
    pub is_unchosen: bool,
    pub think: Option<Duration>,
    /// The moves that a new game begins with.
    pub moves: Option<String>,
}

#[derive(Clone)]
pub enum Start {
    New { opponent: Opponent, save: Option<PathBuf> },
    Resume(PathBuf),
}

impl Controller {
    /// Starts or resumes a game. `on_long_wait` is called if a bot keeps the game waiting.
    pub fn new(
        setup: &Setup,
        rules: PartialRules,
        rng: Rng,
        on_long_wait: fn(LongWait),
    ) -> Result<Self> {
        let (mut state, mut file) = match &setup.start {
            Start::New { opponent, .. } => (
                SavedGame::new(
                    rules.variant().map_err(|error| anyhow!(unread::line(error)))?.start(),
                    *opponent,
                ),
                None,
            ),
            Start::Resume(path) => {
                let (state, bytes) = saved::load(path, rules)?;
                (state, Some(SaveFile::existing(path, bytes)?))
            }
        };
        if let Some(moves) = &setup.moves {
            let reader = GameReader { rules, style: Style::default() };
            state.game =
                reader.read(&[moves]).map_err(|error| anyhow!(unread::game(&error, None)))?;
        }
        ensure!(
            setup.letters != Some(Letters::Rows) || state.game.start().ultimate().is_none(),
            "in Ultimate the letters always run along the top, so it takes no --letters rows"
        );
        state.labels |= setup.labels;
        state.letters = setup.letters.unwrap_or(state.letters);

        let bot = start_bot(state.opponent, setup, on_long_wait)?;
        let bot = bot.map(|bot| Computer::new(bot.to_string(), Box::new(bot), rng.clone(), None));
        let level = match state.opponent {
            Opponent::Level { level, .. } => level,
            _ => Level::default(),
        };
        let level_player = Computer::new(
            level.to_string(),
            VariantPosition::player(level, setup.think.is_some()),
            rng,
            setup.think,
        );
        // The file is made last, so that an error above does not leave one behind.
        if let Start::New { save: Some(path), .. } = &setup.start {
            file = Some(SaveFile::create(path, &state)?);
        }
        Ok(Self {
            state,
            level_player,
            bot,
            file,
            is_coached: setup.is_coached,
            uses_sandbox: setup.uses_sandbox,
            bot_remembers: setup.protocol.is_codingame,
        })
    }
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

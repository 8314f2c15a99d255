//! What the screen remembers from one run to the next: the menu's choices, and the progress.

use std::{
    fs::{self, File},
    path::PathBuf,
};

use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};
use serde::{Deserialize, Serialize};
use ttt_ai::{Level, Value};
use ttt_coach::{Controller, Opponent, ProgressFile, Results, SavedGame};
use ttt_core::variant::Variant;
use ttt_text::read_document;

/// The levels that one key steps through, and that wins lead up. The menu has the others.
pub const LADDER: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];
/// After this many wins in a row, the next level is offered.
const WINS_TO_MOVE_UP: usize = 3;

/// The choices that were last made in the menu, as `settings.json` has them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Preferences {
    /// The game.
    pub rules: Variant,
    /// Who it is played against.
    pub opponent: Opponent,
    /// Whether the coach is on.
    pub coach: bool,
}

impl Preferences {
    /// A file that is missing or damaged gives none. Nor does a bot, whose command is not kept.
    pub fn load() -> Option<Self> {
        let file = File::open(Self::path().filter(|path| path.is_file())?).ok()?;
        let preferences: Self = serde_json::from_slice(&read_document(file).ok()?).ok()?;
        (!matches!(preferences.opponent, Opponent::Bot { .. })).then_some(preferences)
    }

    /// If they can't be kept, the game goes on all the same.
    pub(crate) fn keep(self) -> Option<()> {
        let path = Self::path()?;
        fs::create_dir_all(path.parent()?).ok()?;
        fs::write(path, serde_json::to_string_pretty(&self).ok()? + "\n").ok()
    }

    fn path() -> Option<PathBuf> {
        Some(choose_native_strategy().ok()?.config_dir().join("ttt").join("settings.json"))
    }
}

/// The progress file in the platform's folder for data.
pub fn open_progress() -> ProgressFile {
    let path = choose_native_strategy().map(|it| it.data_dir().join("ttt").join("progress.json"));
    path.map(ProgressFile::open).unwrap_or_default()
}

/// The progress, and what the current game has put in it.
#[derive(Default)]
pub struct Memory {
    pub file: ProgressFile,
    /// The results against a person or a bot, which last only as long as the screen.
    pub other_results: Results,
    /// The current game, as it is kept in the file.
    kept: Option<SavedGame>,
    /// The current game's result, as it has been counted.
    counted: Option<Counted>,
}

/// A game's rules, the level that it was against if any, and its result.
type Counted = (Variant, Option<Level>, Value);

impl Memory {
    pub fn new(file: ProgressFile) -> Self {
        Self { file, ..Self::default() }
    }

    /// The game that was last left unfinished, which the current game then replaces in the file.
    pub fn take_up_unfinished(&mut self) -> Option<SavedGame> {
        self.kept = self.file.get().unfinished_game().cloned();
        self.kept.clone()
    }

    /// Keeps the current game, or forgets it once there is nothing to go on with.
    pub fn keep(&mut self, game: Option<SavedGame>) {
        if game != self.kept {
            let old = std::mem::replace(&mut self.kept, game.clone());
            self.file
                .update(move |progress| progress.replace_unfinished(old.as_ref(), game.as_ref()));
        }
    }

    /// Counts the current game's result, or takes that back if the game no longer has it.
    pub fn count(&mut self, controller: &Controller, result: Option<Value>) {
        let new = result.map(|result| (controller.rules(), controller.level(), result));
        let old = std::mem::replace(&mut self.counted, new);
        if old != new {
            self.change_results(old, Results::take_back);
            self.change_results(new, Results::add);
        }
    }

    fn change_results(&mut self, game: Option<Counted>, change: fn(&mut Results, Value)) {
        match game {
            Some((rules, Some(level), result)) => {
                self.file.update(move |file| change(file.results_mut(rules, level), result))
            }
            Some((_, None, result)) => change(&mut self.other_results, result),
            None => {}
        }
    }

    /// Lets the current game's result stand, since another game begins.
    pub fn leave_game(&mut self) {
        self.counted = None;
    }

    /// The results against the current opponent, from X's side if that is a person.
    pub fn results(&self, controller: &Controller) -> Option<&Results> {
        match controller.level() {
            Some(level) => self.file.get().results(controller.rules(), level),
            None => Some(&self.other_results),
        }
    }

    /// The next level, if the current game is the latest of enough wins in a row.
    pub fn level_to_offer(&self, controller: &Controller) -> Option<Level> {
        let level = self.counted?.1?;
        let rung = LADDER.iter().position(|&other| other == level).map_or(0, |rung| rung + 1);
        let has_earned_it = self.results(controller)?.wins_in_a_row() >= WINS_TO_MOVE_UP;
        LADDER.get(rung).copied().filter(|_| has_earned_it)
    }
}

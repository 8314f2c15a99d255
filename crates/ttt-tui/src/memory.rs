//! What the screen remembers of the games that are played on it.

use std::collections::VecDeque;

use etcetera::BaseStrategy;
use ttt_ai::{Level, Value};
use ttt_coach::{Controller, Job, ProgressFile, Results, SavedFields};
use ttt_core::{
    Square,
    variant::{Variant, VariantPosition},
};

/// After this many wins in a row, the next level is offered.
const WINS_TO_MOVE_UP: usize = 3;

/// The progress file in the platform's folder for data.
pub fn open_progress() -> ProgressFile {
    let folders = etcetera::base_strategy::choose_native_strategy();
    let path = folders.map(|folders| folders.data_dir().join("ttt").join("progress.json"));
    path.map(ProgressFile::open).unwrap_or_default()
}

/// The progress, and what the current game has put in it.
#[derive(Default)]
pub struct Memory {
    pub file: ProgressFile,
    /// The results against a person or a bot, which last only as long as the screen.
    pub other_results: Results,
    /// The current game, as it is kept in the file.
    kept: Option<SavedFields>,
    /// The current game's result, as it has been counted.
    counted: Option<(Variant, Option<Level>, Value)>,
    /// A person's moves, each with its position, until they are checked for a missed win.
    unchecked: VecDeque<(VariantPosition, Square)>,
}

impl Memory {
    pub fn new(file: ProgressFile) -> Self {
        Self { file, ..Self::default() }
    }

    /// Keeps the current game, or forgets it once there is nothing to go on with.
    pub fn keep(&mut self, game: Option<SavedFields>) {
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

    fn change_results(
        &mut self,
        game: Option<(Variant, Option<Level>, Value)>,
        change: fn(&mut Results, Value),
    ) {
        match game {
            Some((rules, Some(level), result)) => {
                self.file.update(move |progress| change(progress.results_mut(rules, level), result))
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
        let (_, level, _) = self.counted?;
        let next = match level? {
            Level::FirstEmpty | Level::Random => Level::Easy,
            Level::Easy => Level::Medium,
            Level::Medium => Level::Hard,
            Level::Hard => Level::Perfect,
            _ => return None,
        };
        (self.results(controller)?.wins_in_a_row() >= WINS_TO_MOVE_UP).then_some(next)
    }

    pub fn note_move(&mut self, position: VariantPosition, square: Square) {
        // The worker would take the same job twice in a row for one that is still running.
        if !self.unchecked.contains(&(position, square)) {
            self.unchecked.push_back((position, square));
        }
    }

    pub fn job(&self) -> Option<Job> {
        self.unchecked.front().map(|&(position, square)| Job::MissedWin(position, square))
    }

    /// Takes the answer to that job.
    pub fn receive(&mut self, is_missed_win: bool) {
        if let Some((position, _)) = self.unchecked.pop_front().filter(|_| is_missed_win) {
            self.file.update(move |progress| progress.miss_win(position));
        }
    }
}

//! What a person has achieved on the full screen, and the games that they have not finished.

mod file;
mod results;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ttt_ai::Level;
use ttt_core::{
    Mark, MnkBoard, UltimateBoard,
    variant::{Playable, Variant, VariantPosition},
};

pub use self::{file::ProgressFile, results::Results};
use crate::{SavedGame, storage::parse_versioned};

const VERSION: u64 = 1;
/// Past these numbers, the oldest is forgotten.
const MOST_MISSED_WINS: usize = 200;
const MOST_UNFINISHED_GAMES: usize = 10;

/// The contents of `progress.json`. A key that we don't know makes it count as damaged, because
/// writing the file again would lose that key.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    version: u64,
    /// The numbers of the lessons that are passed.
    lessons: BTreeSet<usize>,
    games: Vec<GameRecord>,
    missed_wins: Vec<MissedWin>,
    /// The latest is last. There are several if copies of `ttt` were left with a game each.
    unfinished: Vec<SavedGame>,
}

/// What has been achieved under one set of rules, whoever moved first.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameRecord {
    rules: Variant,
    puzzles_solved: u32,
    results: IndexMap<Level, Results>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MissedWin {
    rules: Variant,
    position: String,
}

impl MissedWin {
    fn new(position: VariantPosition) -> Self {
        Self { rules: position.rules(), position: position.to_string() }
    }

    fn position(&self) -> Result<VariantPosition> {
        Ok(match self.rules {
            Variant::Mnk(rules) => MnkBoard::parse(&self.position, rules)?.into(),
            Variant::Ultimate(rules) => UltimateBoard::parse(&self.position, rules)?.into(),
        })
    }
}

impl Default for Progress {
    fn default() -> Self {
        let (lessons, games, missed_wins, unfinished) = Default::default();
        Self { version: VERSION, lessons, games, missed_wins, unfinished }
    }
}

impl Progress {
    fn parse(text: &str) -> Result<Self> {
        let progress: Self = parse_versioned(text, "progress file", VERSION)?;
        for missed in &progress.missed_wins {
            missed.position().map(drop).context("it is damaged")?;
        }
        Ok(progress)
    }

    /// Whether the lesson with this number is passed.
    pub fn has_passed(&self, lesson: usize) -> bool {
        self.lessons.contains(&lesson)
    }

    pub(crate) fn pass_lesson(&mut self, lesson: usize) {
        self.lessons.insert(lesson);
    }

    /// How many puzzles of this game were solved with no hint and no wrong move.
    pub fn puzzles_solved(&self, rules: Variant) -> u32 {
        self.index_of(rules).map_or(0, |index| self.games[index].puzzles_solved)
    }

    pub(crate) fn solve_puzzle(&mut self, position: VariantPosition) {
        let solved = &mut self.record(position.rules()).puzzles_solved;
        *solved = solved.saturating_add(1);
        self.missed_wins.retain(|missed| *missed != MissedWin::new(position));
    }

    /// Keeps a position to set again as a puzzle.
    pub fn miss_win(&mut self, position: VariantPosition) {
        push_latest(&mut self.missed_wins, MissedWin::new(position), MOST_MISSED_WINS);
    }

    pub(crate) fn has_missed(&self, position: VariantPosition) -> bool {
        self.missed_wins.contains(&MissedWin::new(position))
    }

    /// The positions of this game that are to be set again, with the latest first.
    pub(crate) fn missed_wins(&self, rules: Variant) -> impl Iterator<Item = VariantPosition> {
        let missed =
            self.missed_wins.iter().rev().filter(move |missed| is_same(missed.rules, rules));
        missed.filter_map(|missed| missed.position().ok())
    }

    /// The results against a level, if there are any.
    pub fn results(&self, rules: Variant, level: Level) -> Option<&Results> {
        self.games[self.index_of(rules)?].results.get(&level)
    }

    /// The results against a level, to change them.
    pub fn results_mut(&mut self, rules: Variant, level: Level) -> &mut Results {
        self.record(rules).results.entry(level).or_default()
    }

    /// The game that was left unfinished last.
    pub fn unfinished_game(&self) -> Option<&SavedGame> {
        self.unfinished.last()
    }

    /// Replaces what is kept of one game, and leaves those of other copies of `ttt` alone.
    pub fn replace_unfinished(&mut self, old: Option<&SavedGame>, new: Option<&SavedGame>) {
        self.unfinished.retain(|kept| Some(kept) != old);
        if let Some(new) = new {
            push_latest(&mut self.unfinished, new.clone(), MOST_UNFINISHED_GAMES);
        }
    }

    fn index_of(&self, rules: Variant) -> Option<usize> {
        self.games.iter().position(|record| is_same(record.rules, rules))
    }

    fn record(&mut self, rules: Variant) -> &mut GameRecord {
        let index = self.index_of(rules).unwrap_or_else(|| {
            let rules = rules.with_first(Mark::X);
            self.games.push(GameRecord { rules, puzzles_solved: 0, results: IndexMap::new() });
            self.games.len() - 1
        });
        &mut self.games[index]
    }
}

/// Whether these are the same game, whoever moves first.
fn is_same(rules: Variant, other: Variant) -> bool {
    rules.with_first(Mark::X) == other.with_first(Mark::X)
}

fn push_latest<T: PartialEq>(list: &mut Vec<T>, item: T, most: usize) {
    list.retain(|other| *other != item);
    list.push(item);
    list.drain(..list.len().saturating_sub(most));
}

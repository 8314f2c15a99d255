//! What a check finds, or why it finds nothing. These are only facts: `ttt-cli` puts them in words.

mod console;
mod dialect;
mod failure;
mod refusal;
mod strength;

use ttt_ai::Verdict;
use ttt_core::Rules;

pub use self::{
    console::{ConsoleCheck, Evidence, Finding, Flaw, GameResult, Pattern, Players},
    dialect::Dialect,
    failure::{BotFault, Cause, Failure, Kind, Lapse},
    refusal::{DownloadError, LoadProblem, Misreading, Refusal},
    strength::Strength,
};

/// A check that reached a verdict.
#[derive(Debug)]
pub struct Check {
    /// The player's name, safe to print.
    pub player: String,
    /// The file that the program starts in, if it was chosen from among several. It is safe to print.
    pub chosen_file: Option<String>,
    /// The rules that it played by.
    pub rules: Rules,
    /// What was found.
    pub findings: Findings,
}

/// What was found, for each kind of player.
#[derive(Debug)]
pub enum Findings {
    /// The compiler refused the program with this message.
    NotCompiled(Vec<String>),
    /// It is one of our own levels.
    Level(Strength),
    /// It is a bot or a function.
    Bot {
        /// How well it plays.
        strength: Strength,
        /// One fault of each kind that it has.
        faults: Vec<BotFault>,
        /// Whether the time for the check ran out.
        was_cut_short: bool,
    },
    /// It is a console game.
    Console {
        /// How well the computer plays. A game for two has no computer.
        strength: Option<Strength>,
        /// How it keeps the rules.
        console: Box<ConsoleCheck>,
    },
}

impl Check {
    /// How well it plays, if it makes any moves.
    pub fn strength(&self) -> Option<&Strength> {
        match &self.findings {
            Findings::NotCompiled(_) => None,
            Findings::Level(strength) | Findings::Bot { strength, .. } => Some(strength),
            Findings::Console { strength, .. } => strength.as_ref(),
        }
    }

    /// How it keeps the rules, if it is a console game.
    pub fn console(&self) -> Option<&ConsoleCheck> {
        match &self.findings {
            Findings::Console { console, .. } => Some(console),
            _ => None,
        }
    }

    /// The kind of its first fault.
    pub fn fault(&self) -> Option<Kind> {
        match &self.findings {
            Findings::NotCompiled(_) => Some(Kind::Compile),
            Findings::Level(_) => None,
            Findings::Bot { faults, .. } => Some(faults.first()?.failure.kind()),
            Findings::Console { console, .. } => Some(console.faults.first()?.flaw.kind()),
        }
    }

    /// The verdict, or `None` for a correct game for two, which makes no moves to be judged by.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.fault() {
            Some(_) => Some(Verdict::Broken),
            None => self.strength().map(Strength::verdict),
        }
    }

    /// Whether it deserves at least this verdict. A correct game for two meets every requirement.
    pub fn meets(&self, required: Verdict) -> bool {
        self.verdict().is_none_or(|verdict| verdict >= required)
    }
}

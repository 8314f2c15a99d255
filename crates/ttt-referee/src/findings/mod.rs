//! What a check finds, or why it finds nothing. No message here names a flag: `ttt-cli` adds those.

mod bot;
mod checklist;
mod console;
mod dialect;
mod error;
mod strength;

use ttt_ai::Verdict::Broken;
use ttt_core::Rules;

pub use self::{
    bot::{BadReply, BotFault, Cause, ProtocolKind},
    checklist::{Checklist, Criterion, Grade, Kind},
    console::{
        ConsoleCheck, Counterexample, Doubt, Fault, Misreading, Pattern, Players, Transcript,
    },
    dialect::Dialect,
    error::{CallError, CheckError, DownloadError, LearnError},
    strength::Strength,
};

/// What is concluded about a program, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// It has a player, which plays like this, or else it is broken.
    Player(ttt_ai::Verdict),
    /// It is a game for two that keeps the rules.
    Correct,
}

/// What is known of a program. By default that is nothing.
#[derive(Debug, Default)]
pub struct Check {
    /// The player's name, safe to print.
    pub player: String,
    /// The file that the program starts in, if it was chosen from among several. It is safe to print.
    pub chosen_file: Option<String>,
    /// The rules that it played by.
    pub rules: Rules,
    /// How it fares on each criterion that applies to it.
    pub checklist: Checklist,
    /// Whether the time for the check ran out before it was done.
    pub was_cut_short: bool,
    /// How well it plays, if it makes any moves.
    pub strength: Option<Strength>,
    /// What else was found.
    pub findings: Findings,
}

/// What is found only of one kind of program.
#[derive(Debug, Default)]
pub enum Findings {
    /// The compiler refused the program with this message.
    NotCompiled(Vec<String>),
    /// It is a bot or a function, with one fault of each kind that it has.
    Bot(Vec<BotFault>),
    /// It is a console game.
    Console(Box<ConsoleCheck>),
    /// There is nothing more, as for one of our own levels.
    #[default]
    Nothing,
}

impl Check {
    /// How it keeps the rules, if it is a console game.
    pub fn console(&self) -> Option<&ConsoleCheck> {
        if let Findings::Console(console) = &self.findings { Some(console) } else { None }
    }

    /// How many positions it was asked about, or else how many its games reached.
    pub fn positions(&self) -> usize {
        let reached = self.console().map_or(0, |console| console.positions);
        self.strength.as_ref().map_or(reached, |strength| strength.positions)
    }

    /// The kind of its first fault.
    pub fn fault(&self) -> Option<Kind> {
        match &self.findings {
            Findings::NotCompiled(_) => Some(Kind::Compile),
            Findings::Bot(faults) => faults.first().map(BotFault::kind),
            Findings::Console(console) => console.faults.first().map(Counterexample::kind),
            Findings::Nothing => None,
        }
    }

    /// A fault or a loss decides the verdict by itself. Any better one needs every criterion to be
    /// known, apart from the optional ones.
    pub fn verdict(&self) -> Option<Verdict> {
        let mut needed = self.checklist.iter().filter(|(criterion, _)| !criterion.is_optional());
        let is_known =
            !self.checklist.is_empty() && needed.all(|(_, &grade)| grade != Grade::Unknown);
        let has_lost = self.checklist.get(&Criterion::Unbeatable) == Some(&Grade::Fail);
        match &self.strength {
            _ if self.fault().is_some() => Some(Verdict::Player(Broken)),
            _ if !is_known && !has_lost => None,
            Some(strength) => Some(Verdict::Player(strength.verdict())),
            None => Some(Verdict::Correct),
        }
    }

    /// Whether it deserves at least this verdict. A correct game for two meets every requirement.
    pub fn meets(&self, required: ttt_ai::Verdict) -> bool {
        self.verdict() >= Some(Verdict::Player(required))
    }
}

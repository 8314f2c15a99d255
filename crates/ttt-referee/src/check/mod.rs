//! Checks one player, of whatever kind.

#[cfg(target_os = "linux")]
mod answers;
mod bot;
#[cfg(target_os = "linux")]
mod confirm;
#[cfg(target_os = "linux")]
mod console;
mod options;
mod program;
#[cfg(target_os = "linux")]
mod session;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::{ffi::OsString, path::Path, time::Instant};

use ttt_ai::{Level, Strategy, StrategyError};
use ttt_core::{Position, Rules, SquareSet};
use ttt_sandbox::{Given, Submission};
use ttt_text::echo;

use crate::{
    class::{Student, Work},
    findings::{BotFault, Check, CheckError, Findings, Strength},
    function,
    play::level_in,
};

pub use self::options::{Interface, Options, Progress};

/// What every part of one check needs to know.
#[derive(Clone, Copy)]
struct Job<'a> {
    given: Given<'a>,
    /// The student's files, if it is a part of a download.
    work: Option<&'a Work>,
    options: &'a Options,
    /// When the check must end, if it has a limit.
    deadline: Option<Instant>,
    show: fn(Progress),
}

/// Checks a level, a command, a source file or a folder.
pub fn check(given: Given<'_>, options: &Options, show: fn(Progress)) -> Result<Check, CheckError> {
    check_given(given, None, options, show)
}

/// Checks one student's part of the download at `class`. `command` starts it, unless that is empty.
pub fn check_student(
    student: &Student,
    class: &Path,
    command: &[OsString],
    options: &Options,
) -> Result<Check, CheckError> {
    let work = student.work().map_err(CheckError::Download)?;
    let path = if command.is_empty() || matches!(options.interface, Interface::Function { .. }) {
        work.folder.clone()
    } else {
        Submission::at(&work.folder, &[])?.only_file()?
    };
    let given = Given::Graded { path: &path, command, class: &[class.to_owned()] };
    let check = check_given(given, Some(&work), options, drop)?;
    Ok(Check { player: format!("{}'s program", echo::long(&student.name)), ..check })
}

fn check_given(
    given: Given<'_>,
    work: Option<&Work>,
    options: &Options,
    show: fn(Progress),
) -> Result<Check, CheckError> {
    options.audit().map(drop)?;
    // Only source code is tried as a console game unasked, and only where one could be checked.
    let may_be_a_game =
        given.source().is_some() && options.rules == Rules::CLASSIC && cfg!(target_os = "linux");
    let options = &match options.interface {
        Interface::Unknown if !may_be_a_game => {
            Options { interface: Interface::Bot, ..options.clone() }
        }
        _ => options.clone(),
    };
    let deadline = options.time.and_then(|time| Instant::now().checked_add(time));
    let job = Job { given, work, options, deadline, show };
    let level = match (&options.interface, given) {
        (Interface::Bot, Given::Typed(words)) => level_in(words)?,
        _ => None,
    };
    let (player, findings) = match (&options.interface, level) {
        (_, Some(level)) => (level.to_string(), check_level(level, job)?),
        (Interface::Function { expression, cells }, _) => {
            let program = function::program(given, expression, cells, options.for_building())?;
            (program.name.clone(), bot::check(program, job)?)
        }
        _ => return program::check(job),
    };
    Ok(Check { player, chosen_file: None, rules: options.rules, findings })
}

fn check_level(level: Level, job: Job<'_>) -> Result<Findings, CheckError> {
    let report = job.options.audit()?.run(&mut Timed { level, deadline: job.deadline });
    if report.fault.is_some() {
        return Err(CheckError::OutOfTime { positions: report.positions.saturating_sub(1) });
    }
    Ok(Findings::Level(Strength::of(&[report])))
}

/// A level that fails once its time is up.
struct Timed {
    level: Level,
    deadline: Option<Instant>,
}

impl<P: Position> Strategy<P> for Timed {
    fn choices(&mut self, position: P) -> Result<SquareSet, StrategyError> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(StrategyError::other(BotFault::not_asked(CheckError::OutOfTime {
                positions: 0,
            })));
        }
        self.level.choices(position)
    }
}

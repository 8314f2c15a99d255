//! Checks one player, of whatever kind.

mod bot;
#[cfg(target_os = "linux")]
mod console;
mod options;
mod program;

use std::{
    ffi::{OsStr, OsString},
    path::Path,
    time::Instant,
};

use ttt_ai::Level;
use ttt_core::Rules;
use ttt_sandbox::{Given, Submission};
use ttt_text::echo;

use crate::{
    class::{Student, Work},
    findings::{Check, CheckError},
    function,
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
    let work = student.work()?;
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
    let mut options = options.clone();
    if matches!(options.interface, Interface::Unknown) && !may_be_a_game {
        options.interface = Interface::Bot;
    }
    let deadline = options.time.and_then(|time| Instant::now().checked_add(time));
    let job = Job { given, work, options: &options, deadline, show };
    let check = match (&options.interface, given) {
        (Interface::Function { expression, cells }, _) => {
            bot::check(function::program(given, expression, cells, options.for_building())?, job)?
        }
        (Interface::Bot, Given::Typed([first, arguments @ ..])) => match level_named(first) {
            Some(level) if arguments.is_empty() => bot::check_level(level, job)?,
            Some(level) => return Err(CheckError::LevelWithArguments(level)),
            None => program::check(job)?,
        },
        _ => program::check(job)?,
    };
    Ok(Check { rules: options.rules, ..check })
}

/// The level that has this name, if any has. Any other word is a command.
pub fn level_named(word: &OsStr) -> Option<Level> {
    word.to_str()?.parse().ok()
}

//! Checks one player, of whatever kind.

mod bot;
#[cfg(target_os = "linux")]
mod console;
mod options;
#[cfg(target_os = "linux")]
mod session;

use std::time::Instant;

use ttt_ai::{Level, Strategy, StrategyError};
use ttt_core::{Position, SquareSet};
use ttt_formats::echo;

pub use self::options::{Interface, Options, Progress};
use crate::{
    build::{self, Built, Candidate, Given},
    findings::{Check, Failure, Findings, Refusal, Strength},
    play::level_in,
};

/// What every part of one check needs to know.
#[derive(Clone, Copy)]
struct Assignment<'a> {
    given: Given<'a>,
    options: &'a Options,
    /// When the check must end, if it has a limit.
    deadline: Option<Instant>,
    show: fn(Progress),
}

/// Checks a level, a command, a source file or a folder.
pub fn check(given: Given<'_>, options: &Options, show: fn(Progress)) -> Result<Check, Refusal> {
    options.audit().map(drop)?;
    let deadline = options.time.and_then(|time| Instant::now().checked_add(time));
    let job = Assignment { given, options, deadline, show };
    let level = match (&options.interface, given) {
        (Interface::Bot, Given::Typed(words)) => level_in(words)?,
        _ => None,
    };
    let (player, findings) = match (&options.interface, level) {
        (_, Some(level)) => (level.to_string(), check_level(level, job)?),
        (Interface::Function { expression, cells }, _) => {
            let program = build::function(given, expression, cells, options.for_building())?;
            (program.name.clone(), bot::check(program, job)?)
        }
        _ => check_program(job)?,
    };
    Ok(Check { player, rules: options.rules, findings })
}

fn check_level(level: Level, job: Assignment<'_>) -> Result<Findings, Refusal> {
    let report = job.options.audit()?.run(&mut Timed { level, deadline: job.deadline });
    if report.fault.is_some() {
        return Err(Refusal::OutOfTime { positions: report.positions.saturating_sub(1) });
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
            return Err(StrategyError::other(Failure::not_asked(Refusal::OutOfTime {
                positions: 0,
            })));
        }
        self.level.choices(position)
    }
}

fn check_program(job: Assignment<'_>) -> Result<(String, Findings), Refusal> {
    let Candidate { main, built } =
        choose(build::candidates(job.given, job.options.for_building())?, job)?;
    match built {
        Built::Refused(refusal) => Err(refusal),
        Built::NotCompiled(message) => {
            let path = job.given.source().map_or(main.as_path(), |(path, _)| path);
            Ok((echo::path(path), Findings::NotCompiled(message)))
        }
        Built::Program(program) => {
            let name = program.name.clone();
            let findings = match &job.options.interface {
                #[cfg(target_os = "linux")]
                Interface::Console { players, answers } => {
                    console::check(&program, &main, *players, answers, job)?
                }
                _ => bot::check(program, job)?,
            };
            Ok((name, findings))
        }
    }
}

/// Picks the program that is meant. Of several, it is the one that asks for input. If none does, it
/// is the one that could not be built.
fn choose(mut candidates: Vec<Candidate>, job: Assignment<'_>) -> Result<Candidate, Refusal> {
    if candidates.len() > 1 {
        let (asking, others): (Vec<_>, Vec<_>) =
            candidates.into_iter().partition(|candidate| may_be_the_game(candidate, job));
        let is_unbuilt = |candidate: &Candidate| !matches!(candidate.built, Built::Program(_));
        candidates = match others.iter().position(is_unbuilt) {
            _ if !asking.is_empty() => asking,
            Some(index) => others.into_iter().skip(index).take(1).collect(),
            None => others,
        };
    }
    match &candidates[..] {
        [] => Err(Refusal::NoProgram),
        [_] => Ok(candidates.remove(0)),
        [first, second, ..] => {
            Err(Refusal::SeveralPrograms([first.main.clone(), second.main.clone()]))
        }
    }
}

fn may_be_the_game(candidate: &Candidate, job: Assignment<'_>) -> bool {
    match (&candidate.built, &job.options.interface) {
        #[cfg(target_os = "linux")]
        (Built::Program(program), Interface::Console { players, .. }) => {
            console::asks_for_input(program, *players, job)
        }
        (built, _) => matches!(built, Built::Program(_)),
    }
}

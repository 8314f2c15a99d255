//! Finds the program that is meant among those that were handed in, and checks it as what it is.

use std::path::Path;

use ttt_sandbox::{BuildError, Candidate, Program, read_code};
use ttt_text::echo;

use super::{Job, bot};
use crate::findings::{Check, CheckError, Findings, LearnError};

#[cfg(target_os = "linux")]
use super::{Interface, console};

/// No more programs than this are played, to see which of them is the game.
const MOST_PLAYED: usize = 8;

pub fn check(job: Job<'_>) -> Result<Check, CheckError> {
    let all = ttt_sandbox::candidates(job.given, job.options.for_building())?;
    let is_a_choice = all.len() > 1;
    let mut candidates = shortlist(all, job);
    let mut check = match &candidates[..] {
        [] => return Err(BuildError::NoProgram.into()),
        [_] => check_one(candidates.remove(0), job)?,
        [first, second, ..] => {
            let several = BuildError::SeveralPrograms([first.main.clone(), second.main.clone()]);
            check_several(candidates, job).ok_or(several)?
        }
    };
    if !is_a_choice {
        check.chosen_file = None;
    }
    Ok(check)
}

/// Of several programs, keeps those that ask for input, and one that looks like the game but could
/// not be built. A syntax error in any other counts only if none could be built.
fn shortlist(candidates: Vec<Candidate>, job: Job<'_>) -> Vec<Candidate> {
    if candidates.len() < 2 {
        return candidates;
    }
    let (mut asking, mut others): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|candidate| may_be_the_game(candidate, job));
    if !asking.is_empty() || others.iter().any(|candidate| looks_like_the_game(candidate, job)) {
        others.retain(|candidate| looks_like_the_game(candidate, job));
    } else if others.iter().any(|candidate| candidate.built.is_ok()) {
        others.retain(|candidate| !matches!(candidate.built, Err(BuildError::Syntax(_))));
        return others;
    }
    match others.iter().position(|candidate| candidate.built.is_err()) {
        Some(index) => asking.push(others.remove(index)),
        None if asking.is_empty() => return others,
        None => {}
    }
    asking
}

/// Whether its source has the two marks in quotes, or the name of the game. This is a guess, for
/// programs that can't be played.
fn looks_like_the_game(candidate: &Candidate, job: Job<'_>) -> bool {
    let file = job.given.source().map(|(folder, _)| folder.join(&candidate.main));
    let text = file.map(|file| read_code(&file)).unwrap_or_default();
    let text = text.to_lowercase().replace('"', "'").replace([' ', '-', '_'], "");
    text.contains("tictactoe") || text.contains("'x'") && text.contains("'o'")
}

fn may_be_the_game(candidate: &Candidate, job: Job<'_>) -> bool {
    match (&candidate.built, &job.options.interface) {
        #[cfg(target_os = "linux")]
        (Ok(program), Interface::Unknown | Interface::Console { .. }) => {
            console::asks_for_input(program, job)
        }
        (built, _) => built.is_ok(),
    }
}

/// Checks them all, and keeps those that play tic-tac-toe. Versions of one game count as one program
/// if they have the same verdict and the same fault.
fn check_several(candidates: Vec<Candidate>, job: Job<'_>) -> Option<Check> {
    if candidates.len() > MOST_PLAYED {
        return None;
    }
    let mut games = Vec::new();
    for candidate in candidates {
        match check_one(candidate, job) {
            // A program that never made a move may be other homework.
            Ok(Check { findings: Findings::Bot { strength, .. }, .. })
                if strength.positions <= 2 => {}
            Ok(check) => games.push(check),
            Err(
                CheckError::NotABot(_)
                | CheckError::Learn(
                    LearnError::NoQuestion { .. }
                    | LearnError::OtherKind(_)
                    | LearnError::LargerBoard
                    | LearnError::NotLearned { has_found_a_move: false, .. },
                ),
            ) => {}
            Err(_) => return None,
        }
    }
    games.dedup_by_key(|game| (game.verdict(), game.fault()));
    let [game] = <[Check; 1]>::try_from(games).ok()?;
    Some(game)
}

fn check_one(Candidate { main, built }: Candidate, job: Job<'_>) -> Result<Check, CheckError> {
    let (player, findings) = match built {
        Err(BuildError::Syntax(message)) => {
            let path = job.given.source().map_or(main.as_path(), |(path, _)| path);
            (echo::path(path), Findings::NotCompiled(message))
        }
        Err(error) => return Err(error.into()),
        Ok(program) => (program.name.clone(), check_built(program, &main, job)?),
    };
    Ok(Check { player, chosen_file: Some(echo::path(&main)), rules: job.options.rules, findings })
}

#[cfg_attr(
    not(target_os = "linux"),
    expect(unused_variables, reason = "only a console game has answers")
)]
fn check_built(program: Program, main: &Path, job: Job<'_>) -> Result<Findings, CheckError> {
    match &job.options.interface {
        #[cfg(target_os = "linux")]
        Interface::Console { players, answers } => {
            console::check(&program, main, *players, answers, job)
        }
        #[cfg(target_os = "linux")]
        Interface::Unknown => {
            // Only a program that answers as a bot is judged as one.
            let as_a_bot = console::answers_as_a_bot(&program, job);
            if as_a_bot.is_ok() {
                match bot::check(program.without_terminal()?, job) {
                    Err(CheckError::NotABot(_)) => {}
                    checked => return checked,
                }
            }
            match (console::check(&program, main, None, &[], job), as_a_bot) {
                (
                    Err(CheckError::Learn(
                        LearnError::NotLearned { .. }
                        | LearnError::NoQuestion { status: ttt_sandbox::Status::Exited(0), .. },
                    )),
                    Err(Some(reply)),
                ) => Err(CheckError::NotABot(reply)),
                (checked, _) => checked,
            }
        }
        _ => bot::check(program, job),
    }
}

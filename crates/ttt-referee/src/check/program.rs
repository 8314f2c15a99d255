//! Finds the program that is meant among those that were handed in, and checks it as what it is.

use itertools::Itertools;
use strum::VariantArray;
use ttt_sandbox::{BuildError, Candidate, read_code};
use ttt_text::echo;

use super::{Job, bot};
use crate::findings::{Check, CheckError, Criterion, Findings, Grade, LearnError};

#[cfg(target_os = "linux")]
use super::{Interface, console};

/// No more programs than this are played, to see which of them is the game.
const MOST_PLAYED: usize = 8;

pub fn check(job: Job<'_>) -> Result<Check, CheckError> {
    let mut all = ttt_sandbox::candidates(job.given, job.options.for_building())?;
    if all.len() == 1 {
        return Ok(Check { chosen_file: None, ..check_one(all.remove(0), job)? });
    }
    let mut candidates = shortlist(all, job);
    match &candidates[..] {
        [] => Err(BuildError::NoProgram.into()),
        [_] => check_one(candidates.remove(0), job),
        [first, second, ..] => {
            let several = BuildError::SeveralPrograms([first.main.clone(), second.main.clone()]);
            check_several(candidates, job).ok_or(several.into())
        }
    }
}

/// Of several programs, keeps those that ask for input, and one that looks like the game but could
/// not be built. A syntax error in any other counts only if none could be built.
fn shortlist(candidates: Vec<Candidate>, job: Job<'_>) -> Vec<Candidate> {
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
            Ok(Check { findings: Findings::Bot(faults), strength: Some(strength), .. })
                if !faults.is_empty() && strength.positions <= 2 => {}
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
    games.into_iter().unique_by(|game| (game.verdict(), game.fault())).exactly_one().ok()
}

fn check_one(Candidate { main, built }: Candidate, job: Job<'_>) -> Result<Check, CheckError> {
    let check = match (built, &job.options.interface) {
        (Err(BuildError::Syntax(message)), _) => {
            let grade = |&criterion| (criterion, Grade::of(criterion == Criterion::Builds, false));
            Check {
                player: echo::path(job.given.source().map_or(&main, |(path, _)| path)),
                checklist: Criterion::VARIANTS.iter().map(grade).collect(),
                findings: Findings::NotCompiled(message),
                ..Check::default()
            }
        }
        #[cfg(target_os = "linux")]
        (built, Interface::Console { .. }) => console::check(&built?, &main, job)?,
        #[cfg(target_os = "linux")]
        (built, Interface::Unknown) => console::check_either(&built?, &main, job)?,
        (built, _) => bot::check(built?, job)?,
    };
    Ok(Check { chosen_file: Some(echo::path(&main)), ..check })
}

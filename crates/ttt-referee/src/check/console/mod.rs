//! Checks a program that may be a console game.

// Each module uses only those listed after it.
mod answers;
mod verdict;

mod session;

mod confirm;

#[cfg(test)]
mod tests;

use std::{path::Path, time::Duration};

use ttt_core::variant::Variant as Game;
use ttt_formats::Written;
use ttt_sandbox::{ClockUse, Launcher, Program, Speed, Status};

use super::{Interface, Job, Progress, bot};
use crate::{
    findings::{
        Check,
        CheckError::{self, Learn},
        LearnError::{MissedAGame, NoQuestion, NotLearned},
    },
    judge::Record,
    play::{
        bot::question,
        console::{ConsoleGame, Variant, first_lines, variants, without_echo},
    },
};

/// The most copies of one program that run at once.
const MOST_AT_ONCE: usize = 32;

fn game<'a>(program: &Program, console: &'a Launcher<'_>, job: Job<'_>) -> ConsoleGame<'a> {
    ConsoleGame {
        console,
        at_once: MOST_AT_ONCE,
        is_confined: program.is_confined(),
        speed: Speed::SkipSleeps,
        players: None,
        deadline: job.deadline,
        timeout: job.options.protocol.timeout,
        only: job.options.only,
        samples: job.options.samples,
    }
}

pub fn asks_for_input(program: &Program, job: Job<'_>) -> bool {
    first_lines(game(program, &Launcher::new(program), job), &[]).is_ok()
}

/// Checks a program as the kind that it proves to be. `main` is the file that it starts in.
pub fn check_either(program: &Program, main: &Path, job: Job<'_>) -> Result<Check, CheckError> {
    // Only a program that answers as a bot is judged as one.
    let as_a_bot = answers_as_a_bot(game(program, &Launcher::new(program), job));
    if as_a_bot.is_ok() {
        match bot::check(program.without_terminal()?, job) {
            Err(CheckError::NotABot(_)) => {}
            checked => return checked,
        }
    }
    match (check(program, main, job), as_a_bot) {
        (
            Err(Learn(NotLearned { .. } | NoQuestion { status: Status::Exited(0), .. })),
            Err(Some(reply)),
        ) => Err(CheckError::NotABot(reply)),
        (checked, _) => checked,
    }
}

/// Puts a bot's first question to it. Gives `Ok` if it answers with a square, and else what it printed
/// if it had begun without a word, as a bot does.
fn answers_as_a_bot(game: ConsoleGame<'_>) -> Result<(), Option<Vec<String>>> {
    let mut conversation = game.conversation(Duration::MAX);
    let opening = conversation.open(&[], game.experiment()).or(Err(None))?;
    let question = question(Game::CLASSIC.start());
    let reply = conversation.say(&question, game.experiment()).or(Err(None))?;
    if without_echo(&reply.text).lines().any(|line| Written::parse(line).is_ok()) {
        return Ok(());
    }
    let is_silent = opening.text.trim().is_empty() || opening.status == Status::Exited(0);
    Err(is_silent.then(|| conversation.beginning()))
}

pub fn check(program: &Program, main: &Path, job: Job<'_>) -> Result<Check, CheckError> {
    let launcher = Launcher::new(program);
    let mut game = game(program, &launcher, job);
    let mut given = None;
    if let Interface::Console { players, answers } = &job.options.interface {
        game.players = *players;
        given = (!answers.is_empty()).then(|| answers.clone());
    }
    (job.show)(Progress::Learning);
    // In a download, a file of answers may be the student's own, so it only helps to begin a game.
    if let (None, Some(file)) = (job.work, answers::file_beside(job.given, main)) {
        given = Some(answers::read(&file)?);
    }
    let mut found = variants(game, given.as_deref().unwrap_or_default(), given.is_some());
    let is_stuck = given.is_none() && matches!(found, Err(Learn(NotLearned { .. } | MissedAGame)));
    let file = job.work.and_then(|work| work.answers.as_ref()).filter(|_| is_stuck);
    if let Some(file) = file {
        found = variants(game, &answers::read(file)?, false);
    }
    let check = test_all(game, &found?, file.is_some(), program.clock, job.show)?;
    Ok(Check { player: program.name.clone(), ..check })
}

fn test_all(
    game: ConsoleGame<'_>,
    variants: &[Variant],
    needs_answers_file: bool,
    clock: ClockUse,
    show: fn(Progress),
) -> Result<Check, CheckError> {
    let mut tested = Vec::<session::Tested<'_>>::new();
    for variant in variants {
        let earlier: usize = tested.iter().map(|test| test.log.games).sum();
        let show = |played, time_left| show(Progress::Games(earlier + played, time_left));
        let test = session::test(game, variant, clock, &show)?;
        // If only one side is checked, each game in which the computer takes the other is left at once.
        if test.was_cut_short || !test.log.records.iter().all(Record::was_left) {
            tested.push(test);
        }
    }
    match game.only {
        Some(side) if tested.is_empty() => Err(CheckError::NeverPlays(side)),
        _ => Ok(verdict::conclude(&tested, needs_answers_file)),
    }
}

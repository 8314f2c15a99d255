//! Checks one player, of whatever kind.

use std::{
    ffi::OsString,
    path::Path,
    time::{Duration, Instant},
};

use ttt_ai::{Audit, Budget, Mistake, Report, Verdict};
use ttt_core::{Game, Mark, MnkBoard, Position, Rules, SquareSet};
use ttt_formats::{Limit, echo};

use crate::{
    bot::{Bot, LongWait, Paced, Protocol, function_invocation},
    console,
    console_game::{ConsoleCheck, ConsoleGame, Games, Players},
    error_report,
    failure::{Cause, Failure, Kind, Misuse},
    invocation::Invocation,
    player::level_in,
    refusal::Refusal,
    submission::{self, Built},
};

/// A compiler gets this long, or as long as a move if that is longer.
const TIME_TO_COMPILE: Duration = Duration::from_secs(10);

/// How a program is to be checked.
#[derive(Clone, Debug)]
pub struct Options {
    /// The rules that it plays by.
    pub rules: Rules,
    /// How it is given positions, and how it gives its moves.
    pub interface: Interface,
    /// How long it may take, and how its answers are read.
    pub protocol: Protocol,
    /// The one side to check, if not both.
    pub only: Option<Mark>,
    /// Whether to ask about the positions that its own play avoids, too.
    pub all_positions: bool,
    /// How often to ask about each position, if the user has said.
    pub samples: Option<u32>,
    /// The limit on the whole check, if it has one.
    pub time: Option<Duration>,
}

/// The kinds of program that can be checked.
#[derive(Clone, Debug)]
pub enum Interface {
    /// A bot that speaks the line protocol, or one of our own levels.
    Bot,
    /// A console game.
    Console {
        /// Who plays it.
        players: Players,
        /// The replies to its opening questions, in order.
        answers: Vec<String>,
    },
    /// A function in a Python file.
    Function {
        /// The Python expression that calls it.
        expression: String,
        /// The values for X, O and an empty square, with commas between them.
        cells: Option<String>,
    },
}

/// The progress of a check that is under way.
#[derive(Debug)]
pub enum Progress {
    /// A console game is being played.
    Games(Games),
    /// This many questions have been asked.
    Questions(u64),
    /// A bot is keeping us waiting.
    Waiting(LongWait),
}

/// All that a check found.
#[derive(Debug)]
pub struct Check {
    /// The player's name, safe to print.
    pub player: String,
    /// Where its moves came from.
    pub source: Source,
    /// The rules that it played by.
    pub rules: Rules,
    /// The audit of its moves. A game for two makes no moves, and so has none.
    pub report: Option<Report<MnkBoard>>,
    /// The move that lost the shortest loss, or else the earliest misplay.
    pub mistake: Option<Mistake<MnkBoard>>,
    /// The best moves in the position of each of the report's misplays.
    pub best: Vec<SquareSet>,
}

/// Where a player's moves came from. Unlike a level, a program might play otherwise another day.
#[derive(Debug)]
pub enum Source {
    /// One of our own levels.
    Level,
    /// A bot or a function.
    Bot,
    /// A console game.
    Console(Box<ConsoleCheck>),
    /// There were no moves, because the compiler refused the program with this message.
    NotCompiled(Vec<String>),
}

impl Options {
    /// Refuses options under which no program could be checked.
    pub fn validate(&self) -> Result<(), Refusal> {
        self.audit().map(drop)
    }

    fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.time?)
    }

    fn audit(&self) -> Result<Audit<MnkBoard>, Refusal> {
        if matches!(self.interface, Interface::Console { .. }) && self.rules != Rules::CLASSIC {
            return Err(Refusal::new(
                "--console plays only by the classic rules, and the game decides who starts",
            ));
        }
        if let Interface::Console { answers, .. } = &self.interface
            && answers.iter().map(String::len).sum::<usize>() >= Limit::TYPED_LINE.bytes()
        {
            let limit = Limit::TYPED_LINE;
            return Err(Refusal::new(format!("the replies are longer than the limit of {limit}")));
        }
        let audit = Audit::new(MnkBoard::new(self.rules)).map_err(Refusal::new)?;
        let audit = audit.with_all_positions(self.all_positions);
        Ok(self.only.map_or(audit, |mark| audit.only_as(mark)))
    }
}

/// Checks the level, the command or the Python file that `words` name.
pub fn check(words: &[OsString], options: &Options, show: fn(Progress)) -> Result<Check, Refusal> {
    let audit = options.audit()?;
    match &options.interface {
        Interface::Console { players, answers } => {
            check_console(words, *players, answers, options, show)
        }
        Interface::Function { expression, cells } => {
            check_bot(function_invocation(words, expression, cells.as_deref())?, options, show)
        }
        Interface::Bot => match level_in(words)? {
            Some(mut level) => {
                let report = audit.run(&mut level);
                Ok(Check::new(level.to_string(), Source::Level, options.rules, Some(report)))
            }
            None => check_bot(Invocation::new(words)?, options, show),
        },
    }
}

fn check_console(
    words: &[OsString],
    players: Players,
    answers: &[String],
    options: &Options,
    show: fn(Progress),
) -> Result<Check, Refusal> {
    let deadline = options.deadline();
    let timeout = options.protocol.timeout;
    let own_answers = submission::own_answers(words)?;
    let (invocation, _folder) = match words.split_first() {
        Some((first, args)) if submission::is_source(Path::new(first)) => {
            let limit = timeout.max(TIME_TO_COMPILE).min(options.time.unwrap_or(Duration::MAX));
            match submission::build(Path::new(first), args, limit)? {
                Built::Program(invocation, folder) => (invocation, Some(folder)),
                Built::Error(message) => {
                    let name = echo::path(Path::new(first));
                    return Ok(Check::new(name, Source::NotCompiled(message), options.rules, None));
                }
            }
        }
        _ => (Invocation::new(words)?, None),
    };
    let game = ConsoleGame {
        invocation: &invocation,
        players,
        has_given_answers: own_answers.is_some() || !answers.is_empty(),
        answers: own_answers.unwrap_or_else(|| answers.to_vec()),
        timeout,
        deadline,
        only: options.only,
        samples: options.samples,
    };
    let (report, console) = console::check(&game, &|games| show(Progress::Games(games)))?;
    let source = Source::Console(Box::new(console));
    Ok(Check::new(invocation.to_string(), source, options.rules, report))
}

fn check_bot(
    invocation: Invocation,
    options: &Options,
    show: fn(Progress),
) -> Result<Check, Refusal> {
    let mut bot = Bot::start(invocation, options.protocol)?;
    bot.deadline = options.deadline();
    bot.on_long_wait(move |wait| show(Progress::Waiting(wait)));
    let mut paced = Paced::new(&mut bot, options.samples, |asked| show(Progress::Questions(asked)));
    let mut report = options.audit()?.sample(&mut paced, options.samples);
    let failure = report.fault.as_ref().map(Failure::of);
    // The first moves of a game take a search the longest, so a bot may be too slow only as X.
    if options.only.is_none()
        && report.as_x.is_none()
        && failure.as_ref().is_some_and(|it| matches!(it.cause, Cause::Slow | Cause::Stuck))
    {
        let as_o = options.audit()?.only_as(Mark::O).sample(&mut paced, options.samples);
        report = join_sides(report, as_o);
    }
    if let Some(fault) = report.fault.take_if(|it| Failure::of(it).cause == Cause::OutOfTime) {
        let positions = report.positions.saturating_sub(1);
        let cause =
            format!("{}, with no fault or loss found in {positions} positions", fault.error);
        if report.shortest_loss.is_none() {
            return Err(Refusal::new(cause));
        }
        report.samples = Some(1);
    }
    match failure.and_then(|failure| reason_for_no_verdict(&bot, &failure)) {
        Some(refusal) => Err(refusal),
        None => Ok(Check::new(bot.to_string(), Source::Bot, options.rules, Some(report))),
    }
}

/// Merges the report on X, which ended in a fault, into the report on O.
fn join_sides(as_x: Report<MnkBoard>, mut both: Report<MnkBoard>) -> Report<MnkBoard> {
    both.fault = as_x.fault;
    both.positions += as_x.positions;
    both.slow_wins += as_x.slow_wins;
    both.misplay_count += as_x.misplay_count;
    both.misplays.extend(as_x.misplays);
    both.misplays.sort_by_key(|misplay| misplay.position.move_count());
    let losses = as_x.shortest_loss.into_iter().chain(both.shortest_loss.take());
    both.shortest_loss = losses.min_by_key(|loss| loss.game.moves().len());
    both
}

/// The reason to give no verdict, if the cause of a failure may lie outside the program.
fn reason_for_no_verdict(bot: &Bot, failure: &Failure) -> Option<Refusal> {
    let last_words = failure.stderr.last().map_or("", String::as_str);
    let cannot_call = Refusal::new(format!("cannot call {bot}: {last_words}"));
    match (failure.cause, failure.misuse) {
        (Cause::BadCall, _) => Some(cannot_call.with_advice(
            "The expression sees board, cells, mark, and the names that the file defines before it \
             asks for input.",
        )),
        (Cause::CannotLoad, _) => Some(cannot_call),
        (Cause::NotStarted, _) => Some(Refusal::new(&failure.what)),
        (Cause::Ended, _) => {
            let message = error_report::missing_part(failure.stderr.iter().map(String::as_str))?;
            Some(bot.invocation().lacks(message))
        }
        (cause, Some(misuse @ Misuse::WrongCall)) => {
            let what = if cause == Cause::WrongType { last_words } else { &failure.what };
            let cause = format!("{bot} gave no move for the first board that it was given: {what}");
            Some(Refusal::new(cause).with_advice(misuse.advice()))
        }
        _ => None,
    }
}

impl Check {
    fn new(player: String, source: Source, rules: Rules, report: Option<Report<MnkBoard>>) -> Self {
        let misplays = report.iter().flat_map(|report| &report.misplays);
        let best = misplays
            .map(|misplay| ttt_ai::analyze(misplay.position, &mut Budget::unlimited()).best())
            .collect();
        let mistake = report.as_ref().and_then(mistake_to_explain);
        Self { player, source, rules, report, mistake, best }
    }

    /// What was found of it as a console game, if it is one.
    pub fn console(&self) -> Option<&ConsoleCheck> {
        match &self.source {
            Source::Console(console) => Some(console),
            Source::Level | Source::Bot | Source::NotCompiled(_) => None,
        }
    }

    /// The kind of its first fault.
    pub fn fault(&self) -> Option<Kind> {
        match &self.source {
            Source::NotCompiled(_) => Some(Kind::Compile),
            Source::Console(console) => Some(console.faults.first()?.flaw.kind()),
            Source::Level | Source::Bot => {
                Some(Failure::of(self.report.as_ref()?.fault.as_ref()?).kind)
            }
        }
    }

    /// The verdict in one word.
    pub fn verdict(&self) -> String {
        self.strength().map_or_else(|| "correct".to_owned(), |verdict| verdict.to_string())
    }

    /// Whether it deserves at least this verdict. A correct game for two meets every requirement.
    pub fn meets(&self, required: Verdict) -> bool {
        self.strength().is_none_or(|verdict| verdict >= required)
    }

    fn strength(&self) -> Option<Verdict> {
        if self.fault().is_some() {
            Some(Verdict::Broken)
        } else {
            self.report.as_ref().map(Report::verdict)
        }
    }
}

/// Finds the move that lost the shortest loss, or else the earliest misplay.
fn mistake_to_explain(report: &Report<MnkBoard>) -> Option<Mistake<MnkBoard>> {
    let game = if let Some(loss) = &report.shortest_loss {
        loss.game.clone()
    } else {
        let misplay = report.misplays.first()?;
        let mut game = Game::new(misplay.position);
        game.play(misplay.square).expect("a misplay is a legal move");
        game
    };
    ttt_ai::mistakes(&ttt_ai::review(&game, &mut Budget::unlimited())).pop()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_words(words: &[&str]) -> Result<Check, Refusal> {
        let options = Options {
            rules: Rules::CLASSIC,
            interface: Interface::Bot,
            protocol: Protocol::default(),
            only: None,
            all_positions: false,
            samples: None,
            time: None,
        };
        check(&words.iter().map(OsString::from).collect::<Vec<_>>(), &options, drop)
    }

    #[test]
    fn the_mistake_of_a_beatable_level_is_the_one_that_lost() {
        let check = check_words(&["medium"]).unwrap();
        assert_eq!(check.verdict(), "beatable");
        assert!(check.mistake.unwrap().lost_the_game());
    }

    #[test]
    fn the_cause_of_a_refusal_stands_apart_from_its_advice() {
        let refusal = check_words(&["perfet"]).unwrap_err();
        assert_eq!(refusal.cause(), "cannot start `perfet`: there is no such program");
        assert!(refusal.to_string().ends_with("\nDid you mean the level `perfect`?"));
    }
}
